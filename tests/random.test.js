const { execFileSync } = require('node:child_process');
const sw = require('stridewise');
const { FLOATS } = require('./support/arbitraries');
const { assertRefused } = require('./support/compare');

const COUNT = 200_000;

beforeEach(() => sw.manualSeed(1));

/** Pearson's test that the integers in `draws` follow the weights, with a margin of about five standard deviations. */
function expectFrequencies(draws, weights) {
  const counts = draws.flatten().long().bincount(null, weights.length).tolist();
  expect(counts).toHaveLength(weights.length);
  const scale = draws.numel() / weights.reduce((a, b) => a + b);
  const terms = weights.map((weight, i) => (counts[i] - weight * scale) ** 2 / (weight * scale || Number.MIN_VALUE));
  expect(terms.reduce((a, b) => a + b)).toBeLessThan(weights.length + 7 * Math.sqrt(weights.length) + 10);
}

const expectRefused = (call, ...expected) => assertRefused(() => sw.scope(call), ...expected);

const expectUniform = (draws, bins) => expectFrequencies(draws, new Array(bins).fill(1));

/** Uniform numbers must fill the unit interval, and pairs of them the square, near and across vectors and chunks. */
function expectIndependentUniform(x) {
  expectUniform(x.mul(128), 128);
  const cells = x.mul(8).floor();
  for (const lag of [1, 2, 4, 16, 512]) expectUniform(cells.get(`${lag}:`).add(cells.get(`:-${lag}`).mul(8)), 64);
}

const normalCdf = (x) => x.double().mul(Math.SQRT1_2).erf().add(1).div(2);

const DRAWS = {
  rand: () => sw.rand(COUNT),
  randn: () => sw.randn(COUNT, { dtype: 'float64' }),
  randint: () => sw.randint(-5, 2 ** 40, [COUNT]),
  randperm: () => sw.randperm(COUNT),
  multinomial: () => sw.ones(200, 1000).multinomial(30),
  'multinomial with replacement': () => sw.ones(1000).multinomial(COUNT, true),
};

test.each(Object.keys(DRAWS))('%s repeats under a seed at any thread count, and differs otherwise', async (name) => {
  const drawWith = async (seed, threads) => {
    await sw.setNumThreads(threads);
    sw.manualSeed(seed);
    return DRAWS[name]();
  };
  const first = await drawWith(5, 3);
  expect(sw.equal(first, DRAWS[name]())).toBe(false);
  expect(sw.equal(first, await drawWith(5n, 1))).toBe(true);
  expect(sw.equal(first, await drawWith(5n + 2n ** 63n, 1))).toBe(false);
});

test('the generator is Threefry-4x32', () => {
  // Random123 publishes the answer of 13 rounds for a zero key and counter. Undoing the last leaves that of 12.
  const unmix = (a, b, rotation) => {
    const before = ((a ^ b) >>> rotation) | ((a ^ b) << (32 - rotation));
    return [a - before, before];
  };
  const words = [...unmix(0x531c7e4f, 0x39491ee5, 6), ...unmix(0x2c855a92, 0x3d6abf9a, 20)];
  sw.manualSeed(0);
  expect(sw.rand(16).get('::4').tolist()).toEqual(words.map((word) => (word >>> 8) / 2 ** 24));
});

test('without a seed, each run differs', () => {
  const script = "console.log(require('stridewise').rand(4).tolist())";
  const run = () => execFileSync(process.execPath, ['-e', script], { cwd: __dirname, encoding: 'utf8' });
  expect(run()).not.toBe(run());
});

