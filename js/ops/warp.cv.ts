import type { Tensor } from '../tensor/tensor';

export namespace cv {
  /**
   * Moves a picture by the `[2, 3]` matrix `M`, into one of size `[width, height]`. `flags` is `INTER_LINEAR`, the
   * default, or `INTER_NEAREST`, `INTER_CUBIC` or `INTER_LANCZOS4`, and may include `WARP_INVERSE_MAP`. The border is
   * black by default. `BORDER_TRANSPARENT` is refused, since there is no `dst`. Reflected and wrapped borders go on
   * without end, where OpenCV's cubic ones stop repeating.
   * @forms function
   */
  export declare function warpAffine(
    src: Tensor,
    M: Tensor,
    dsize: readonly number[] | null,
    keywords?: { flags?: number; borderMode?: number; borderValue?: number | readonly number[] },
  ): Tensor;

  /**
   * As `warpAffine`, by a `[3, 3]` matrix.
   * @forms function
   */
  export declare function warpPerspective(
    src: Tensor,
    M: Tensor,
    dsize: readonly number[] | null,
    keywords?: { flags?: number; borderMode?: number; borderValue?: number | readonly number[] },
  ): Tensor;

  /**
   * Samples a picture at the float32 positions x in `map1` and y in `map2`. Without `map2`, `map1` is `[H, W, 2]`.
   * @forms function
   */
  export declare function remap(
    src: Tensor,
    map1: Tensor,
    map2: Tensor | null,
    interpolation: number,
    keywords?: { borderMode?: number; borderValue?: number | readonly number[] },
  ): Tensor;

  /**
   * The float64 `[2, 3]` matrix that takes three points `[3, 2]` to three others. It is 0 if `src` lies on a line.
   * @forms function
   */
  export declare function getAffineTransform(src: Tensor, dst: Tensor): Tensor;

  /**
   * The float64 `[3, 3]` matrix that takes four points `[4, 2]` to four others, with a last element of 1. If there is
   * none such, the result is a solution with a norm of 1, as in OpenCV, but may be another one.
   * @forms function
   */
  export declare function getPerspectiveTransform(src: Tensor, dst: Tensor): Tensor;

  /**
   * The float64 `[2, 3]` matrix that turns by `angle` degrees counter-clockwise about `[x, y]`, and scales.
   * @forms function
   */
  export declare function getRotationMatrix2D(center: readonly number[], angle: number, scale: number): Tensor;

  /**
   * The inverse of a `[2, 3]` matrix, or 0 if it is singular.
   * @forms function
   */
  export declare function invertAffineTransform(M: Tensor): Tensor;

  /**
   * Takes points of shape `[N, 1, 2]` through a `[3, 3]` matrix, or those of `[N, 1, 3]` through one of `[4, 4]`.
   * @forms function
   */
  export declare function perspectiveTransform(src: Tensor, m: Tensor): Tensor;
}
