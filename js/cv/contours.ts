// The results of the family `contour` in the form that Python has.
import * as ops from '../generated/cv';
import { takeNumbers, withResult } from './results';
import { Tensor } from '../tensor/tensor';

function nullIfEmpty(tensor: Tensor) {
  if (tensor.numel() > 0) return tensor;
  tensor.dispose();
  return null;
}

/** A view costs a small part of what a storage does, which matters where a noisy mask has 100,000 contours. */
function splitContours(points: Tensor, ranges: Tensor) {
  const { storage, code } = points;
  const numbers = ranges.toTypedArray('int32');
  const contours = new Array<Tensor>(numbers.length / 2);
  for (let i = 0; i < contours.length; i++)
    contours[i] = new Tensor(storage, code, [2 * numbers[2 * i], numbers[2 * i + 1], 1, 2, 2, 2, 1]);
  ranges.dispose();
  points.dispose();
  return contours;
}

export const connectedComponentsWithStats: typeof ops.connectedComponentsWithStats = /* @__PURE__ */ withResult(
  ops.connectedComponentsWithStats,
  ([labels, stats, centroids]: Tensor[]) => [stats.length, labels, stats, centroids],
);

export const findContours: typeof ops.findContours = /* @__PURE__ */ withResult(
  ops.findContours,
  ([points, ranges, hierarchy]: Tensor[]) => [splitContours(points, ranges), nullIfEmpty(hierarchy)],
);

export const boundingRect: typeof ops.boundingRect = /* @__PURE__ */ withResult(ops.boundingRect, (rect: Tensor) => {
  const [x, y, width, height] = takeNumbers(rect);
  return [x, y, width, height];
});

export const convexHull: typeof ops.convexHull = /* @__PURE__ */ withResult(ops.convexHull, nullIfEmpty);

export const approxPolyDP: typeof ops.approxPolyDP = /* @__PURE__ */ withResult(ops.approxPolyDP, nullIfEmpty);

export const minAreaRect: typeof ops.minAreaRect = /* @__PURE__ */ withResult(ops.minAreaRect, (rect: Tensor) => {
  const [x, y, width, height, angle] = takeNumbers(rect);
  return [[x, y], [width, height], angle];
});

/** A second view would keep the picture's memory after the picture is disposed. */
export const fillPoly: typeof ops.fillPoly = /* @__PURE__ */ withResult(ops.fillPoly, (view: Tensor, img) => {
  if (!Tensor.is(img)) return view;
  view.dispose();
  return img;
});
