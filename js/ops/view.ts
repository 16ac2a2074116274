// Views
import type { DType } from '../tensor/dtypes';
import type { Tensor } from '../tensor/tensor';
import type { Dims, Shape } from '../tensor/types';

/**
 * A view of one slice, with `dim` removed.
 * @forms function method
 * @fusion reads
 */
export declare function select(input: Tensor, dim: number, index: number): Tensor;

/**
 * A view of `length` entries of `dim`, from `start` on.
 * @forms function method
 * @fusion reads
 */
export declare function narrow(input: Tensor, dim: number, start: number | Tensor, length: number): Tensor;

/**
 * A view with the dims in this order.
 * @forms function method
 * @spread
 * @fusion reads
 */
export declare function permute(input: Tensor, dims: readonly number[]): Tensor;

/**
 * A view with two dims swapped.
 * @forms function method inplace-view
 * @fusion reads
 * @alias swapdims
 */
export declare function transpose(input: Tensor, dim0: number, dim1: number): Tensor;

/**
 * A transposed view of a tensor with at most two dims.
 * @forms function method inplace-view
 * @fusion reads
 */
export declare function t(input: Tensor): Tensor;

/**
 * A view with all dims in reverse order.
 * @forms property
 * @native reverse_dims
 * @fusion reads
 */
export declare function T(input: Tensor): Tensor;

/**
 * A view without the dims of size 1, or without those of them that `dim` names.
 * @forms function method inplace-view
 * @spread
 * @fusion reads
 */
export declare function squeeze(input: Tensor, dim?: Dims): Tensor;

/**
 * A view with a new dim of size 1 at `dim`.
 * @forms function method inplace-view
 * @fusion reads
 */
export declare function unsqueeze(input: Tensor, dim: number): Tensor;

/**
 * A view in which dims of size 1 repeat to this size, without copying. -1 keeps a dim's size.
 * @forms method
 * @spread
 * @fusion reads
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
 * @fusion reads
 */
export declare function view(input: Tensor, dtype: DType): Tensor;

/**
 * A view with another shape, in which one size may be -1. Refused if the strides do not allow one.
 * @forms method
 * @spread
 * @fusion reads
 */
export declare function view(input: Tensor, size: Shape): Tensor;

/**
 * The same elements in another shape, in which one size may be -1. A view where possible, and else a copy.
 * @forms function method out
 * @spread
 * @fusion reads
 */
export declare function reshape(input: Tensor, shape: Shape): Tensor;

/**
 * Merges the dims from `startDim` to `endDim`, by default all. A view where possible, and else a copy.
 * @forms function method out
 * @fusion reads
 */
export declare function flatten(input: Tensor, startDim?: number, endDim?: number): Tensor;

/**
 * All elements in one contiguous dim. A view of a contiguous tensor, and else a copy.
 * @forms function method out
 * @fusion reads
 */
export declare function ravel(input: Tensor): Tensor;

/**
 * A view with `dim` split into dims of these sizes, of which one may be -1.
 * @forms function method
 * @fusion reads
 */
export declare function unflatten(input: Tensor, dim: number, sizes: Shape): Tensor;

/**
 * A view with the `source` dims at the places `destination`. The others keep their order.
 * @forms function method
 * @fusion reads
 * @alias moveaxis
 */
export declare function movedim(input: Tensor, source: Dims, destination: Dims): Tensor;

/**
 * A view with two dims swapped.
 * @forms function method inplace-view
 * @fusion reads
 */
export declare function swapaxes(input: Tensor, axis0: number, axis1: number): Tensor;

/**
 * A view with the last two dims swapped.
 * @forms property
 * @native matrix_transpose
 * @fusion reads
 */
export declare function mT(input: Tensor): Tensor;

/**
 * A view of the diagonal of `dim1` and `dim2` (0 and 1 by default), as a new last dim. A positive `offset` moves it
 * above the main one.
 * @forms function method
 * @fusion reads
 */
export declare function diagonal(input: Tensor, offset?: number, dim1?: number, dim2?: number): Tensor;

/**
 * A view of the windows of `size` entries that start every `step` along `dimension`. A new last dim runs through each.
 * @forms method
 */
export declare function unfold(input: Tensor, dimension: number, size: number, step: number): Tensor;

/**
 * A view broadcast to this shape.
 * @forms function method
 * @spread
 * @native expand
 * @fusion reads
 */
export declare function broadcastTo(input: Tensor, size: Shape): Tensor;

/**
 * Views of the tensors, broadcast to their common shape.
 * @forms function
 * @spread
 */
export declare function broadcastTensors(tensors: readonly Tensor[]): Tensor[];

/**
 * A view with at least 1 dim.
 * @forms function
 */
export declare function atleast1d(input: Tensor): Tensor;

/**
 * The same for each tensor of a list.
 * @forms function
 */
export declare function atleast1d(input: readonly Tensor[]): Tensor[];

/**
 * Views with at least 1 dim, one for each tensor.
 * @forms function
 * @spread
 */
export declare function atleast1d(input: Tensor, others: readonly Tensor[]): Tensor[];

/**
 * A view with at least 2 dims. A vector becomes a row.
 * @forms function
 */
export declare function atleast2d(input: Tensor): Tensor;

/**
 * The same for each tensor of a list.
 * @forms function
 */
export declare function atleast2d(input: readonly Tensor[]): Tensor[];

