// The ops that are made from a convolution or a pooling
import type { Tensor } from '../tensor/tensor';

/**
 * The `normType`-norm of each window of `[N, C, L]` or `[C, L]`. The default stride is `kernelSize`.
 * @forms function out
 * @native lp_pool<1>
 */
export declare function lpPool1d(
  input: Tensor,
  normType: number,
  kernelSize: number,
  stride?: number | readonly number[] | null,
  ceilMode?: boolean,
): Tensor;

/**
 * The `normType`-norm of each window of `[N, C, H, W]` or `[C, H, W]`. The default stride is `kernelSize`.
 * @forms function out
 * @native lp_pool<2>
 */
export declare function lpPool2d(
  input: Tensor,
  normType: number,
  kernelSize: number | readonly number[],
  stride?: number | readonly number[] | null,
  ceilMode?: boolean,
): Tensor;

/**
 * The `normType`-norm of each window of `[N, C, D, H, W]` or `[C, D, H, W]`. The default stride is `kernelSize`.
 * @forms function out
 * @native lp_pool<3>
 */
export declare function lpPool3d(
  input: Tensor,
  normType: number,
  kernelSize: number | readonly number[],
  stride?: number | readonly number[] | null,
  ceilMode?: boolean,
): Tensor;

/**
 * Divides `[N, C, ...]` by `(k + alpha * m) ** beta`, where `m` is the mean square of the `size` nearest channels. By
 * default `alpha` is 1e-4, `beta` 0.75 and `k` 1.
 * @forms function out
 */
export declare function localResponseNorm(
  input: Tensor,
  size: number,
  alpha?: number,
  beta?: number,
  k?: number,
): Tensor;

export namespace numpy {
  /**
   * The convolution of two vectors: wherever they overlap (`'full'`, the default), as long as the longer (`'same'`), or
   * where they overlap entirely (`'valid'`).
   * @forms function
   */
  export declare function convolve(
    a: readonly number[] | Tensor,
    v: readonly number[] | Tensor,
    mode?: 'full' | 'same' | 'valid',
  ): Tensor;
}
