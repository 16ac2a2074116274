// OCR after a detector such as DBNet: text boxes from its probability map, and an upright crop of each.
// The original is ocr.py.
import * as sw from 'stridewise';
import * as cv from 'stridewise/cv';

function boxScore(probabilities, box) {
  const limits = sw.tensor([probabilities.size(1) - 1, probabilities.size(0) - 1]);
  const points = box.round().clamp(0).minimum(limits).int();
  const [x, y, width, height] = cv.boundingRect(points);
  const mask = cv.fillPoly(sw.zeros([height, width], { dtype: 'uint8' }), [points], 1, { offset: [-x, -y] });
  return probabilities
    .get(sw.slice(y, y + height), sw.slice(x, x + width))
    .get(mask.gt(0))
    .mean()
    .item();
}

function findBoxes(probabilities, width, height, { threshold = 0.3, minScore = 0.6, unclipRatio = 1.5 } = {}) {
  const mask = cv.dilate(probabilities.gt(threshold).byte(), sw.ones([2, 2], { dtype: 'uint8' }));
  const [contours] = cv.findContours(mask, cv.RETR_LIST, cv.CHAIN_APPROX_SIMPLE);
  const scale = sw.tensor([width / mask.size(1), height / mask.size(0)]);
  const found = [];
  for (const contour of contours) {
    const [centre, [w, h], angle] = cv.minAreaRect(contour);
    if (Math.min(w, h) < 3) continue;
    let box = cv.boxPoints([centre, [w, h], angle]);
    const score = boxScore(probabilities, box);
    if (score < minScore) continue;
    const margin = (cv.contourArea(box) * unclipRatio) / cv.arcLength(box, true);
    box = cv.boxPoints([centre, [w + 2 * margin, h + 2 * margin], angle]).mul(scale);
    found.push([box.roll(-box.sum(1).argmin().item(), 0), score]);
  }
  return found;
}

function cropText(picture, box) {
  const sides = box.sub(box.roll(-1, 0)).norm({ dim: 1 });
  const [width, height] = ['::2', '1::2'].map((pair) => Math.trunc(sides.get(pair).max().item()));
  const corners = sw.tensor([0, 0, width, 0, width, height, 0, height]).view(4, 2);
  const matrix = cv.getPerspectiveTransform(box, corners);
  const crop = cv.warpPerspective(picture, matrix, [width, height], {
    flags: cv.INTER_CUBIC,
    borderMode: cv.BORDER_REPLICATE,
  });
  return height >= 1.5 * width ? crop.rot90() : crop;
}

/**
 * `image` is an ImageData, and `probabilities` a Float32Array of `mapShape`, which is `[height, width]`. For each piece
 * of text, gives its four corners clockwise from the top left, its score, and its crop in the form of an ImageData.
 */
export function findText(image, probabilities, mapShape, options) {
  const picture = sw.fromImageData(image);
  const boxes = findBoxes(sw.tensor(probabilities, { shape: mapShape }), image.width, image.height, options);
  return boxes.map(([box, score]) => ({
    box: box.toTypedArray(),
    score,
    crop: sw.toImageData(cropText(picture, box)),
  }));
}
