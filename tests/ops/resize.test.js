const fc = require('fast-check');
const sw = require('stridewise');
const cv = require('stridewise/cv');
const pillow = require('stridewise/pillow');
const { build, dtypes, forAll, tensors } = require('../support/arbitraries');
const { assertRefused, assertSame } = require('../support/compare');
const { layoutsOf, noise } = require('../support/pictures');

const { abs, ceil, floor, max, min } = Math;

/** For each mode, the weight of input `j` in output `i`, when `from` positions become `to`. */
const WEIGHTS = {
  nearest: (i, j, from, to) => Number(j === min(floor(Math.fround(i * Math.fround(from / to))), from - 1)),
  area: (i, j, from, to) => Number(j >= floor((i * from) / to) && j < ceil(((i + 1) * from) / to)),
  bilinear: (i, j, from, to) => max(0, 1 - abs(min(max(((i + 0.5) * from) / to - 0.5, 0), from - 1) - j)),
  antialias: (i, j, from, to) => max(0, 1 - abs(j + 0.5 - ((i + 0.5) * from) / to) / max(1, from / to)),
};

function matrixOf(mode, from, to) {
  const weights = new Float64Array(to * from).map((_, at) => WEIGHTS[mode](floor(at / from), at % from, from, to));
  const matrix = sw.tensor(weights, { shape: [to, from] });
  return matrix.div(matrix.sum(1, true));
}

/** Resizing as two matrix products. */
const slowResize = (x, mode, [height, width]) =>
  matrixOf(mode, x.size(2), height)
    .matmul(x.double())
    .matmul(matrixOf(mode, x.size(3), width).T);

const optionsOf = (mode, size) => (mode === 'antialias' ? { size, mode: 'bilinear', antialias: true } : { size, mode });

/** Sizes around a group of lanes and a staging buffer. */
const side = fc.constantFrom(1, 2, 3, 5, 15, 16, 17, 40, 67, 270, 1100);
const sides = fc.tuple(side, side).filter(([height, width]) => height * width < 3400);
const resizes = fc.tuple(sides, sides).filter(([from, to]) => max(from[0] * to[0], from[1] * to[1]) < 50000);

/** Images in any layout, and as often in the layouts of real pictures: pixels with or without a spare channel. */
function images(dtype, [height, width], range) {
  return fc.constantFrom(1, 2, 3, 3, 4, 5, 17, 33).chain((channels) =>
    fc.tuple(tensors({ dtype, shape: [1, channels, height, width], range }), fc.nat(3)).map(([recipe, form]) => () => {
      const { tensor } = build(recipe);
      if (form >= 2) return tensor;
      const pixels = sw.zeros([1, height, width, channels + form], { dtype: recipe.dtype });
      return pixels.permute(0, 3, 1, 2).narrow(1, 0, channels).copy_(tensor);
    }),
  );
}

const jobs = (dtype, range) => resizes.chain(([from, to]) => fc.tuple(images(dtype, from, range), fc.constant(to)));

test.each(Object.keys(WEIGHTS))('%s applies its weights along both dims, in any layout', (mode) => {
  forAll(
    [jobs(dtypes(mode === 'nearest' ? ['float16', 'float32'] : ['float64']), [-1, 1])],
    ([make, size]) => {
      const x = make();
      assertSame(
        sw.interpolate(x, optionsOf(mode, size)),
        slowResize(x, mode, size).to(x.dtype),
        1000 * (mode !== 'nearest'),
      );
    },
    30,
  );
});

test.each(['bilinear', 'antialias'])('%s in float32 and uint8 follows float64, whatever the layout', (mode) => {
  forAll(
    [jobs(dtypes(['uint8', 'uint8', 'float32']), [0, 255])],
    ([make, size]) => {
      const x = make();
      const options = optionsOf(mode, size);
      const result = sw.interpolate(x, options);
      assertSame(result, sw.interpolate(x.contiguous(), options));
      const error = sw.interpolate(x.double(), options).sub(result).abs().max().item();
      expect(error).toBeLessThan(x.dtype === 'uint8' ? 1.1 : 0.1);
    },
    60,
  );
});

