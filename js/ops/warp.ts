// Warping
import type { Tensor } from '../tensor/tensor';

/**
 * Samples `[N, C, H, W]` at a grid of `[N, h, w, 2]` points, or `[N, C, D, H, W]` at one of `[N, d, h, w, 3]`. A point
 * is `(x, y)` or `(x, y, z)`, from -1 to 1 across the input. The defaults are `'bilinear'` and `'zeros'`. Unlike in
 * PyTorch, half dtypes are computed in float32, positions too.
 * @forms function out
 */
export declare function gridSample(
  input: Tensor,
  grid: Tensor,
  mode?: 'bilinear' | 'nearest' | 'bicubic',
  paddingMode?: 'zeros' | 'border' | 'reflection',
  alignCorners?: boolean | null,
): Tensor;

/**
 * The grid with which `gridSample` gives a result of shape `size`. `theta`, of shape `[N, 2, 3]` or `[N, 3, 4]`, maps the
 * points of that result to those of the input.
 * @forms function out
 */
export declare function affineGrid(theta: Tensor, size: readonly number[], alignCorners?: boolean | null): Tensor;
