// Rearranging and padding
import type { Tensor } from '../tensor';
import type { Dims, Scalar } from '../types';

/**
 * A copy with these dims reversed.
 * @forms function method out
 * @spread
 */
export declare function flip(input: Tensor, dims: readonly number[]): Tensor;

/**
 * Shifts the elements along `dims`; those that leave at one end come back at the other. Without `dims`, they shift in
 * row-major order.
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
 * Rearranges `[..., C, H * r, W * r]` into `[..., C * r * r, H, W]`.
 * @forms function out
 */
export declare function pixelUnshuffle(input: Tensor, downscaleFactor: number): Tensor;

/**
 * Pads, by default with zeros. `pad` holds the amounts before and after each dim, from the last dim backwards.
 * Negative amounts crop.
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
