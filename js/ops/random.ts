// Random tensors
import type { DType } from '../dtypes';
import type { Tensor } from '../tensor';
import type { Shape } from '../types';

/**
 * Uniform numbers from 0 up to 1, float32 by default. They repeat under `manualSeed`, but differ from PyTorch's.
 * @forms function out
 * @spread
 */
export declare function rand(size: Shape, keywords?: { dtype?: DType }): Tensor;

/**
 * Standard normal numbers, float32 by default. They repeat under `manualSeed`, but differ from PyTorch's.
 * @forms function out
 * @spread
 */
export declare function randn(size: Shape, keywords?: { dtype?: DType }): Tensor;

/**
 * Uniform integers from 0 up to `high`, int64 by default. They repeat under `manualSeed`, but differ from PyTorch's.
 * @forms function out
 */
export declare function randint(high: number | bigint, size: Shape, keywords?: { dtype?: DType }): Tensor;

/**
 * Uniform integers from `low` up to `high`, int64 by default. They repeat under `manualSeed`, but differ from PyTorch's.
 * @forms function out
 */
export declare function randint(
  low: number | bigint,
  high: number | bigint,
  size: Shape,
  keywords?: { dtype?: DType },
): Tensor;

/**
 * The integers from 0 up to `n` in random order, int64 by default. It repeats under `manualSeed`, but differs from
 * PyTorch's.
 * @forms function out
 */
export declare function randperm(n: number, keywords?: { dtype?: DType }): Tensor;

/**
 * Draws int64 indices from a vector, or each row of a matrix, of weights that need not sum to 1. Without `replacement`
 * no index is drawn twice, and those of weight 0 come last. Draws repeat under `manualSeed`, but differ from PyTorch's.
 * @forms function method out
 */
export declare function multinomial(input: Tensor, numSamples: number, replacement?: boolean): Tensor;
