const fc = require('fast-check');
const sw = require('stridewise');
const vision = require('stridewise/vision');
const { forAll } = require('../support/arbitraries');
const { assertRefused, assertSame } = require('../support/compare');

const { max, min } = Math;
const WILD = [NaN, Infinity, -Infinity, 3e38, -3e38, 2 ** 31, -(2 ** 31), 2 ** 32, 1e9, -1e9];

function randomBoxes(count, side, dtype = 'float64') {
  const low = sw.randint(side, [count, 2], { dtype });
  return sw.cat([low, low.add(sw.randint(1, 30, [count, 2]))], 1);
}

function slowNms(boxes, scores, labels, limit) {
  const area = ([left, top, right, bottom]) => max(right - left, 0) * max(bottom - top, 0);
  const iou = (a, b) => {
    const shared = area(a.map((edge, i) => (i < 2 ? max : min)(edge, b[i])));
    return shared / (area(a) + area(b) - shared);
  };
  const kept = [];
  for (const i of [...scores.keys()].sort((a, b) => scores[b] - scores[a])) {
    if (!kept.some((j) => labels[i] === labels[j] && iou(boxes[i], boxes[j]) > limit)) kept.push(i);
  }
  return kept;
}

test('nms keeps what the greedy loop keeps, with the lowest index first among equal scores', () => {
  const counts = fc.constantFrom(1, 4, 5, 70, 1001, 1500);
  const limits = fc.constantFrom(-0.5, 0, 0.25, 0.5, 0.9);
  forAll([fc.nat(), counts, fc.constantFrom(10, 100, 900), limits], (seed, count, side, limit) => {
    sw.manualSeed(seed);
    const [boxes, scores] = [randomBoxes(count, side), sw.randint(20, [count]).double()];
    const labels = sw.randint(3, [count]);
    const slow = (categories) => slowNms(boxes.tolist(), scores.tolist(), categories, limit);
    expect(vision.nms(boxes, scores, limit).int().tolist()).toEqual(slow([]));
    if (limit >= 0)
      expect(vision.batchedNms(boxes, scores, labels, limit).int().tolist()).toEqual(slow(labels.tolist()));
  });
});

test('nms takes more boxes than a table of their pairs would have room for', () => {
  const count = 70_000;
  const cells = sw.arange(count).remainder(100).float().mul(10).unsqueeze(1);
  const kept = vision.nms(cells.add(sw.tensor([0, 0, 5, 5])), sw.ones(count), 0.5);
  expect(kept.equal(sw.arange(100))).toBe(true);
});

/** A window of ones in a tensor of NaN, so that reading outside it shows. */
function fenced(shape, dtype, channelsLast) {
  const padded = shape.map((size) => size + 8);
  const whole = channelsLast
    ? sw.full([padded[0], ...padded.slice(2), padded[1]], NaN, { dtype }).movedim(-1, 1)
    : sw.full(padded, NaN, { dtype });
  return whole.get(...shape.map((size) => sw.slice(4, 4 + size))).fill_(1);
}

describe.each(['float32', 'float64'])('wild %s coordinates read nothing outside the input', (dtype) => {
  const values = sw.tensor([...WILD, -1, 1, 0.3], { dtype });
  const tuples = (length) => sw.stack(sw.meshgrid(Array(length).fill(values), { indexing: 'ij' }), -1).view(-1, length);

  test.each(['zeros', 'border', 'reflection'])('in gridSample with %s', (padding) => {
    for (const sides of [
      [5, 6],
      [1, 1],
      [2, 3, 4],
    ]) {
      const points = tuples(sides.length);
      const grid = points.view(...sides.map(() => 1), -1, sides.length);
      const isTame = points.abs().lt(1e10).all(1);
      for (const mode of ['nearest', 'bilinear', sides.length === 2 ? 'bicubic' : 'bilinear']) {
        for (const channelsLast of [false, true]) {
          const x = fenced([1, 3, ...sides], dtype, channelsLast);
          const samples = sw.gridSample(x, grid, mode, padding).view(3, -1);
          assertSame(samples, sw.gridSample(x.contiguous(), grid, mode, padding).view(3, -1), 1);
          expect(samples.get(':', isTame).isfinite().all()).toBe(true);
        }
      }
    }
  });

  test.each([0, 2])('in roiAlign with a sampling ratio of %d', (samplingRatio) => {
    for (const channelsLast of [false, true]) {
      const x = fenced([1, 5, 3, 4], dtype, channelsLast);
      const pooled = vision.roiAlign(x, [tuples(4)], 2, { samplingRatio, aligned: channelsLast });
      expect(pooled.ge(0).logicalAnd(pooled.le(1.001)).all()).toBe(true);
    }
  });
});

test.each([-1, 2, NaN, Infinity])('roiAlign refuses a box in image %d of 2', (image) => {
  const [x, boxes] = [sw.ones(2, 1, 3, 3), sw.tensor([[image, 0, 0, 1, 1]])];
  assertRefused(() => vision.roiAlign(x, boxes, 2), 'index');
});

test('normalize changes its input only in place, and not if it is refused', () => {
  const x = sw.full([2, 1, 1], 5);
  expect(vision.normalize(x, [1, 3], [2, 4]).flatten().tolist()).toEqual([2, 0.5]);
  assertRefused(() => vision.normalize(x, [1, 3], [1, 2, 3], true), 'shape');
  assertRefused(() => vision.normalize(x, [1, 3], [1, 0], true), 'argument');
  expect(x.flatten().tolist()).toEqual([5, 5]);
  vision.normalize(x, [1, 3], [2, 4], { inplace: true });
  expect(x.flatten().tolist()).toEqual([2, 0.5]);
});

test.each([
  ['resize', [8, 8]],
  ['centerCrop', 2],
  ['pad', 1],
  ['normalize', 0.5, 0.5],
  ['rgbToGrayscale'],
  ['gaussianBlur', 3],
  ['masksToBoxes'],
])('%s refuses a picture with its channels last', (name, ...args) => {
  for (const channels of [3, 4]) {
    const picture = sw.ones(17, 17, channels);
    assertRefused(() => vision[name](picture, ...args), 'shape', /permute\(2, 0, 1\)/);
  }
});

test('a batch with its channels last is refused too, and a narrow image is not', () => {
  const [batch, box] = [sw.ones(2, 20, 20, 3), sw.zeros(1, 5)];
  assertRefused(() => vision.gaussianBlur(batch, 3), 'shape', /permute\(0, 3, 1, 2\)/);
  assertRefused(() => vision.roiAlign(batch, box, 2), 'shape', /permute/);
  for (const shape of ['16 17 3', '17 16 4', '17 17 5', '17 17 2'].map((sizes) => sizes.split(' ').map(Number)))
    expect(vision.resize(sw.ones(shape), [2, 2]).shape).toEqual([shape[0], 2, 2]);
  expect(vision.boxArea(sw.ones(20, 20, 4)).shape).toEqual([20, 20]);
});
