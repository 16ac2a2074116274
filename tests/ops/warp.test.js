const fc = require('fast-check');
const sw = require('stridewise');
const cv = require('stridewise/cv');
const { forAll } = require('../support/arbitraries');
const { assertRefused, assertSame } = require('../support/compare');
const { layoutsOf, noise } = require('../support/pictures');

const matrix = (rows) => sw.tensor(rows, { dtype: 'float64' });
const TURN = [
  [0.91, 0.23, -13.3],
  [-0.17, 1.1, 21.7],
];

test('a shift by whole pixels moves what copyMakeBorder makes, for each filter and border', () => {
  const shift = matrix([
    [1, 0, 150],
    [0, 1, 11],
  ]);
  const methods = fc.constantFrom(cv.INTER_NEAREST, cv.INTER_LINEAR, cv.INTER_CUBIC, cv.INTER_LANCZOS4);
  const side = fc.constantFrom(1, 2, 7, 40);
  forAll(
    [side, side, fc.integer({ min: 1, max: 4 }), methods, fc.nat(4)],
    (height, width, channels, flags, borderMode) => {
      const x = noise([height, width, channels]);
      assertSame(
        cv.warpAffine(x, shift, [width + 300, height + 20], { flags, borderMode, borderValue: [1, 2, 3] }),
        cv.copyMakeBorder(x, 11, 9, 150, 150, borderMode, { value: [1, 2, 3] }),
      );
    },
  );
});

describe.each([cv.INTER_NEAREST, cv.INTER_LINEAR, cv.INTER_CUBIC, cv.INTER_LANCZOS4])('interpolation %i', (flags) => {
  test.each([1, 2, 3, 4, 6])('%i channels of bytes follow floats, in any layout and at any size', (channels) => {
    const x = noise([60, 290, channels]);
    for (const size of [
      [300, 70],
      [9, 5],
    ]) {
      const warp = (picture) => cv.warpAffine(picture, matrix(TURN), size, { flags, borderMode: cv.BORDER_REFLECT });
      const floats = warp(x.float());
      expect(floats.clamp(0, 255).sub(warp(x)).abs().max().item()).toBeLessThan(0.6);
      for (const view of layoutsOf(x)) assertSame(warp(view), warp(x), 0, 1, flags === cv.INTER_NEAREST ? 0 : 1);
      for (const view of layoutsOf(x.float())) assertSame(warp(view), floats, 1, 255);
    }
  });
});

test('a crop reads only its part of a frame that could never be copied', () => {
  const frame = noise([1, 1, 3]).expand(26000, 26000, 3);
  const expected = frame.get(':4', ':5');
  const crop = matrix([
    [1, 0, -9000.5],
    [0, 1, -9000],
  ]);
  const before = process.memoryUsage.rss();
  assertSame(cv.warpAffine(frame, crop, [5, 4]), expected);
  expect(process.memoryUsage.rss() - before).toBeLessThan(2 ** 28);
});

test('corners on a line still give a perspective that solves their equations', () => {
  const square = sw.tensor([0, 0, 1, 0, 1, 1, 0, 1]).view(4, 2);
  const line = sw.tensor([0, 0, 1, 1, 2, 2, 3, 3]).view(4, 2);
  const m = cv.getPerspectiveTransform(line, square);
  const mapped = sw.pad(line.double(), [0, 1], 'constant', 1).matmul(m.T);
  assertSame(mapped.get(':', ':2').abs(), square.mul(mapped.get(':', '2:')).abs(), 1);
  expect(m.norm().item()).toBeCloseTo(1, 12);
});

test('bad input is refused by its cause', () => {
  const [x, planes, turn] = [noise([20, 30, 3]), noise([3, 20, 30]), matrix(TURN)];
  const [wild, points] = [turn.div(0), sw.full([4, 2], NaN)];
  assertRefused(() => cv.warpAffine(planes, turn, [5, 5]), 'shape', /permute\(1, 2, 0\)/);
  assertRefused(() => cv.warpAffine(x, wild, [5, 5]), 'argument', /M must be finite/);
  assertRefused(() => cv.warpAffine(x, turn, [5.5, 5]), 'argument', /dsize must be an integer/);
  assertRefused(() => cv.warpAffine(x, turn, [5, 5], { borderMode: cv.BORDER_TRANSPARENT }), 'argument', /borderMode/);
  assertRefused(() => cv.warpAffine(x, turn, [5, 5], { dst: x }), 'argument', /dst/);
  assertRefused(() => cv.getPerspectiveTransform(points, points), 'argument', /src must be finite/);
  assertRefused(() => cv.getRotationMatrix2D([0, Infinity], 0, 1), 'argument', /finite/);
});
