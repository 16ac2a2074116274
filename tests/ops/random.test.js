const { execFileSync } = require('node:child_process');
const { createHash } = require('node:crypto');
const sw = require('stridewise');
const { assertRefused } = require('../support/compare');

const expectRefused = (call, ...expected) => assertRefused(() => sw.scope(call), ...expected);
const ramp = () => sw.arange(1, 3001).float().view(3, 1000);
const seeded = (seed) => new sw.Generator().manualSeed(seed);

/** PyTorch's answers after `manual_seed(7)`: the first, second and last value, and then `randint(10000, [])`. */
const PYTORCH = [
  [() => sw.rand(2000), [0.5349225, 0.1988032, 0.509823], 7568],
  [() => sw.rand(2000, { dtype: 'float64' }), [0.2793804, 0.2736937, 0.295306], 466],
  [() => sw.rand(2000, { dtype: 'bfloat16' }), [0.5351562, 0.1992188, 0.5117188], 7568],
  [() => sw.rand([3, 5], { out: sw.empty(5, 3).t() }), [0.5349225, 0.6568903, 0.4450902], 9930],
  [() => sw.randLike(sw.empty(5, 4).t()), [0.5349225, 0.2327616, 0.1077865], 596],
  [() => sw.randn(15), [-0.1467951, 0.7861413, 1.395451], 3116],
  [() => sw.randn(16), [-0.8201345, 0.3956312, 1.090165], 6666],
  [() => sw.randn(2001), [-0.8201345, 0.3956312, 0.1403459], 4404],
  [() => sw.randn(2001, { dtype: 'float64' }), [0.06626754, 0.04699156, 0.2198173], 5970],
  [() => sw.randn(2001, { dtype: 'float16' }), [-0.8203125, 0.395752, 0.3305664], 6423],
  [() => sw.randnLike(sw.empty(41, 51).t()), [-0.1467951, 0.13424, 0.9146649], 2375],
  [() => sw.cat([sw.randn(1), sw.randn(16), sw.randn(2)]), [-0.1467951, -0.166996, 0.3176783], 9708],
  [() => sw.randint(-5, 1000, [2001]), [55, 107, 228], 6872],
  [() => sw.randint(2 ** 28 - 1, [3]), [59306160, 171107527, 128500261], 5286],
  [() => sw.randint(2 ** 28, [3]), [171107524, 27798006, 174903507], 9287],
  [() => sw.randint(-(2 ** 40), 2 ** 41, [3]), [1852107318468, -990767470090, -807547383597], 9287],
  [() => sw.randint(-259, 1000, [99], { dtype: 'bfloat16' }), [616, -212, 740], 6527],
  [() => sw.randintLike(sw.empty(5, 4).t(), 50), [15, 33, 18], 596],
  [() => sw.randintLike(sw.empty(9), 10, 50), [25, 22, 38], 4761],
  [() => sw.randperm(2000), [1615, 344, 1571], 179],
  [() => sw.normal(1.5, 0.25, [20]), [1.294966, 1.598908, 1.410819], 9416],
  [() => sw.normal(ramp(), 2), [-0.640269, 2.791262, 3002.543], 9230],
  [() => sw.normal(1, ramp()), [0.1798655, 1.791262, 3815.252], 9230],
  [() => sw.normal(sw.arange(3).float().view(3, 1), sw.arange(1, 8)), [-0.8201345, 0.7912623, 9.669064], 8727],
  [() => sw.empty(40).get('::2').normal_(3, 2), [2.70641, 4.572283, 7.051204], 7979],
  [() => sw.empty(6, 9).t().get('1:').uniform_(-1, 3), [1.13969, 0.4612646, 0.7418303], 6612],
  [() => sw.empty(2000).exponential_(1.5), [0.2184293, 0.213189, 0.2333277], 466],
  [() => ramp().div(3000).bernoulli().sum(1), [170, 499, 830], 2942],
  [() => ramp().double().t().div(3000).bernoulli().sum(0), [182, 501, 824], 6169],
  [() => sw.empty(3, 1000).bool().bernoulli_().sum(1), [484, 515, 495], 6169],
  [
    () =>
      sw
        .empty(3, 1000)
        .bernoulli_(sw.tensor([[0.1], [0.5], [0.9]]))
        .sum(1),
    [98, 498, 903],
    2942,
  ],
  [() => sw.bernoulli(sw.empty(3, 1000), 0.2).sum(1), [177, 207, 218], 6169],
  [() => ramp().multinomial(1), [855, 981, 730], 6169],
  [() => ramp().multinomial(1, true), [855, 981, 730], 6169],
  [() => ramp().half().multinomial(1), [200, 25, 41], 6169],
  [() => ramp().view(1000, 3).t().multinomial(1), [910, 660, 894], 6169],
  [() => ramp().multinomial(20), [855, 691, 966], 6169],
  [() => ramp().multinomial(20, true), [528, 522, 771], 5212],
];

