// Boxes and images: `stridewise/vision`
import type { DType } from '../tensor/dtypes';
import type { Tensor } from '../tensor/tensor';

/** A box as two corners, as a corner and a size, or as its centre and its size. */
export type BoxFormat = 'xyxy' | 'xywh' | 'cxcywh';
/** A rotated box as a corner or its centre, with a size and an angle in degrees, or as four corners. */
export type RotatedBoxFormat = 'xywhr' | 'cxcywhr' | 'xyxyxyxy';
/** How a warp interpolates, by name or by Pillow's number. */
export type WarpMode = 'nearest' | 'bilinear' | 0 | 2;
/** How `resize` interpolates, by name or by Pillow's number. */
export type ResizeMode = WarpMode | 'nearest-exact' | 'bicubic' | 'lanczos' | 1 | 3;

export namespace vision {
  /**
   * Non-maximum suppression of `[N, 4]` boxes in the format `'xyxy'`. Gives the indices of those that no kept box with a
   * higher score overlaps by more than `iouThreshold`, best first. Of equal scores, the lowest index comes first.
   * @forms function
   */
  export declare function nms(boxes: Tensor, scores: Tensor, iouThreshold: number): Tensor;

  /**
   * `nms` within each of the categories that `idxs` gives the boxes. Unlike in torchvision, a box never suppresses one
   * of another category, whatever their coordinates.
   * @forms function
   */
  export declare function batchedNms(boxes: Tensor, scores: Tensor, idxs: Tensor, iouThreshold: number): Tensor;

  /**
   * The intersection over union of each of `[..., N, 4]` boxes with each of `[..., M, 4]`. The default format is `'xyxy'`.
   * @forms function
   */
  export declare function boxIou(boxes1: Tensor, boxes2: Tensor, fmt?: BoxFormat): Tensor;

  /**
   * `boxIou`, less the share of the box around each pair that neither covers.
   * @forms function
   */
  export declare function generalizedBoxIou(boxes1: Tensor, boxes2: Tensor): Tensor;

  /**
   * The indices of the `[N, 4]` boxes whose sides are both at least `minSize`.
   * @forms function
   */
  export declare function removeSmallBoxes(boxes: Tensor, minSize: number): Tensor;

  /**
   * The area of each box. The default format is `'xyxy'`.
   * @forms function
   */
  export declare function boxArea(boxes: Tensor, fmt?: BoxFormat): Tensor;

  /**
   * Boxes in another format. Rotated ones, whose angle is in degrees, convert only among themselves.
   * @forms function
   */
  export declare function boxConvert(
    boxes: Tensor,
    inFmt: BoxFormat | RotatedBoxFormat,
    outFmt: BoxFormat | RotatedBoxFormat,
  ): Tensor;

  /**
   * Clamps corners to an image whose `size` is `[height, width]`. A fraction there makes integer boxes float32.
   * @forms function
   */
  export declare function clipBoxesToImage(boxes: Tensor, size: readonly number[]): Tensor;

  /**
   * The float32 corners around the nonzero elements of each of `[N, H, W]` masks. A mask without any gets zeros.
   * @forms function
   */
  export declare function masksToBoxes(masks: Tensor): Tensor;

  /**
   * Pools boxes of `[N, C, H, W]` to `outputSize`, by averaging bilinear samples. `boxes` is `[K, 5]`, with the index of
   * the image first, or has an `[L, 4]` tensor for each image. By default a bin has about one sample for each pixel.
   * Unlike torchvision, it computes half dtypes in float32, and refuses an image index that is out of range and a
   * `samplingRatio` above 1024. A sample outside the image is 0 even beside an infinity, where torchvision may give NaN.
   * @forms function
   */
  export declare function roiAlign(
    input: Tensor,
    boxes: Tensor | readonly Tensor[],
    outputSize: number | readonly number[],
    spatialScale?: number,
    samplingRatio?: number,
    aligned?: boolean,
  ): Tensor;

  /**
   * Resizes `[..., C, H, W]` to `[height, width]`. One number is the size of the shorter side, unless the longer would
   * then pass `maxSize`. The default is `'bilinear'` with `antialias`. As in torchvision, 0 to 3 stand for `'nearest'`,
   * `'lanczos'`, `'bilinear'` and `'bicubic'`. For Pillow's own bytes, use `pillow.resize`. An integer may differ from
   * torchvision's by 1, and a bicubic bool where a weight is 0 up to rounding.
   * @forms function
   */
  export declare function resize(
    inpt: Tensor,
    size: number | readonly number[] | null,
    interpolation?: ResizeMode,
    maxSize?: number | null,
    antialias?: boolean | null,
  ): Tensor;

  /**
   * A view of a box in the last two dims. One that reaches outside the image is a copy, padded with zeros.
   * @forms function
   */
  export declare function crop(inpt: Tensor, top: number, left: number, height: number, width: number): Tensor;