test('a refused call leaves the generator as it was', () => {
  const expected = sw.rand(4).tolist();
  sw.manualSeed(1);
  expectRefused(() => sw.manualSeed(1.5), 'argument', 'manualSeed: seed must be an integer, not 1.5');
  expectRefused(() => sw.rand(2, { dtype: 'int64' }), 'dtype');
  expectRefused(() => sw.rand(2, { out: sw.empty(1) }), 'shape');
  expectRefused(() => sw.randn(2 ** 31), 'memory');
  expectRefused(() => sw.randint(2, 2, [1]), 'argument', 'randint: low must be less than high, but they are 2 and 2');
  expectRefused(() => sw.randint(257, [1], { dtype: 'uint8' }), 'argument', 'randint: 256 does not fit in uint8');
  expectRefused(() => sw.randint(-1, 1, [1], { dtype: 'uint8' }), 'argument');
  expectRefused(() => sw.randint(3, [1], { dtype: 'bool' }), 'argument');
  expectRefused(() => sw.randperm(-1), 'shape');
  expectRefused(() => sw.randperm(2050, { dtype: 'float16' }), 'argument');
  for (const bad of [-1, NaN, Infinity]) {
    for (const at of [1, 4]) expectRefused(() => sw.tensor([9, 9, 9, 9, 9].with(at, bad)).multinomial(1), 'argument');
  }
  expectRefused(() => sw.tensor([[1], [0]]).multinomial(1), 'argument', /row 1 are all 0/);
  expectRefused(() => sw.ones(2).multinomial(3), 'argument');
  expectRefused(() => sw.ones(2).multinomial(0), 'argument');
  expectRefused(() => sw.ones(1, 1, 1).multinomial(1), 'shape');
  expect(sw.rand(4).tolist()).toEqual(expected);
});

test('out gets the same values in any layout', () => {
  const expected = sw.randn(3, 5).tolist();
  sw.manualSeed(1);
  expect(sw.randn([3, 5], { out: sw.empty(5, 3).t() }).tolist()).toEqual(expected);
});

test.each(FLOATS)('rand is uniform in %s', (dtype) => {
  const x = sw.rand(COUNT, { dtype });
  expect(x.dtype).toBe(dtype);
  expectIndependentUniform(x.double());
});

test('successive calls and neighbouring seeds are independent', () => {
  const cells = [sw.randint(4, [COUNT]), sw.randint(4, [COUNT])];
  sw.manualSeed(2);
  expectUniform(
    cells[0]
      .mul(16)
      .add(cells[1].mul(4))
      .add(sw.randint(4, [COUNT])),
    64,
  );
});

test.each(['float32', 'float64'])('randn is normal in %s, tails included', (dtype) => {
  const x = sw.randn(5 * COUNT, { dtype });
  expectIndependentUniform(normalCdf(x));
  const edges = sw.tensor([-4, -3, -2, 0, 2, 3, 4], { dtype });
  const shares = normalCdf(edges).diff({ prepend: sw.zeros(1), append: sw.ones(1) });
  expectFrequencies(sw.bucketize(x, edges), shares.tolist());
});

test('randint is uniform over small and huge ranges', () => {
  expectUniform(sw.randint(-3, 4, [COUNT], { dtype: 'int8' }).add(3), 7);
  expectUniform(sw.randint({ high: 2, size: [COUNT], dtype: 'bool' }), 2);
  for (const bits of [30n, 62n]) {
    const x = sw.randint(-(2n << bits), 1n << bits, [COUNT]);
    expectUniform(x.bitwiseRightShift(bits).add(2), 3);
    expectUniform(x.remainder(12), 12);
  }
});

test('rounding never carries randint out of its range', () => {
  const x = sw.randint(257, 262, [1000], { dtype: 'bfloat16' });
  expect(x.unique().tolist()).toEqual([258, 260]);
});

test('randperm gives every permutation equally often', () => {
  expect(sw.equal(sw.randperm(5000).sort().values, sw.arange(5000))).toBe(true);
  expect(sw.randperm(0).shape).toEqual([0]);
  const codes = Array.from({ length: 6000 }, () => sw.randperm(4, { dtype: 'uint8' }).toBytes());
  expectUniform(sw.tensor(codes).unique({ dim: 0, returnInverse: true })[1], 24);
});

test.each(FLOATS)('multinomial follows %s weights, and never draws one of 0', (dtype) => {
  const weights = [0, 1, 2, 0, 0, 4, 0.5, 8, 3, 0];
  const row = sw.tensor(weights, { dtype });
  expectFrequencies(row.multinomial(COUNT, true), weights);
  expectFrequencies(row.expand(20_000, -1).multinomial(1), weights);
});

test('multinomial without replacement draws from what is left', () => {
  const weights = [1, 0, 2, 5, 2];
  const draws = sw.tensor(weights).expand(40_000, -1).multinomial(5);
  const pairs = weights.flatMap((a, i) => weights.map((b, j) => (i === j ? 0 : (a * b) / (10 - a))));
  expectFrequencies(draws.get(':', 0).mul(5).add(draws.get(':', 1)), pairs);
  expect(draws.get(':', -1).unique().tolist()).toEqual([1]);
});
