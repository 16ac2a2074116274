// Chains that a scope defers must show nothing but their speed. tests/fuzz/chains.mjs runs the random programs at length.
const assert = require('node:assert/strict');
const sw = require('stridewise');
const audio = require('stridewise/audio');
const vision = require('stridewise/vision');
const { RUNS, SEED } = require('../support/arbitraries');
const { compareChains } = require('../support/chains');
const { assertRefused, withoutLeaks } = require('../support/compare');
const { countLoops, refusingLoops } = require('../support/compiler');
const { digestOf } = require('../support/digest');
const { allocatedBytes, isAnythingDeferred, setFusionThreshold } = require('../support/internals');

const COUNT = 50_000;
const MEGABYTE = 2 ** 20;

const ramp = () => sw.arange(COUNT, { dtype: 'float32' });

function assertEach(tensor, expected) {
  const values = tensor.toTypedArray();
  assert.deepEqual(
    values,
    values.map((_, i) => expected(i)),
  );
}

function deferred(tensor) {
  assert.ok(isAnythingDeferred(), 'it was computed at once');
  return tensor;
}

function withThreshold(elements, body) {
  const former = setFusionThreshold(elements);
  try {
    return sw.scope(body);
  } finally {
    setFusionThreshold(former);
  }
}

function assertFusesExactly(chain, label = '') {
  const [fused, eager] = [0, 2 ** 32 - 1].map((elements) => withThreshold(elements, () => digestOf(chain())));
  assert.equal(fused, eager, `${chain} ${label}`);
}

function noise(shape, dtype = 'float32') {
  const generator = new sw.Generator().manualSeed(SEED + shape.reduce((a, b) => 3 * a + b));
  return sw.randn(shape, { generator }).mul(40).to(dtype);
}

describe('random programs give the same bits, strides and errors as eagerly', () => {
  afterAll(() => sw.setNumThreads(1));

  test.each([
    ['small', false, 400, 1],
    ['large', true, 25, 1],
    ['large, on threads', true, 25, 3],
  ])('%s', async (_, isLarge, programs, threads) => {
    await sw.setNumThreads(threads);
    const before = allocatedBytes();
    let [deferredSteps, loops] = [0, 0];
    for (let i = 0; i < programs * RUNS; i++) {
      const outcome = compareChains(100_000 * SEED + threads * programs + i, isLarge);
      assert.equal(outcome.difference, undefined, outcome.difference);
      deferredSteps += outcome.deferredSteps;
      loops += outcome.loops;
    }
    assert.ok(deferredSteps > programs && loops > programs);
    assert.equal(allocatedBytes(), before);
  });
});

