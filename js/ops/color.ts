// Colours
import type { Tensor } from '../tensor/tensor';

export namespace cv {
  /**
   * Converts by one of the `COLOR_` codes: among RGB, BGR, their forms with alpha, and grey; to and from HSV and YCrCb;
   * and from a frame of shape `[H * 3 / 2, W]` in NV12, NV21, I420 or YV12, which is read as BT.601 in the limited range.
   * @forms function
   */
  export declare function cvtColor(src: Tensor, code: number): Tensor;

  /**
   * The threshold that was used, and the picture with each element compared to it. `type` is one of the `THRESH_`
   * constants. With `THRESH_OTSU` or `THRESH_TRIANGLE` added, the threshold comes from the picture's histogram.
   * @forms function
   */
  export declare function threshold(src: Tensor, thresh: number, maxval: number, type: number): [number, Tensor];
}

export namespace pillow {
  /**
   * A copy of an image in another mode. Alpha is dropped without blending, as in Pillow.
   * @forms function
   */
  export declare function convert(image: Tensor, mode: 'L' | 'RGB' | 'RGBA' | 'F'): Tensor;
}
