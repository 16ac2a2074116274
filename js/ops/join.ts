// Joining, repeating, rearranging and padding
import type { Tensor } from '../tensor/tensor';
import type { Dims, Scalar } from '../tensor/types';

/**
 * Joins tensors along `dim` (0 by default), in their common dtype. Their other sizes must agree.
 * @forms function out
 * @alias concat concatenate
 * @fusion reads
 */
export declare function cat(tensors: readonly Tensor[], dim?: number): Tensor;

/**
 * Joins tensors of one shape along a new dim (0 by default). The result's strides may differ from PyTorch's.
 * @forms function out
 * @fusion reads
 */
export declare function stack(tensors: readonly Tensor[], dim?: number): Tensor;

/**
 * Joins vectors end to end, and other tensors along dim 1.
 * @forms function out
 * @fusion reads
 */
export declare function hstack(tensors: readonly Tensor[]): Tensor;

/**
 * Joins tensors along dim 0. A vector counts as one row.
 * @forms function out
 * @alias rowStack
 * @fusion reads
 */
export declare function vstack(tensors: readonly Tensor[]): Tensor;

/**
 * Joins tensors along dim 2, after `atleast3d`.
 * @forms function out
 * @fusion reads
 */
export declare function dstack(tensors: readonly Tensor[]): Tensor;

/**
 * Joins tensors along dim 1. A vector counts as one column.
 * @forms function out
 */
export declare function columnStack(tensors: readonly Tensor[]): Tensor;

/**
 * A matrix with these blocks along its diagonal, and zeros elsewhere. A vector counts as one row.
 * @forms function out
 * @spread
 */
export declare function blockDiag(tensors: readonly Tensor[]): Tensor;

/**
 * A row for each way to take one element from every vector. A single vector is returned as a view.
 * @forms function out
 * @spread
 */
export declare function cartesianProd(tensors: readonly Tensor[]): Tensor;

/**
 * Repeats the whole tensor this often along each dim. Extra entries make new leading dims.
 * @forms method out
 * @spread
 */
export declare function repeat(input: Tensor, repeats: readonly number[]): Tensor;

/**
 * As `repeat`, but leading dims without an entry stay as they are.
 * @forms function method out
 * @spread
 */
export declare function tile(input: Tensor, dims: readonly number[]): Tensor;

/**
 * For a vector of counts, each position as often as its count says.
 * @forms function out
 */
export declare function repeatInterleave(input: Tensor, keywords?: { outputSize?: number | null }): Tensor;

/**
 * Repeats each slice along `dim`, all equally often or each by its own count. Without `dim`, `input` is flattened.
 * @forms function method out
 */
export declare function repeatInterleave(
  input: Tensor,
  repeats: number | Tensor,
  dim?: number | null,
  keywords?: { outputSize?: number | null },
): Tensor;

/**
 * A copy with these dims reversed.
 * @forms function method out
 * @spread
 */
export declare function flip(input: Tensor, dims: readonly number[]): Tensor;

/**
 * A copy with dim 1 reversed.
 * @forms function method out
 */
export declare function fliplr(input: Tensor): Tensor;

/**
 * A copy with dim 0 reversed.
 * @forms function method out
 */
export declare function flipud(input: Tensor): Tensor;

/**
 * Shifts the elements along `dims`; those that leave at one end come back at the other. Without `dims`, they shift in
 * row-major order. The result's strides may differ from PyTorch's.
 * @forms function method out
 */
export declare function roll(input: Tensor, shifts: number | readonly number[], dims?: Dims): Tensor;

/**
 * Turns by `k` quarters (1 by default), from the first of two dims (0 and 1 by default) towards the second.
 * @forms function method out
 */
export declare function rot90(input: Tensor, k?: number, dims?: readonly number[]): Tensor;

/**
 * Rearranges `[..., C * r * r, H, W]` into `[..., C, H * r, W * r]`.
 * @forms function out
 */
export declare function pixelShuffle(input: Tensor, upscaleFactor: number): Tensor;

/**
 * Rearranges `[..., C, H * r, W * r]` into `[..., C * r * r, H, W]`. An empty tensor gets that shape too, where PyTorch
 * keeps the input's.
 * @forms function out
 */
export declare function pixelUnshuffle(input: Tensor, downscaleFactor: number): Tensor;

/**
 * Pads, by default with zeros. `pad` holds the amounts before and after each dim, from the last dim backwards. Negative
 * amounts crop. Unlike in PyTorch, `'reflect'` and `'replicate'` take bool, and `'circular'` does not wrap further than
 * what cropping keeps.
 * @forms function out
 */
export declare function pad(
  input: Tensor,
  pad: readonly number[],
  mode?: 'constant' | 'reflect' | 'replicate' | 'circular',
  value?: Scalar | null,
): Tensor;

/**
 * As `pad` with a constant, 0 by default.
 * @forms function out
 */
export declare function constantPadNd(input: Tensor, pad: readonly number[], value?: Scalar): Tensor;

/**
 * Zeroes each matrix above a diagonal, by default the main one.
 * @forms function method inplace out
 */
export declare function tril(input: Tensor, diagonal?: number): Tensor;

/**
 * Zeroes each matrix below a diagonal, by default the main one.
 * @forms function method inplace out
 */
export declare function triu(input: Tensor, diagonal?: number): Tensor;

/**
 * For a vector, a square matrix with it on a diagonal. For a matrix, a copy of that diagonal.
 * @forms function method out
 */
export declare function diag(input: Tensor, diagonal?: number): Tensor;

/**
 * Turns the last dim into a diagonal of square matrices, which lie in `dim1` and `dim2`, by default the last two.
 * @forms function method out
 */
export declare function diagEmbed(input: Tensor, offset?: number, dim1?: number, dim2?: number): Tensor;

/**
 * A square matrix with all elements on a diagonal, by default the main one.
 * @forms function method out
 */
export declare function diagflat(input: Tensor, offset?: number): Tensor;

/**
 * A row for each way to choose `r` (2) elements of a vector, in their order.
 * @forms function out
 */
export declare function combinations(input: Tensor, r?: number, withReplacement?: boolean): Tensor;