describe.each([1, 3])('a reduction that is fed by a chain gives the same bits, on %i threads', (threads) => {
  beforeAll(() => sw.setNumThreads(threads));
  afterAll(() => sw.setNumThreads(1));

  const CHAINS = [(x, y) => x.sub(y).square(), (x, y) => x.mul(y).add(1).half(), (x, y) => x.add(y).gt(2).get('1:')];
  const reductionsOf = (chain, dim) => ['sum', 'amax', 'any', 'countNonzero'].map((name) => chain()[name]({ dim }));

  test.each([
    [[300_001], [1]],
    [[700, 301], [301]],
    [
      [23, 9001],
      [23, 1],
    ],
    [
      [211, 223, 3],
      [211, 223, 1],
    ],
    [
      [5, 40, 700],
      [5, 1, 700],
    ],
  ])('%j with %j', (shape, otherShape) => {
    const [x, y] = [shape, otherShape].map((size) => noise(size).div(40));
    for (const chain of CHAINS) {
      for (const dim of [...shape.keys(), [...shape.keys()]])
        assertFusesExactly(() => reductionsOf(() => chain(x, y), dim), `${chain} over ${dim}`);
    }
  });

  test('for lines of every length around those of a step and a block', () => {
    for (const length of [2, 3, 4, 5, 8, 9, 15, 16, 17, 19, 20, 31, 32, 47, 255, 256, 257, 272, 511, 530, 4096, 4100]) {
      const [x, row] = [noise([150, length]), noise([length])];
      assertFusesExactly(() => [x.sub(row).square().sum(1), x.mul(x.get(':', ':1')).mean(1), x.abs().sum(1)], length);
    }
  });

  test('for a few planes, and for lines of several dims', () => {
    for (const shape of [
      [3, 40, 50],
      [2, 8, 17],
      [40, 4, 15],
      [50, 2, 2],
      [20, 16, 16],
    ]) {
      const [x, bytes] = [noise(shape), noise(shape.slice(1), 'uint8')];
      for (const dim of [0, 1, [1, 2], [0, 1], [0, 2]])
        assertFusesExactly(() => [x.mul(bytes).sum(dim), x.mul(0).mean(dim, true)], `${shape} over ${dim}`);
    }
  });

  test('and so does a product with a vector', () => {
    for (const [rows, terms] of [
      [1003, 129],
      [19001, 5],
      [70, 5000],
    ]) {
      for (const dtype of ['float32', 'float64', 'float16', 'int32']) {
        const [table, vector] = [noise([rows, terms], 'int8'), noise([terms]).div(40).to(dtype)];
        assertFusesExactly(
          () => [table.to(dtype).matmul(vector), vector.matmul(table.to(dtype).T)],
          `${dtype} ${rows}`,
        );
      }
    }
  });

  test('and so does a join', () => {
    const [x, y, image] = [noise([301, 203]), noise([301, 203], 'uint8'), noise([301, 203, 4])];
    for (const dim of [0, 1, 2]) assertFusesExactly(() => sw.stack([x.mul(2).add(y), y.gt(9), x, x.exp()], dim), dim);
    assertFusesExactly(() => sw.cat([image.get('...', ':3').mul(2), image.get('...', '3:')], -1));
    assertFusesExactly(() => sw.stack(Array(3).fill(x.abs().byte()), -1));
  });
});

