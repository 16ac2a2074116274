// Views
import type { DType } from '../dtypes';
import type { Tensor } from '../tensor';
import type { Dims, Shape } from '../types';

/**
 * A view of one slice, with `dim` removed.
 * @forms function method
 */
export declare function select(input: Tensor, dim: number, index: number): Tensor;

/**
 * A view of `length` entries of `dim`, from `start` on.
 * @forms function method
 */
export declare function narrow(input: Tensor, dim: number, start: number | Tensor, length: number): Tensor;

/**
 * A view with the dims in this order.
 * @forms function method
 * @spread
 */
export declare function permute(input: Tensor, dims: readonly number[]): Tensor;

/**
 * A view with two dims swapped.
 * @forms function method inplace-view
 */
export declare function transpose(input: Tensor, dim0: number, dim1: number): Tensor;

/**
 * A transposed view of a tensor with at most two dims.
 * @forms function method inplace-view
 */
export declare function t(input: Tensor): Tensor;

/**
 * A view with all dims in reverse order.
 * @forms property
 */
export declare function T(input: Tensor): Tensor;

/**
 * A view without the dims of size 1, or without those of them that `dim` names.
 * @forms function method inplace-view
 * @spread
 */
export declare function squeeze(input: Tensor, dim?: Dims): Tensor;

/**
 * A view with a new dim of size 1 at `dim`.
 * @forms function method inplace-view
 */
export declare function unsqueeze(input: Tensor, dim: number): Tensor;

/**
 * A view in which dims of size 1 repeat to this size, without copying. -1 keeps a dim's size.
 * @forms method
 * @spread
 */
export declare function expand(input: Tensor, size: Shape): Tensor;

/**
 * Any view of the storage. Strides, which may be negative, and the offset count elements.
 * @forms function method inplace-view
 */
export declare function asStrided(
  input: Tensor,
  size: Shape,
  stride: readonly number[],
  storageOffset?: number | null,
): Tensor;

/**
 * A view of the same bytes as another dtype. A change of width rescales the last dim.
 * @forms method
 */
export declare function view(input: Tensor, dtype: DType): Tensor;

/**
 * A view with another shape, in which one size may be -1. Refused if the strides do not allow one.
 * @forms method
 * @spread
 */
export declare function view(input: Tensor, size: Shape): Tensor;

/**
 * The same elements in another shape, in which one size may be -1. A view where possible, and else a copy.
 * @forms function method out
 * @spread
 */
export declare function reshape(input: Tensor, shape: Shape): Tensor;

/**
 * Merges the dims from `startDim` to `endDim`, by default all. A view where possible, and else a copy.
 * @forms function method out
 */
export declare function flatten(input: Tensor, startDim?: number, endDim?: number): Tensor;