test.each(PYTORCH.map((row) => [`${row[0]}`.replace(/^\(\) =>|\s+/g, ''), ...row]))(
  '%s is as in PyTorch',
  (_, draw, values, next) => {
    sw.manualSeed(7);
    const all = draw().flatten().tolist();
    const near = (value) =>
      Number.isInteger(value) ? value : expect.closeTo(value, 5.5 - Math.log10(1 + Math.abs(value)));
    expect([all[0], all[1], all.at(-1)]).toEqual(values.map(near));
    expect(sw.randint(10000, []).item()).toBe(next);
  },
);

test('the 10,000th word of seed 5489 is the one that the C++ standard gives for MT19937', () => {
  sw.manualSeed(5489);
  expect(sw.rand(10000).get(-1).item()).toBe((4123659995 % 2 ** 24) / 2 ** 24);
});

test('the stream does not depend on how it is cut into calls', () => {
  sw.manualSeed(1);
  const pieces = sw.cat([1, 2, 620, 1, 625, 3, 1025].map((count) => sw.rand(count)));
  expect(pieces.tolist()).toEqual(sw.rand(pieces.numel(), { generator: seeded(1) }).tolist());
});

test.each([1e-38, 1e-3, 1, 1e38])(
  'one sample of weights near %d is the largest quotient by an exponential',
  (scale) => {
    const weights = sw
      .rand(300, 1027, { generator: seeded(1) })
      .pow(8)
      .mul(scale);
    const noise = sw.emptyLike(weights).exponential_({ generator: seeded(2) });
    expect(weights.multinomial(1, { generator: seeded(2) }).tolist()).toEqual(
      weights.div(noise).argmax(1, true).tolist(),
    );
  },
);

test('multinomial takes a weight of 0 only when no other is left', () => {
  sw.manualSeed(1);
  const rows = sw.tensor([0, 1, 0, 0, 2, 0]).expand(1000, -1);
  for (const draws of [rows.multinomial(1), rows.multinomial(2), rows.multinomial(9, true)]) {
    expect(draws.unique().tolist()).toEqual([1, 4]);
  }
});

test('rounding never carries a uniform number to the end of its range', () => {
  sw.manualSeed(1);
  expect(sw.rand(10000, { dtype: 'bfloat16' }).max().item()).toBe(1 - 2 ** -8);
  expect(
    sw
      .empty(1000)
      .uniform_(2 ** 23, 2 ** 23 + 2)
      .unique()
      .tolist(),
  ).toEqual([2 ** 23, 2 ** 23 + 1]);
});

test('without a seed, each run differs', () => {
  const script = "console.log(require('stridewise').rand(4).tolist())";
  const run = () => execFileSync(process.execPath, ['-e', script], { cwd: __dirname, encoding: 'utf8' });
  expect(run()).not.toBe(run());
});

test('a refused call leaves the generator as it was', () => {
  sw.manualSeed(1);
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
  expectRefused(() => sw.full([2], 3e38).multinomial(2, true), 'argument', /overflows float32/);
  expectRefused(() => sw.normal(0, 1), 'argument', /size is needed/);
  expectRefused(() => sw.normal(0, sw.tensor([1, -2])), 'argument', /one is -2/);
  expectRefused(() => sw.normal(sw.zeros(2), sw.ones(3)), 'shape');
  expectRefused(() => sw.normal(sw.zeros(2), sw.ones(2), { out: sw.empty(2).long() }), 'dtype');
  expectRefused(() => sw.empty(2).normal_(0, NaN), 'argument');
  expectRefused(() => sw.empty(2).uniform_(2, 1), 'argument');
  expectRefused(() => sw.empty(2).half().uniform_(0, 1e5), 'argument');
  expectRefused(() => sw.empty(1).expand(2).uniform_());
  expectRefused(() => sw.empty(2).exponential_(0), 'argument');
  expectRefused(() => sw.empty(2).bernoulli_(1.5), 'argument');
  for (const bad of [-0.5, 1.5, NaN]) expectRefused(() => sw.tensor([0.5, bad]).bernoulli(), 'argument');
  expectRefused(() => sw.rand(2, { generator: 42 }), 'argument', 'rand: generator must be a Generator, not 42');
  expectRefused(() => sw.setRngState(sw.zeros(5056).byte()), 'argument', /damaged/);
  expectRefused(() => sw.setRngState(sw.zeros(16).byte()), 'shape');
  expect(sw.rand(4).tolist()).toEqual(expected);
});