describe('emitted loops', () => {
  const DTYPES = 'bool uint8 int8 int16 uint16 int32 uint32 int64 float16 bfloat16 float32 float64'.split(' ');
  const EDGES = [
    0,
    -0,
    NaN,
    Infinity,
    -Infinity,
    65504,
    65520,
    2 ** -24,
    -(2 ** -25),
    255.5,
    -129,
    3e9,
    2 ** 115,
    1e-40,
  ];

  test.each(DTYPES)('convert %s to and through every dtype as copies do', (from) => {
    const values = sw.cat([sw.tensor(EDGES, { dtype: 'float64' }), noise([55], 'float64').pow(3)]).to(from);
    const wanted = noise([69]).gt(-30);
    for (const to of DTYPES) {
      assertFusesExactly(() => [values.to(to).double().neg(), sw.where(wanted, values, values.flip([0])).to(to)], to);
    }
  });

  test('round to float16 between two ops as storing does', () => {
    const halves = sw.arange(-32768, 32768).short().view('float16');
    for (const factor of [1, 1.0005, 0.5, 3, 2 ** -9, 1e30])
      assertFusesExactly(() => halves.mul(factor).float().neg(), factor);
  });

  test.each([2, 3, 4, 5, 8, 9])('take %i channels however they lie', (channels) => {
    for (const dtype of ['uint8', 'float16', 'float32', 'float64']) {
      const [pixels, planes] = [noise([53, channels + 1], dtype), noise([channels, 53], dtype)];
      const [colours, alpha, gains] = [pixels.get(':', ':-1'), pixels.get(':', '-1:'), noise([channels], dtype)];
      assertFusesExactly(() => colours.mul(alpha).add(colours.get('::-1', '::-1').mul(gains)), dtype);
      assertFusesExactly(() => planes.T.mul(gains).add(alpha).byte().contiguous(), dtype);
      assertFusesExactly(() => colours.T.float().sub(gains.unsqueeze(1)).contiguous(), dtype);
      assertFusesExactly(() => colours.clone().add_(planes.T.mul(alpha)), dtype);
    }
  });

  test.each(['bool', 'uint8', 'int64', 'float16', 'float64'])('take a %s mask with one value for each row', (dtype) => {
    const hidden = noise([3, 37, 83]);
    const mask = noise([3, 37, 1]).gt(0).to(dtype);
    assertFusesExactly(() => [hidden.mul(mask), hidden.mul(mask).add(mask).square().sum(-1)], dtype);
  });

  test('are not compiled again for other sizes and constants', () => {
    const run = (i) => {
      const [x, row] = [sw.ones([40 + i, 50 + 3 * i]), sw.ones([50 + 3 * i])];
      return withThreshold(0, () => x.mul(i).trunc().add(5).sub(row).clamp(-i, 99).rsqrt());
    };
    assert.equal(
      countLoops(() => run(1)),
      1,
    );
    assert.equal(
      countLoops(() => Array.from({ length: 30 }, (_, i) => run(i))),
      0,
    );
  });

  test('are compiled for a small chain only once it has run often', () => {
    const x = sw.ones([5000]);
    const run = () => sw.scope(() => x.ceil().neg().floor().sign().sqrt()).dispose();
    assert.equal(countLoops(run), 0);
    assert.equal(
      countLoops(() => Array.from({ length: 500 }, run)),
      1,
    );
  });

  test('make way for new ones once the cache is full', () => {
    const x = noise([40]);
    const chain = (bits) => [...Array(9).keys()].reduce((y, i) => (bits & (1 << i) ? y.add(x) : y.mul(x)), x.round());
    const loops = countLoops(() => {
      for (let bits = 0; bits < 400; bits++) assertFusesExactly(() => chain(bits), bits);
    });
    assert.ok(loops > 390);
  });

  test('are not missed where the host refuses them', () => {
    const x = noise([300, 301]);
    refusingLoops(() => assertFusesExactly(() => [x.mul(3).ceil().sub(x.get(0)).half(), x.floor().neg().sum(1)]));
  });

  test.each(['uint8', 'float32'])('run through the library functions that are chains, on %s', (dtype) => {
    const image = () =>
      noise([2, 3, 30, 41])
        .abs()
        .div(dtype === 'uint8' ? 0.5 : 130)
        .to(dtype);
    for (const name of ['adjustBrightness', 'adjustContrast', 'adjustSaturation', 'adjustGamma'])
      assertFusesExactly(() => vision[name](image(), 1.3), name);
    assertFusesExactly(() => sw.pairwiseDistance(image().float(), noise([41])));
    assertFusesExactly(() => audio.amplitudeToDB(image().float(), 10, 1e-10, 0, 20).add(4));
  });

  test('take in the small tensors that a library function makes', () => {
    const image = noise([3, 50, 60], 'uint8');
    const normalized = () => vision.normalize(image.div(255), [0.4, 0.5, 0.6], [0.2, 0.3, 0.1]);
    assertFusesExactly(() => Array.from({ length: 40 }, normalized));
    assert.equal(
      countLoops(() => withThreshold(0, () => normalized().ceil().neg())),
      1,
    );
  });
});

test('only large results in a scope are deferred, and what leaves it is computed', () => {
  const x = ramp();
  x.add(1);
  assert.ok(!isAnythingDeferred());
  const y = sw.scope(() => {
    sw.ones(100).add(1);
    assert.ok(!isAnythingDeferred());
    return deferred(x.add(1).mul(2));
  });
  assert.ok(!isAnythingDeferred());
  assertEach(y, (i) => 2 * i + 2);
});

test.each([
  ['an op in place', (x) => x.sigmoid_()],
  ['a fused op in place', (x) => x.add_(x.mul(3))],
  ['out', (x) => sw.cumsum(ramp(), 0, { out: x })],
  ['a write to a view', (x) => x.get('::2').fill_(0)],
  ['a write by index', (x) => x.set([[3, 5]], 0)],
  ['a write to one element', (x) => x.set([7], -1)],
  ['a loan', (x) => x.withData((view) => view.fill(0))],
  ['a dispose', (x) => (x.dispose(), sw.zeros(COUNT))],
])('%s of an input does not change a deferred result', (_, change) => {
  withoutLeaks(() => {
    const x = ramp();
    const y = deferred(x.mul(2).add(1));
    change(x);
    assertEach(y, (i) => 2 * i + 1);
  });
});

