// Resizing
import type { Tensor } from '../tensor/tensor';

/** How values between the samples are found. */
export type InterpolationMode =
  'nearest' | 'nearest-exact' | 'area' | 'linear' | 'bilinear' | 'trilinear' | 'bicubic' | 'lanczos';

/**
 * Resizes the one to three dims after batch and channels, to `size` or by `scaleFactor`. The default mode is
 * `'nearest'`. `antialias` widens the filter when shrinking, as Pillow does. uint8 works in the nearest and the 2-D
 * modes. A channels-last input gives a channels-last result. Unlike in PyTorch: half dtypes are resized in float32; an
 * infinity may stay one at an edge; a width of 1 is right with antialiasing and in uint8; `'area'` too refuses an empty
 * line, and an empty uint8 tensor; and in a line of over 2^23 elements, the nearest modes may pick a neighbour of
 * PyTorch's element.
 * @forms function out
 */
export declare function interpolate(
  input: Tensor,
  size?: number | readonly number[] | null,
  scaleFactor?: number | readonly number[] | null,
  mode?: InterpolationMode,
  alignCorners?: boolean | null,
  recomputeScaleFactor?: boolean | null,
  antialias?: boolean,
): Tensor;

export namespace cv {
  /**
   * Resizes a picture to `[width, height]` or, with `dsize` null, by `fx` and `fy`. The default is `INTER_LINEAR`. Only
   * `INTER_AREA` smooths what it shrinks.
   * @forms function
   */
  export declare function resize(
    src: Tensor,
    dsize: readonly number[] | null,
    keywords?: { fx?: number; fy?: number; interpolation?: number },
  ): Tensor;
}

export namespace pillow {
  /**
   * Resizes an image, or the part of it in `box`, to `[width, height]`. The default filter is `BICUBIC`. Mode F is
   * summed in float32, where Pillow has float64.
   * @forms function
   */
  export declare function resize(
    image: Tensor,
    size: readonly number[],
    resample?: number | null,
    keywords?: { box?: readonly number[] | null },
  ): Tensor;

  /**
   * A copy of the box `[left, upper, right, lower]`, rounded as by Python's `round`. What lies outside the image is 0.
   * @forms function
   */
  export declare function crop(image: Tensor, box?: readonly number[] | null): Tensor;
}
