// The filters against their definitions, on pictures large enough for several bands, tiles and passes.
const sw = require('stridewise');
const cv = require('stridewise/cv');
const { assertRefused, assertSame } = require('../support/compare');

const noise = (...shape) => sw.randint(256, shape).byte();

/** Every window of `[H, W, C]` with repeated edges, as `[H, W, C, taps]`. */
function windowsOf(x, width, height) {
  const places = (size, side) =>
    sw
      .arange(size + side - 1)
      .sub(side >> 1)
      .clamp(0, size - 1);
  const padded = x.indexSelect(0, places(x.size(0), height)).indexSelect(1, places(x.size(1), width));
  return padded.unfold(0, height, 1).unfold(1, width, 1).flatten(3);
}

const REPLICATE = { borderType: cv.BORDER_REPLICATE };

beforeEach(() => sw.manualSeed(0));

test.each([
  [3, 9, 200],
  [5, 9, 200],
  [7, 9, 200],
  [9, 5, 700],
  [11, 300, 6],
])('medianBlur of %i on %i by %i', (size, height, width) => {
  const x = noise(height, width, 3);
  assertSame(cv.medianBlur(x, size), windowsOf(x, size, size).median(-1).values);
});

test.each([
  [1, 25],
  [10, 10],
  [41, 3],
  [150, 2],
  [3, 90],
])('a rectangle of %i by %i', (width, height) => {
  const x = noise(37, 90, 2);
  const windows = windowsOf(x, width, height);
  const kernel = sw.ones(height, width);
  const mean = windows.double().mean(-1);
  assertSame(cv.dilate(x, kernel, REPLICATE), windows.amax(-1));
  assertSame(cv.erode(x.float(), kernel, REPLICATE), windows.amin(-1).float());
  assertSame(cv.blur(x.float(), [width, height], REPLICATE), mean.float(), 1);
  expect(cv.blur(x, [width, height], REPLICATE).sub(mean).abs().max().item()).toBeLessThan(0.51);
});

test('a kernel of any shape, also of bools whose bytes are not 1', () => {
  const x = noise(20, 70, 3);
  const kernel = sw.randint(3, [6, 9]).byte().view('bool');
  const covered = windowsOf(x, 9, 6).get('...', kernel.flatten());
  assertSame(cv.dilate(x, kernel, REPLICATE), covered.amax(-1));
});

test('a NaN spoils only the means that cover it', () => {
  const x = sw.ones(40, 50).set([15, 20], NaN);
  expect(cv.blur(x, [13, 11]).isnan().sum().item()).toBe(13 * 11);
});

test('Canny follows a faint edge from its one strong part', () => {
  const x = sw.zeros([200, 300], { dtype: 'uint8' }).set(['20:180', '20:280'], 20);
  expect(cv.Canny(x, 50, 150).countNonzero().item()).toBe(0);
  const faint = cv.Canny(x, 50, 50);
  const followed = cv.Canny(x.set(['170:180', '270:280'], 200), 50, 150);
  expect(faint.countNonzero().item()).toBeGreaterThan(800);
  assertSame(followed.get(':160'), faint.get(':160'));
});

let small, planes;
beforeEach(() => void ([small, planes] = [noise(5, 5), noise(3, 20, 30)]));

test.each([
  ['channels that come first', () => cv.blur(planes, [3, 3]), 'shape', /permute/],
  ['a kernel that is a size', () => cv.dilate(small, [3, 3]), 'argument', /getStructuringElement/],
  ['a sigma that is not finite', () => cv.GaussianBlur(small, [3, 3], NaN), 'argument', /finite/],
  ['a huge sigma', () => cv.GaussianBlur(small, [0, 0], 1e300), 'argument', /at most 32767/],
  ['a huge box', () => cv.blur(small, [4000, 4000]), 'argument', /at most/],
  ['a huge median', () => cv.medianBlur(small, 257), 'argument', /255/],
  ['dst', () => cv.medianBlur(small, 3, { dst: small }), 'argument', /dst/],
])('refuses %s', (_, run, code, message) => {
  assertRefused(run, code, message);
});