/**
 * Views with at least 2 dims, one for each tensor.
 * @forms function
 * @spread
 */
export declare function atleast2d(input: Tensor, others: readonly Tensor[]): Tensor[];

/**
 * A view with at least 3 dims. `[n]` becomes `[1, n, 1]`, and `[m, n]` becomes `[m, n, 1]`.
 * @forms function
 */
export declare function atleast3d(input: Tensor): Tensor;

/**
 * The same for each tensor of a list.
 * @forms function
 */
export declare function atleast3d(input: readonly Tensor[]): Tensor[];

/**
 * Views with at least 3 dims, one for each tensor.
 * @forms function
 * @spread
 */
export declare function atleast3d(input: Tensor, others: readonly Tensor[]): Tensor[];

/**
 * Views that spread each vector over the grid of them all. `'xy'` swaps the first two dims of the grid.
 * @forms function
 * @spread
 */
export declare function meshgrid(tensors: readonly Tensor[], keywords?: { indexing?: 'ij' | 'xy' }): Tensor[];

/**
 * A view broadcast to the shape of `other`.
 * @forms method
 * @fusion reads
 */
export declare function expandAs(input: Tensor, other: Tensor): Tensor;

/**
 * A view with the shape of `other`. Refused if the strides do not allow one.
 * @forms method
 * @fusion reads
 */
export declare function viewAs(input: Tensor, other: Tensor): Tensor;

/**
 * The same elements in the shape of `other`. A view where possible, and else a copy.
 * @forms method out
 * @fusion reads
 */
export declare function reshapeAs(input: Tensor, other: Tensor): Tensor;

/**
 * Views of pieces along `dim` (0 by default): all of one size but for a shorter last, or of the listed sizes.
 * @forms function
 * @fusion reads
 */
export declare function split(input: Tensor, splitSizeOrSections: number | Shape, dim?: number): Tensor[];

/**
 * Views of pieces along `dim` (0 by default): all of one size but for a shorter last, or of the listed sizes.
 * @forms method
 * @fusion reads
 */
export declare function split(input: Tensor, splitSize: number | Shape, dim?: number): Tensor[];

/**
 * Views of pieces of these sizes, which add up to the size of `dim` (0 by default).
 * @forms function method
 * @fusion reads
 */
export declare function splitWithSizes(input: Tensor, splitSizes: Shape, dim?: number): Tensor[];

/**
 * Views of at most `chunks` pieces along `dim` (0 by default), all of one size but for a shorter last.
 * @forms function method
 * @fusion reads
 */
export declare function chunk(input: Tensor, chunks: number, dim?: number): Tensor[];

/**
 * Views of exactly this many pieces along `dim` (0 by default), whose sizes differ by at most 1.
 * @forms function method
 */
export declare function tensorSplit(input: Tensor, sections: number, dim?: number): Tensor[];

/**
 * Views of the pieces between these places along `dim` (0 by default).
 * @forms function method
 */
export declare function tensorSplit(input: Tensor, indices: readonly number[], dim?: number): Tensor[];

/**
 * Views of pieces along `dim` (0 by default). A 0-d int64 tensor counts them, and a vector holds the places between
 * them.
 * @forms function method
 */
export declare function tensorSplit(input: Tensor, tensorIndicesOrSections: Tensor, dim?: number): Tensor[];

/**
 * Views of all slices along `dim` (0 by default), each without that dim.
 * @forms function method
 * @fusion reads
 */
export declare function unbind(input: Tensor, dim?: number): Tensor[];

/**
 * A view of a complex tensor as floats, with a new last dim for the real and imaginary parts.
 * @forms function method
 */
export declare function viewAsReal(input: Tensor): Tensor;

/**
 * A view of float32 or float64 pairs as complex numbers. The last dim must have size 2 and stride 1.
 * @forms function method
 */
export declare function viewAsComplex(input: Tensor): Tensor;

/**
 * A view of the real parts. A tensor that is not complex is its own real part.
 * @forms function property
 */
export declare function real(input: Tensor): Tensor;

/**
 * A view of the imaginary parts of a complex tensor.
 * @forms function property
 */
export declare function imag(input: Tensor): Tensor;

/**
 * Views of this many equal pieces along dim 1, or along a vector.
 * @forms function method
 * @native split_along<1>
 */
export declare function hsplit(input: Tensor, sections: number): Tensor[];

/**
 * Views of the pieces between these places along dim 1, or along a vector.
 * @forms function method
 * @native split_along<1>
 */
export declare function hsplit(input: Tensor, indices: readonly number[]): Tensor[];

/**
 * Views of this many equal pieces along dim 0 of at least a matrix.
 * @forms function method
 * @native split_along<0>
 */
export declare function vsplit(input: Tensor, sections: number): Tensor[];

/**
 * Views of the pieces between these places along dim 0 of at least a matrix.
 * @forms function method
 * @native split_along<0>
 */
export declare function vsplit(input: Tensor, indices: readonly number[]): Tensor[];

/**
 * Views of this many equal pieces along dim 2.
 * @forms function method
 * @native split_along<2>
 */
export declare function dsplit(input: Tensor, sections: number): Tensor[];

/**
 * Views of the pieces between these places along dim 2.
 * @forms function method
 * @native split_along<2>
 */
export declare function dsplit(input: Tensor, indices: readonly number[]): Tensor[];
