// Detection decoding for a YOLO-style segmentation model. The original is detection.py.
import * as sw from 'stridewise';

/** Rows of centre x, centre y, width and height, as rows of left, top, right and bottom. */
export function toCorners(boxes) {
  const [centres, half] = [boxes.get(':2'), boxes.get('2:').div(2)];
  return sw.cat([centres.sub(half), centres.add(half)]);
}

/** Non-maximum suppression within each class, for boxes sorted best first. Returns which of them to keep. */
export function suppress(corners, labels, limit) {
  const [low, high] = [corners.get(':2'), corners.get('2:')];
  const ends = sw.minimum(high.get(':', ':', null), high.get(':', null));
  const sides = ends.sub(sw.maximum(low.get(':', ':', null), low.get(':', null)));
  const shared = sides.relu_().prod(0);
  const areas = high.sub(low).prod(0);
  const overlaps = shared.div(areas.get(':', null).add(areas).sub(shared)).gt(limit);
  const beats = overlaps.logicalAnd_(labels.get(':', null).eq(labels)).triu_(1);
  // A box stays unless a kept box beats it. Applying that rule until nothing changes gives the greedy answer.
  let kept = sw.onesLike(labels, { dtype: 'bool' });
  for (;;) {
    const unbeaten = beats.get(kept).any(0).logicalNot_();
    if (unbeaten.equal(kept)) return kept;
    kept = unbeaten;
  }
}

/** Mixes the prototypes into one mask for each box. Only the cells inside the box are computed. */
export function toMasks(weights, prototypes, corners) {
  const masks = sw.zeros([weights.size(1), ...prototypes.shape.slice(1)], { dtype: 'bool' });
  const cells = corners.T.ceil().clamp({ min: 0 }).tolist();
  cells.forEach(([left, top, right, bottom], i) => {
    const inside = [sw.slice(top, bottom), sw.slice(left, right)];
    const patch = prototypes.get(':', ...inside).transpose(0, 1);
    masks.set([i, ...inside], weights.get(':', i).matmul(patch).gt(0));
  });
  return masks;
}

/**
 * `output` has a column for each anchor: 4 box numbers, a score for each class and a weight for each prototype.
 * `maskShape` is `[prototypes, height, width]`, and one cell of a mask is `maskStride` pixels wide.
 */
export function decodeDetections(output, prototypes, options) {
  const { classes, maskShape, maskStride = 4, minScore = 0.25, maxOverlap = 0.45 } = options;
  const [classRows, weightRows] = [sw.slice(4, 4 + classes), sw.slice(4 + classes, null)];
  const rows = sw.tensor(output).view(4 + classes + maskShape[0], -1);
  const best = rows.get(classRows).amax(0);
  const confident = best.gt(minScore).nonzero().get(':', 0);
  const found = rows.get(':', confident.get(best.get(confident).argsort({ descending: true }).get(':1000')));
  const [scores, labels] = found.get(classRows).max(0);
  const corners = toCorners(found.get(':4'));
  const kept = suppress(corners, labels, maxOverlap);
  const boxes = corners.get(':', kept);
  const masks = toMasks(found.get(weightRows, kept), sw.tensor(prototypes).view(maskShape), boxes.div(maskStride));
  return {
    boxes: boxes.T.toTypedArray(),
    scores: scores.get(kept).toTypedArray(),
    labels: labels.get(kept).int().toTypedArray(),
    masks: masks.toTypedArray(),
  };
}