test('dividing bytes by any number gives the bits of a division', () => {
  const bytes = sw.arange(COUNT).byte();
  for (const divisor of [255, -255, 127.5, 3, 7, 0.1, 256, 2 ** 127, 2 ** -126, 1e-40, 3e38, 0, Infinity])
    assertEach(bytes.div(divisor), (i) => (i % 256) / Math.fround(divisor));
});

test('a write through a loan comes after the ops before it', () => {
  const x = ramp();
  const y = sw.scope(() =>
    x.withData((view) => {
      const doubled = x.mul(2);
      view.fill(0);
      return doubled;
    }),
  );
  assertEach(y, (i) => 2 * i);
});

test('single elements of a deferred tensor can be read and written', () => {
  sw.scope(() => {
    const y = deferred(ramp().add(1));
    assert.equal(y.get(9).item(), 10);
    const z = deferred(y.mul(2));
    z.set([4], -1);
    assertEach(z, (i) => (i === 4 ? -1 : 2 * i + 2));
  });
});

test('errors that depend on values come from the call that causes them', () => {
  sw.scope(() => {
    const bytes = () => deferred(ramp().clamp(0, 255).byte());
    const top = bytes();
    assertRefused(() => top.add(1), 'dtype', /ambiguous/);
    const divisor = bytes();
    assertRefused(() => top.floorDivide(divisor), 'argument', /division by zero/);
  });
});

test('a scope that throws leaves a kept tensor computed, and frees the rest', () => {
  const x = ramp();
  const before = allocatedBytes();
  let kept;
  const fail = () => {
    kept = sw.keep(deferred(x.clone().add(1).mul(2)));
    throw new Error('stop');
  };
  assert.throws(() => sw.scope(fail), /stop/);
  assertEach(kept, (i) => 2 * i + 2);
  kept.dispose();
  assert.equal(allocatedBytes(), before);
});

test('another task may write to the input of an async scope that is waiting', async () => {
  const x = ramp();
  const result = sw.scope(async (wait) => {
    await wait(0);
    const y = deferred(x.mul(2));
    await wait(new Promise((resolve) => setTimeout(() => resolve(x.fill_(1)))));
    return deferred(y.add(x));
  });
  assertEach(await result, (i) => 2 * i + 1);
});

test('parking an input, or a deferred result, changes nothing', () => {
  const x = ramp();
  sw.scope(() => {
    const y = deferred(x.add(1));
    const peak = sw.memory().bytes + 900 * MEGABYTE;
    const idle = Array.from({ length: 90 }, () => sw.empty([10 * MEGABYTE], { dtype: 'uint8' }));
    assert.ok(sw.memory().bytes < peak && idle.length > 0, 'nothing was parked');
    assertEach(y, (i) => i + 1);
  });
});

test('disposed inputs do not pile up behind deferred results', () => {
  const before = allocatedBytes();
  sw.scope(() => {
    const results = Array.from({ length: 30 }, (_, i) => {
      const frame = sw.full([2 * MEGABYTE], i, { dtype: 'float32' });
      const part = frame.get(`:${COUNT}`);
      const corner = deferred(part.add(1));
      frame.dispose();
      part.dispose();
      return corner;
    });
    assert.ok(allocatedBytes() - before < 100 * MEGABYTE);
    results.forEach((corner, i) => assertEach(corner, () => i + 1));
  });
});

test.each([
  ['keeps its temporaries', (x) => x.add(1)],
  ['disposes them', (x) => [x.add(1), x.dispose()][0]],
  ['works in place', (x) => x.add_(1)],
  ['uses each twice', (x) => x.add(x).div(2).add(1)],
])('a chain of 100,000 steps that %s ends', (_, step) => {
  withoutLeaks(() =>
    withThreshold(0, () => {
      let x = sw.arange(40).float();
      for (let i = 0; i < 100_000; i++) x = step(x);
      assertEach(x, (i) => i + 100_000);
    }),
  );
});
