// Components, contours and polygons: `stridewise/cv`
import type { Tensor } from '../tensor/tensor';

/** A centre, a size and an angle in degrees. */
export type RotatedRect = [center: [x: number, y: number], size: [width: number, height: number], angle: number];

export namespace cv {
  /**
   * Labels the components of a uint8 or bool mask. Gives `[count, labels, stats, centroids]`, where label 0 is the
   * background, and `stats` has the columns `CC_STAT_*`. `connectivity` is 8 or 4, and `ltype` can only be `CV_32S`.
   * @forms function
   */
  export declare function connectedComponentsWithStats(
    image: Tensor,
    keywords?: { connectivity?: number; ltype?: number },
  ): [count: number, labels: Tensor, stats: Tensor, centroids: Tensor];

  /**
   * The borders in a uint8 or bool mask, as `[contours, hierarchy]`. Each contour is int32 `[N, 1, 2]`, and all are views
   * of one storage. Without any, `hierarchy` is `null`. `method` is `CHAIN_APPROX_NONE` or `CHAIN_APPROX_SIMPLE`.
   * @forms function
   */
  export declare function findContours(
    image: Tensor,
    mode: number,
    method: number,
    keywords?: { offset?: readonly number[] },
  ): [contours: Tensor[], hierarchy: Tensor | null];

  /**
   * The area of a polygon. Here and below, points are `[N, 2]` or `[N, 1, 2]`, of int32, int64 or finite float32.
   * @forms function
   */
  export declare function contourArea(contour: Tensor, keywords?: { oriented?: boolean }): number;

  /**
   * The length of a curve, or the perimeter of a closed one.
   * @forms function
   */
  export declare function arcLength(curve: Tensor, closed: boolean): number;

  /**
   * `[x, y, width, height]` around points, or around the set pixels of a uint8 or bool mask.
   * @forms function
   */
  export declare function boundingRect(array: Tensor): [x: number, y: number, width: number, height: number];

  /**
   * The corners of the convex hull, or with `returnPoints: false` their indices. No points give `null`.
   * @forms function
   */
  export declare function convexHull(
    points: Tensor,
    keywords?: { clockwise?: boolean; returnPoints?: boolean },
  ): Tensor;

  /**
   * Fewer points that stay within `epsilon` of a curve. No points give `null`.
   * @forms function
   */
  export declare function approxPolyDP(curve: Tensor, epsilon: number, closed: boolean): Tensor;

  /**
   * The smallest rectangle around points, as `[[x, y], [width, height], angle]`. The angle is from -90 up to 0, as in
   * OpenCV 5. From 4.5.1 to 4.12 it was above 0 and up to 90.
   * @forms function
   */
  export declare function minAreaRect(points: Tensor): RotatedRect;

  /**
   * The corners of such a rectangle, as float32 `[4, 2]`.
   * @forms function
   */
  export declare function boxPoints(box: readonly (readonly number[] | number)[]): Tensor;

  /**
   * Paints polygons of integer points into `img`, and returns it. Where two overlap, neither is filled. `lineType` is
   * `LINE_8` or `LINE_4`: there is no `LINE_AA`.
   * @forms function
   * @writes img
   */
  export declare function fillPoly(
    img: Tensor,
    pts: readonly Tensor[] | Tensor,
    color: number | readonly number[],
    keywords?: { lineType?: number; shift?: number; offset?: readonly number[] },
  ): Tensor;
}
