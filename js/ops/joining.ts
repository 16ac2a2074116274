// Joining and repeating
import type { Tensor } from '../tensor';

/**
 * Joins tensors along `dim` (0 by default), in their common dtype. Their other sizes must agree.
 * @forms function out
 */
export declare function cat(tensors: readonly Tensor[], dim?: number): Tensor;

/**
 * Joins tensors of one shape along a new dim (0 by default).
 * @forms function out
 */
export declare function stack(tensors: readonly Tensor[], dim?: number): Tensor;

/**
 * Joins vectors end to end, and other tensors along dim 1.
 * @forms function out
 */
export declare function hstack(tensors: readonly Tensor[]): Tensor;

/**
 * Joins tensors along dim 0. A vector counts as one row.
 * @forms function out
 */
export declare function vstack(tensors: readonly Tensor[]): Tensor;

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
