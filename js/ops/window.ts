// Convolution, pooling and sliding windows
import type { Tensor } from '../tensor/tensor';

/**
 * Slides the filters in `weight`, of shape `[out, C / groups, k]`, over an input of `[N, C, L]` or `[C, L]`.
 * @forms function out
 * @native conv<1>
 */
export declare function conv1d(
  input: Tensor,
  weight: Tensor,
  bias?: Tensor | null,
  stride?: number | readonly number[],
  padding?: number | readonly number[] | 'same' | 'valid',
  dilation?: number | readonly number[],
  groups?: number,
): Tensor;

/**
 * Slides the filters in `weight`, of shape `[out, C / groups, kH, kW]`, over an input of `[N, C, H, W]` or `[C, H, W]`.
 * `groups: C` filters each plane alone. The padding is zeros, and `'same'` keeps the size. A channels-last input gives
 * a channels-last result.
 * @forms function out
 * @native conv<2>
 */
export declare function conv2d(
  input: Tensor,
  weight: Tensor,
  bias?: Tensor | null,
  stride?: number | readonly number[],
  padding?: number | readonly number[] | 'same' | 'valid',
  dilation?: number | readonly number[],
  groups?: number,
): Tensor;

/**
 * Slides the filters in `weight`, of shape `[out, C / groups, kD, kH, kW]`, over an input of `[N, C, D, H, W]` or `[C,
 * D, H, W]`. For a channels-last input the strides may differ from PyTorch's, as between its backends.
 * @forms function out
 * @native conv<3>
 */
export declare function conv3d(
  input: Tensor,
  weight: Tensor,
  bias?: Tensor | null,
  stride?: number | readonly number[],
  padding?: number | readonly number[] | 'same' | 'valid',
  dilation?: number | readonly number[],
  groups?: number,
): Tensor;

/**
 * The transpose of `conv1d`, which upsamples by `stride`. `weight` has shape `[C, out / groups, k]`. A padding that
 * leaves a size of 0 is refused, as in PyTorch without oneDNN.
 * @forms function out
 * @native conv_transpose<1>
 */
export declare function convTranspose1d(
  input: Tensor,
  weight: Tensor,
  bias?: Tensor | null,
  stride?: number | readonly number[],
  padding?: number | readonly number[],
  outputPadding?: number | readonly number[],
  groups?: number,
  dilation?: number | readonly number[],
): Tensor;

/**
 * The transpose of `conv2d`, which upsamples by `stride`. `weight` has shape `[C, out / groups, kH, kW]`. A padding
 * that leaves a size of 0 is refused, as in PyTorch without oneDNN.
 * @forms function out
 * @native conv_transpose<2>
 */
export declare function convTranspose2d(
  input: Tensor,
  weight: Tensor,
  bias?: Tensor | null,
  stride?: number | readonly number[],
  padding?: number | readonly number[],
  outputPadding?: number | readonly number[],
  groups?: number,
  dilation?: number | readonly number[],
): Tensor;

/**
 * The transpose of `conv3d`, which upsamples by `stride`. `weight` has shape `[C, out / groups, kD, kH, kW]`. For a
 * channels-last input the strides may differ from PyTorch's, as between its backends. A padding that leaves a size of 0
 * is refused, as in PyTorch without oneDNN.
 * @forms function out
 * @native conv_transpose<3>
 */
export declare function convTranspose3d(
  input: Tensor,
  weight: Tensor,
  bias?: Tensor | null,
  stride?: number | readonly number[],
  padding?: number | readonly number[],
  outputPadding?: number | readonly number[],
  groups?: number,
  dilation?: number | readonly number[],
): Tensor;

/**
 * A matrix `[N, C * kH * kW, windows]` with a column for each window of `[N, C, H, W]`. This is `F.unfold`; the method
 * `x.unfold` is a view.
 * @forms function out
 * @native im2col
 * @complex
 */
