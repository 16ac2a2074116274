// Views that split, move or broadcast dims
import type { Tensor } from '../tensor';
import type { Dims, Shape } from '../types';

/**
 * A view with `dim` split into dims of these sizes, of which one may be -1.
 * @forms function method
 */
export declare function unflatten(input: Tensor, dim: number, sizes: Shape): Tensor;

/**
 * A view with the `source` dims at the places `destination`. The others keep their order.
 * @forms function method
 */
export declare function movedim(input: Tensor, source: Dims, destination: Dims): Tensor;

/**
 * A view with two dims swapped.
 * @forms function method inplace-view
 */
export declare function swapaxes(input: Tensor, axis0: number, axis1: number): Tensor;

/**
 * A view with the last two dims swapped.
 * @forms property
 */
export declare function mT(input: Tensor): Tensor;

/**
 * A view of the diagonal of `dim1` and `dim2` (0 and 1 by default), as a new last dim. A positive `offset` moves it
 * above the main one.
 * @forms function method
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
 */
export declare function broadcastTo(input: Tensor, size: Shape): Tensor;

/**
 * Views of the tensors, broadcast to their common shape.
 * @forms function
 * @spread
 */
export declare function broadcastTensors(tensors: readonly Tensor[]): Tensor[];

/**
 * Views that spread each vector over the grid of them all. `'xy'` swaps the first two dims of the grid.
 * @forms function
 * @spread
 */
export declare function meshgrid(tensors: readonly Tensor[], keywords?: { indexing?: 'ij' | 'xy' }): Tensor[];

/**
 * A view broadcast to the shape of `other`.
 * @forms method
 */
export declare function expandAs(input: Tensor, other: Tensor): Tensor;

/**
 * A view with the shape of `other`. Refused if the strides do not allow one.
 * @forms method
 */
export declare function viewAs(input: Tensor, other: Tensor): Tensor;

/**
 * The same elements in the shape of `other`. A view where possible, and else a copy.
 * @forms method out
 */
export declare function reshapeAs(input: Tensor, other: Tensor): Tensor;

/**
 * Converts to the dtype of `other`. A view if it has that already.
 * @forms method out
 */
export declare function typeAs(input: Tensor, other: Tensor): Tensor;
