// Borders, blurs, edges and morphology: `stridewise/cv`
import type { Tensor } from '../tensor/tensor';

export namespace cv {
  /**
   * A picture with margins, which may be wider than it is. `value` is the colour of `BORDER_CONSTANT`, black by default.
   * As in OpenCV, one number sets only the first channel.
   * @forms function
   */
  export declare function copyMakeBorder(
    src: Tensor,
    top: number,
    bottom: number,
    left: number,
    right: number,
    borderType: number,
    keywords?: { value?: number | readonly number[] },
  ): Tensor;

  /**
   * A Gaussian blur. `ksize` is an odd `[width, height]`. A size of 0 follows from its sigma, and a sigma of 0 from its
   * size. The default border is `BORDER_REFLECT_101`.
   * @forms function
   */
  export declare function GaussianBlur(
    src: Tensor,
    ksize: readonly number[],
    sigmaX: number,
    keywords?: { sigmaY?: number; borderType?: number },
  ): Tensor;

  /**
   * The mean of a window of `[width, height]`. The default border is `BORDER_REFLECT_101`. A NaN spoils only the windows
   * that cover it, where OpenCV spreads it further.
   * @forms function
   */
  export declare function blur(
    src: Tensor,
    ksize: readonly number[],
    keywords?: { anchor?: readonly number[]; borderType?: number },
  ): Tensor;

  /**
   * The median of a square window. `ksize` is odd: up to 255 for uint8, and up to 5 for float32.
   * @forms function
   */
  export declare function medianBlur(src: Tensor, ksize: number): Tensor;

  /**
   * The edges of a uint8 picture, as 255 in `[H, W]`. OpenCV's form that takes two derivatives is missing.
   * @forms function
   */
  export declare function Canny(
    image: Tensor,
    threshold1: number,
    threshold2: number,
    keywords?: { apertureSize?: number; L2gradient?: boolean },
  ): Tensor;

  /**
   * A uint8 kernel of `[width, height]`, whose `shape` is `MORPH_RECT`, `MORPH_CROSS`, `MORPH_ELLIPSE` or `MORPH_DIAMOND`.
   * @forms function
   */
  export declare function getStructuringElement(
    shape: number,
    ksize: readonly number[],
    keywords?: { anchor?: readonly number[] },
  ): Tensor;

  /**
   * The minimum under the nonzero entries of `kernel`, or with `null` under a square of 3. By default, what lies beyond
   * the edges does not count.
   * @forms function
   */
  export declare function erode(
    src: Tensor,
    kernel: Tensor | null,
    keywords?: {
      anchor?: readonly number[];
      iterations?: number;
      borderType?: number;
      borderValue?: number | readonly number[];
    },
  ): Tensor;

  /**
   * The same as `erode`, with the maximum.
   * @forms function
   */
  export declare function dilate(
    src: Tensor,
    kernel: Tensor | null,
    keywords?: {
      anchor?: readonly number[];
      iterations?: number;
      borderType?: number;
      borderValue?: number | readonly number[];
    },
  ): Tensor;

  /**
   * What `op` makes of `erode` and `dilate`: `MORPH_OPEN`, `MORPH_CLOSE`, `MORPH_GRADIENT`, `MORPH_TOPHAT`,
   * `MORPH_BLACKHAT`, `MORPH_HITMISS`, `MORPH_ERODE` or `MORPH_DILATE`.
   * @forms function
   */
  export declare function morphologyEx(
    src: Tensor,
    op: number,
    kernel: Tensor | null,
    keywords?: {
      anchor?: readonly number[];
      iterations?: number;
      borderType?: number;
      borderValue?: number | readonly number[];
    },
  ): Tensor;
}