test("OpenCV's bytes follow its floats, whichever pass comes first", () => {
  const methods = fc.constantFrom(cv.INTER_LINEAR, cv.INTER_CUBIC, cv.INTER_AREA, cv.INTER_LANCZOS4, cv.INTER_NEAREST);
  forAll([resizes, fc.integer({ min: 1, max: 4 }), methods], ([from, to], channels, interpolation) => {
    const x = noise([...from, channels]);
    const resize = (picture) => cv.resize(picture, to.toReversed(), { interpolation });
    const exact = resize(x.float()).clamp(0, 255);
    for (const view of [x, ...layoutsOf(x)]) expect(exact.sub(resize(view)).abs().max().item()).toBeLessThan(1.01);
  });
});

test("Pillow's bytes are those of each channel alone, in any layout", () => {
  forAll([resizes, fc.nat(5)], ([from, to], resample) => {
    const x = noise([...from, 3]);
    const resize = (image) => pillow.resize(image, to.toReversed(), resample);
    const planes = sw.stack(
      x.unbind(2).map((plane) => resize(plane.contiguous())),
      2,
    );
    for (const view of [x, ...layoutsOf(x)]) assertSame(resize(view), planes);
  });
});

test("Pillow's box reads only its part of an image that could never be copied", () => {
  const image = sw.tensor([10, 20, 30, 255], { dtype: 'uint8' }).expand(23000, 23000, 4);
  const before = process.memoryUsage.rss();
  assertSame(pillow.resize(image, [5, 4], pillow.LANCZOS, { box: [9000, 9000, 9050, 9040] }), image.get(':4', ':5'));
  expect(process.memoryUsage.rss() - before).toBeLessThan(2 ** 28);
});

test('an image that shrinks in bands matches its planes resized alone', () => {
  const x = sw
    .arange(4 * 210 * 700)
    .sin()
    .view(1, 4, 210, 700);
  const options = { size: [101, 333], mode: 'bicubic' };
  const planes = x.split(1, 1).map((plane) => sw.interpolate(plane, options));
  expect(sw.interpolate(x, options).equal(sw.cat(planes, 1))).toBe(true);
});

test.each([1, 2, 3, 4])('%i float32 channels shrink alike from pixels into planes and into pixels', (channels) => {
  const x = sw
    .arange(2 * 23 * 31 * channels)
    .sin()
    .view(2, 23, 31, channels)
    .permute(0, 3, 1, 2);
  const options = { size: [9, 11], mode: 'bilinear' };
  const expected = slowResize(x, 'bilinear', options.size).float();
  assertSame(sw.interpolate(x, options), expected, 1);
  assertSame(sw.interpolate(x, { ...options, out: sw.empty(expected.shape) }), expected, 1);
});

test('many small maps are resized as each is alone', () => {
  const x = sw
    .arange(9 * 24)
    .float()
    .view(1, 9, 2, 3, 4);
  const maps = x.split(1, 1).map((map) => sw.interpolate(map, [3, 5, 7]));
  assertSame(sw.interpolate(x, [3, 5, 7]), sw.cat(maps, 1));
});

test('resizing has the same bits at any thread count', async () => {
  const x = sw
    .arange(3 * 400 * 500)
    .sin()
    .view(1, 3, 400, 500);
  const pixels = x.add(1).mul(127).byte().contiguous({ memoryFormat: 'channelsLast' });
  const run = () => [x, pixels].map((image) => sw.interpolate(image, { size: [333, 777], mode: 'bicubic' }));
  await sw.setNumThreads(1);
  const alone = run();
  await sw.setNumThreads(3);
  run().forEach((result, i) => expect(result.equal(alone[i])).toBe(true));
});

test('sizes that cannot be held are refused at once', () => {
  const x = sw.ones(1, 1, 2, 2);
  for (const scaleFactor of [NaN, Infinity, 2 ** 31, 1e300]) assertRefused(() => sw.interpolate(x, { scaleFactor }));
  assertRefused(() => sw.interpolate(x, { size: [1, 2 ** 32 + 1], mode: 'bilinear' }), 'memory');
  assertRefused(() => sw.interpolate(x.get('...', 0, ':1').expand(1, 1, 2 ** 40), { size: 1, mode: 'area' }), 'memory');
});