export declare function unfold(
  input: Tensor,
  kernelSize: number | readonly number[],
  dilation?: number | readonly number[],
  padding?: number | readonly number[],
  stride?: number | readonly number[],
): Tensor;

/**
 * Puts the columns that `sw.unfold` makes back into an image, and adds those that overlap.
 * @forms function out
 */
export declare function fold(
  input: Tensor,
  outputSize: number | readonly number[],
  kernelSize: number | readonly number[],
  dilation?: number | readonly number[],
  padding?: number | readonly number[],
  stride?: number | readonly number[],
): Tensor;

/**
 * The largest value of each window of `[N, C, L]` or `[C, L]`. The default stride is `kernelSize`, and NaN wins.
 * @forms function out
 * @native max_pool<1>
 */
export declare function maxPool1d(
  input: Tensor,
  kernelSize: number | readonly number[],
  stride?: number | readonly number[] | null,
  padding?: number | readonly number[],
  dilation?: number | readonly number[],
  ceilMode?: boolean,
  returnIndices?: false,
): Tensor;

/**
 * The same, and the index of each value in its flattened channel.
 * @forms function out
 * @native max_pool<1>
 */
export declare function maxPool1d(
  input: Tensor,
  kernelSize: number | readonly number[],
  stride?: number | readonly number[] | null,
  padding?: number | readonly number[],
  dilation?: number | readonly number[],
  ceilMode?: boolean,
  returnIndices?: true,
): [Tensor, Tensor];

/**
 * The largest value of each window of `[N, C, H, W]` or `[C, H, W]`. The default stride is `kernelSize`, and NaN wins.
 * @forms function out
 * @native max_pool<2>
 */
export declare function maxPool2d(
  input: Tensor,
  kernelSize: number | readonly number[],
  stride?: number | readonly number[] | null,
  padding?: number | readonly number[],
  dilation?: number | readonly number[],
  ceilMode?: boolean,
  returnIndices?: false,
): Tensor;

/**
 * The same, and the index of each value in its flattened channel.
 * @forms function out
 * @native max_pool<2>
 */
export declare function maxPool2d(
  input: Tensor,
  kernelSize: number | readonly number[],
  stride?: number | readonly number[] | null,
  padding?: number | readonly number[],
  dilation?: number | readonly number[],
  ceilMode?: boolean,
  returnIndices?: true,
): [Tensor, Tensor];

/**
 * The largest value of each window of `[N, C, D, H, W]` or `[C, D, H, W]`. The default stride is `kernelSize`, and NaN
 * wins.
 * @forms function out
 * @native max_pool<3>
 */
export declare function maxPool3d(
  input: Tensor,
  kernelSize: number | readonly number[],
  stride?: number | readonly number[] | null,
  padding?: number | readonly number[],
  dilation?: number | readonly number[],
  ceilMode?: boolean,
  returnIndices?: false,
): Tensor;

/**
 * The same, and the index of each value in its flattened channel. In a channels-last window that is all -Infinity,
 * PyTorch's index leaves out the depth, and this does not.
 * @forms function out
 * @native max_pool<3>
 */
export declare function maxPool3d(
  input: Tensor,
  kernelSize: number | readonly number[],
  stride?: number | readonly number[] | null,
  padding?: number | readonly number[],
  dilation?: number | readonly number[],
  ceilMode?: boolean,
  returnIndices?: true,
): [Tensor, Tensor];

/**
 * The mean of each window of `[N, C, L]` or `[C, L]`. The default stride is `kernelSize`. Padding counts as zeros,
 * unless `countIncludePad` is false.
 * @forms function out
 */
export declare function avgPool1d(
  input: Tensor,
  kernelSize: number | readonly number[],
  stride?: number | readonly number[] | null,
  padding?: number | readonly number[],
  ceilMode?: boolean,
  countIncludePad?: boolean,
): Tensor;