  /**
   * `crop`, and then `resize`.
   * @forms function
   */
  export declare function resizedCrop(
    inpt: Tensor,
    top: number,
    left: number,
    height: number,
    width: number,
    size: number | readonly number[],
    interpolation?: ResizeMode,
    antialias?: boolean | null,
  ): Tensor;

  /**
   * A copy with the last dim reversed.
   * @forms function
   */
  export declare function horizontalFlip(inpt: Tensor): Tensor;

  /**
   * A copy with the dim before the last reversed.
   * @forms function
   */
  export declare function verticalFlip(inpt: Tensor): Tensor;

  /**
   * Turns `[..., C, H, W]` by `angle` degrees counter-clockwise, about `[x, y]` or its middle. The default is `'nearest'`.
   * `expand` makes room for all of it. `fill` may have a value for each channel, and is clamped for uint8.
   * @forms function
   */
  export declare function rotate(
    inpt: Tensor,
    angle: number,
    interpolation?: WarpMode,
    expand?: boolean,
    center?: readonly number[] | null,
    fill?: number | readonly number[] | null,
  ): Tensor;

  /**
   * Shears `[..., C, H, W]`, turns it clockwise, scales it, and moves it by `[x, y]`. Angles are in degrees. The default
   * is `'nearest'`.
   * @forms function
   */
  export declare function affine(
    inpt: Tensor,
    angle: number,
    translate: readonly number[],
    scale: number,
    shear: number | readonly number[],
    interpolation?: WarpMode,
    fill?: number | readonly number[] | null,
    center?: readonly number[] | null,
  ): Tensor;

  /**
   * Warps `[..., C, H, W]` so that four corners `[x, y]` move to four others. The default is `'bilinear'`.
   * @forms function
   */
  export declare function perspective(
    inpt: Tensor,
    startpoints: readonly (readonly number[])[] | null,
    endpoints: readonly (readonly number[])[] | null,
    interpolation?: WarpMode,
    fill?: number | readonly number[] | null,
    coefficients?: readonly number[] | null,
  ): Tensor;

  /**
   * A view of the middle of the last two dims. A smaller image is first padded with zeros.
   * @forms function
   */
  export declare function centerCrop(inpt: Tensor, outputSize: number | readonly number[]): Tensor;

  /**
   * Pads `[..., C, H, W]` by one amount, by `[sides, ends]` or by `[left, top, right, bottom]`. `fill` may have a value
   * for each channel.
   * @forms function
   */
  export declare function pad(
    inpt: Tensor,
    padding: number | readonly number[],
    fill?: number | readonly number[] | null,
    paddingMode?: 'constant' | 'edge' | 'reflect' | 'symmetric',
  ): Tensor;

  /**
   * `(inpt - mean) / std` for each channel of `[..., C, H, W]`.
   * @forms function
   * @fusion defers
   */
  export declare function normalize(
    inpt: Tensor,
    mean: number | readonly number[] | Tensor,
    std: number | readonly number[] | Tensor,
    inplace?: boolean,
  ): Tensor;

  /**
   * Converts an image, by default to float32. `scale` also converts its range: floats run from 0 to 1, and integers from
   * 0 to their largest value.
   * @forms function
   * @fusion defers
   */
  export declare function toDtype(inpt: Tensor, dtype?: DType, scale?: boolean): Tensor;

  /**
   * The luma of `[..., 3, H, W]`, in one channel or broadcast to three. Unlike torchvision, it computes half dtypes in
   * float32.
   * @forms function
   */
  export declare function rgbToGrayscale(inpt: Tensor, numOutputChannels?: number): Tensor;

  /**
   * Multiplies `[..., C, H, W]`, with 1 or 3 channels, and clamps it to the range of its dtype.
   * @forms function
   * @fusion defers
   */
  export declare function adjustBrightness(inpt: Tensor, brightnessFactor: number): Tensor;

  /**
   * Scales the distance of each element from the image's mean grey.
   * @forms function
   * @fusion defers
   */
  export declare function adjustContrast(inpt: Tensor, contrastFactor: number): Tensor;

  /**
   * Scales the distance of each pixel from its own grey.
   * @forms function
   * @fusion defers
   */
  export declare function adjustSaturation(inpt: Tensor, saturationFactor: number): Tensor;

  /**
   * Turns the hue by a share of a turn, from -0.5 to 0.5.
   * @forms function
   */
  export declare function adjustHue(inpt: Tensor, hueFactor: number): Tensor;

  /**
   * `gain * inpt ** gamma`, with white taken as 1.
   * @forms function
   */
  export declare function adjustGamma(inpt: Tensor, gamma: number, gain?: number): Tensor;

  /**
   * Blurs `[..., C, H, W]`, reflected at its edges. `kernelSize` is odd, and it and `sigma` may be `[across, down]`. By
   * default `sigma` is `0.15 * kernelSize + 0.35`. Unlike torchvision, it computes half dtypes in float32, and makes two
   * passes, so an integer may differ by 1.
   * @forms function
   */
  export declare function gaussianBlur(
    inpt: Tensor,
    kernelSize: number | readonly number[],
    sigma?: number | readonly number[] | null,
  ): Tensor;
}
