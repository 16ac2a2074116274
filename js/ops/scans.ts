// Scans and normalisation
import type { DType } from '../dtypes';
import type { Tensor } from '../tensor';
import type { Dims } from '../types';

/**
 * Running sums along `dim`. Integers and booleans give int64.
 * @forms function method inplace out
 */
export declare function cumsum(input: Tensor, dim: number, keywords?: { dtype?: DType | null }): Tensor;

/**
 * Running products along `dim`. Integers and booleans give int64.
 * @forms function method inplace out
 */
export declare function cumprod(input: Tensor, dim: number, keywords?: { dtype?: DType | null }): Tensor;

/**
 * Exponentials, scaled to sum to 1 along `dim`. With `dtype`, the input is cast first.
 * @forms function method out
 */
export declare function softmax(input: Tensor, dim: number, dtype?: DType | null): Tensor;

/**
 * The logarithm of `softmax`, computed without underflow.
 * @forms function method out
 */
export declare function logSoftmax(input: Tensor, dim: number, dtype?: DType | null): Tensor;

/**
 * Divides by the p-norm (2 by default) over `dim` (1), or by `eps` (1e-12) where that is larger.
 * @forms function out
 */
export declare function normalize(input: Tensor, p?: number, dim?: Dims, eps?: number): Tensor;

/**
 * Each element minus the one before it along `dim` (the last by default), `n` times over. `prepend` and `append` are
 * joined to the input first.
 * @forms function method out
 */
export declare function diff(
  input: Tensor,
  n?: number,
  dim?: number,
  prepend?: Tensor | null,
  append?: Tensor | null,
): Tensor;