/**
 * The mean of each window of `[N, C, H, W]` or `[C, H, W]`. The default stride is `kernelSize`. Padding counts as
 * zeros, unless `countIncludePad` is false.
 * @forms function out
 * @native avg_pool<2>
 */
export declare function avgPool2d(
  input: Tensor,
  kernelSize: number | readonly number[],
  stride?: number | readonly number[] | null,
  padding?: number | readonly number[],
  ceilMode?: boolean,
  countIncludePad?: boolean,
  divisorOverride?: number | null,
): Tensor;

/**
 * The mean of each window of `[N, C, D, H, W]` or `[C, D, H, W]`. The default stride is `kernelSize`. Padding counts as
 * zeros, unless `countIncludePad` is false.
 * @forms function out
 * @native avg_pool<3>
 */
export declare function avgPool3d(
  input: Tensor,
  kernelSize: number | readonly number[],
  stride?: number | readonly number[] | null,
  padding?: number | readonly number[],
  ceilMode?: boolean,
  countIncludePad?: boolean,
  divisorOverride?: number | null,
): Tensor;

/**
 * Cuts the last dim into `outputSize` windows, and takes the mean of each.
 * @forms function out
 * @native adaptive_avg_pool<1>
 */
export declare function adaptiveAvgPool1d(input: Tensor, outputSize: number | readonly number[]): Tensor;

/**
 * Cuts the last two dims into `outputSize` windows, and takes the mean of each. A `null` keeps a size.
 * @forms function out
 * @native adaptive_avg_pool<2>
 */
export declare function adaptiveAvgPool2d(input: Tensor, outputSize: number | readonly (number | null)[]): Tensor;

/**
 * Cuts the last three dims into `outputSize` windows, and takes the mean of each. A `null` keeps a size.
 * @forms function out
 * @native adaptive_avg_pool<3>
 */
export declare function adaptiveAvgPool3d(input: Tensor, outputSize: number | readonly (number | null)[]): Tensor;

/**
 * Cuts the last dim into `outputSize` windows, and takes the largest value of each.
 * @forms function out
 * @native adaptive_max_pool<1>
 */
export declare function adaptiveMaxPool1d(
  input: Tensor,
  outputSize: number | readonly number[],
  returnIndices?: false,
): Tensor;

/**
 * The same, and the index of each value in its flattened channel.
 * @forms function out
 * @native adaptive_max_pool<1>
 */
export declare function adaptiveMaxPool1d(
  input: Tensor,
  outputSize: number | readonly number[],
  returnIndices?: true,
): [Tensor, Tensor];

/**
 * Cuts the last two dims into `outputSize` windows, and takes the largest value of each. A `null` keeps a size.
 * @forms function out
 * @native adaptive_max_pool<2>
 */
export declare function adaptiveMaxPool2d(
  input: Tensor,
  outputSize: number | readonly (number | null)[],
  returnIndices?: false,
): Tensor;

/**
 * The same, and the index of each value in its flattened channel.
 * @forms function out
 * @native adaptive_max_pool<2>
 */
export declare function adaptiveMaxPool2d(
  input: Tensor,
  outputSize: number | readonly (number | null)[],
  returnIndices?: true,
): [Tensor, Tensor];

/**
 * Cuts the last three dims into `outputSize` windows, and takes the largest value of each. A `null` keeps a size.
 * @forms function out
 * @native adaptive_max_pool<3>
 */
export declare function adaptiveMaxPool3d(
  input: Tensor,
  outputSize: number | readonly (number | null)[],
  returnIndices?: false,
): Tensor;

/**
 * The same, and the index of each value in its flattened channel.
 * @forms function out
 * @native adaptive_max_pool<3>
 */
export declare function adaptiveMaxPool3d(
  input: Tensor,
  outputSize: number | readonly (number | null)[],
  returnIndices?: true,
): [Tensor, Tensor];
