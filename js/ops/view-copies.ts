// Copies of views, and copies with a view replaced
import type { DType } from '../dtypes';
import type { Tensor } from '../tensor';
import type { Dims, Shape } from '../types';

/**
 * A contiguous copy.
 * @forms function out
 */
export declare function aliasCopy(input: Tensor): Tensor;

/**
 * A contiguous copy of what `asStrided` views.
 * @forms function out
 */
export declare function asStridedCopy(
  input: Tensor,
  size: Shape,
  stride: readonly number[],
  storageOffset?: number | null,
): Tensor;

/**
 * A contiguous copy of what `diagonal` views.
 * @forms function out
 */
export declare function diagonalCopy(input: Tensor, offset?: number, dim1?: number, dim2?: number): Tensor;

/**
 * A contiguous copy of what `expand` views.
 * @forms function out
 */
export declare function expandCopy(input: Tensor, size: Shape): Tensor;

/**
 * A contiguous copy of what `narrow` views.
 * @forms function method out
 */
export declare function narrowCopy(input: Tensor, dim: number, start: number, length: number): Tensor;

/**
 * A contiguous copy of what `permute` views.
 * @forms function out
 */
export declare function permuteCopy(input: Tensor, dims: readonly number[]): Tensor;

/**
 * A contiguous copy of the slice `start:end:step` of `dim` (0 by default).
 * @forms function out
 */
export declare function sliceCopy(
  input: Tensor,
  dim?: number,
  start?: number | null,
  end?: number | null,
  step?: number,
): Tensor;

/**
 * Contiguous copies of the pieces that `split` views.
 * @forms function out
 */
export declare function splitCopy(input: Tensor, splitSize: number, dim?: number): Tensor[];

/**
 * Contiguous copies of the pieces that `splitWithSizes` views.
 * @forms function out
 */
export declare function splitWithSizesCopy(input: Tensor, splitSizes: Shape, dim?: number): Tensor[];

/**
 * A contiguous copy of what `squeeze` views.
 * @forms function out
 */
export declare function squeezeCopy(input: Tensor, dim?: Dims): Tensor;

/**
 * A contiguous copy of what `t` views.
 * @forms function out
 */
export declare function tCopy(input: Tensor): Tensor;

/**
 * A contiguous copy of what `transpose` views.
 * @forms function out
 */
export declare function transposeCopy(input: Tensor, dim0: number, dim1: number): Tensor;

/**
 * Contiguous copies of the pieces that `unbind` views.
 * @forms function out
 */
export declare function unbindCopy(input: Tensor, dim?: number): Tensor[];

/**
 * A contiguous copy of what `unfold` views.
 * @forms function out
 */
export declare function unfoldCopy(input: Tensor, dimension: number, size: number, step: number): Tensor;

/**
 * A contiguous copy of what `unsqueeze` views.
 * @forms function out
 */
export declare function unsqueezeCopy(input: Tensor, dim: number): Tensor;

/**
 * A contiguous copy of the same bytes as another dtype.
 * @forms function out
 */
export declare function viewCopy(input: Tensor, dtype: DType): Tensor;

/**
 * A contiguous copy in another shape, in which one size may be -1.
 * @forms function out
 */
export declare function viewCopy(input: Tensor, size: Shape): Tensor;

/**
 * A copy of `input` in which the slice `start:end:step` of `dim` holds `src`, which has exactly its shape.
 * @forms function method out
 */
export declare function sliceScatter(
  input: Tensor,
  src: Tensor,
  dim?: number,
  start?: number | null,
  end?: number | null,
  step?: number,
): Tensor;

/**
 * A copy of `input` in which a diagonal holds `src`, which has exactly its shape.
 * @forms function method out
 */
export declare function diagonalScatter(
  input: Tensor,
  src: Tensor,
  offset?: number,
  dim1?: number,
  dim2?: number,
): Tensor;