describe('Generator', () => {
  const DRAWS = {
    rand: (keywords) => sw.rand(5, keywords),
    randn: (keywords) => sw.randn(5, keywords),
    randint: (keywords) => sw.randint(99, [5], keywords),
    randperm: (keywords) => sw.randperm(9, keywords),
    randLike: (keywords) => sw.randLike(ramp(), keywords),
    randnLike: (keywords) => sw.randnLike(ramp(), keywords),
    randintLike: (keywords) => sw.randintLike(ramp(), 99, keywords),
    normal: (keywords) => sw.normal(ramp(), 1, keywords),
    bernoulli: (keywords) => ramp().div(3000).bernoulli(keywords),
    multinomial: (keywords) => ramp().multinomial(2, keywords),
    normal_: (keywords) => sw.empty(5).normal_(keywords),
    uniform_: (keywords) => sw.empty(5).uniform_(keywords),
    exponential_: (keywords) => sw.empty(5).exponential_(keywords),
    bernoulli_: (keywords) => sw.empty(50).bernoulli_(keywords),
  };

  test.each(Object.keys(DRAWS))('%s keeps each stream apart, across scopes', (name) => {
    const draw = (generator) => sw.scope(() => DRAWS[name]({ generator }).tolist());
    sw.manualSeed(3);
    const expected = [draw(), draw()];
    expect(expected[0]).not.toEqual(expected[1]);
    const generators = sw.scope(() => [seeded(3), seeded(3), sw.manualSeed(3)]);
    for (const values of expected) expect(generators.map(draw)).toEqual([values, values, values]);
  });

  test("starts from PyTorch's default seed", () => {
    const generator = new sw.Generator();
    expect(generator.initialSeed()).toBe(67280421310721);
    expect(sw.randint(1000, [3], { generator }).tolist()).toEqual([710, 284, 837]);
    expectRefused(() => new sw.Generator(42), 'argument', /manualSeed/);
  });

  test('remembers all 64 bits of its seed', () => {
    expect(seeded(-2).initialSeed()).toBe(2n ** 64n - 2n);
    const seed = sw.seed();
    expect(sw.initialSeed()).toBe(seed);
    expect(sw.rand(3).tolist()).toEqual(sw.rand(3, { generator: seeded(seed) }).tolist());
    expect(sw.seed()).not.toBe(seed);
  });

  test("has PyTorch's bytes as its state", () => {
    const generator = seeded(7);
    const digest = () => createHash('sha256').update(generator.getState().toBytes()).digest('hex');
    expect(digest()).toBe('daf9268b18e87b0267a6ad240c6093eb98fe6f03872986bd31a497ba5ea2371a');
    sw.rand(700, { generator });
    expect(digest()).toBe('2a282347f58425ac15ab04401ae76159f7f862b1711dafa25eeb69ed78a1ee9a');
  });

  test('resumes from a state, with the normal number that was left over', () => {
    sw.manualSeed(1);
    sw.randn(3);
    const state = sw.getRngState();
    const expected = sw.randn(3).tolist();
    expect(sw.randn(3, { generator: new sw.Generator().setState(state) }).tolist()).toEqual(expected);
    sw.setRngState(state);
    expect(sw.randn(3).tolist()).toEqual(expected);
  });

  test('has a tag, so that Vue leaves it unwrapped as it does a tensor', () => {
    expect(Object.prototype.toString.call(new sw.Generator())).toBe('[object Generator]');
  });

  test('holds no tensor memory', () => {
    const before = sw.memory().bytes;
    for (let i = 0; i < 100; i++) seeded(i).initialSeed();
    expect(sw.memory().bytes).toBe(before);
  });
});
