const assert = require('node:assert/strict');
const fc = require('fast-check');
const sw = require('stridewise');
const {
  build,
  DTYPES,
  dtypes,
  FLOATS,
  forAll,
  INTEGERS,
  randomFrom,
  shapes,
  tensors,
} = require('../../support/arbitraries');
const { assertRefused, assertSame, withoutLeaks } = require('../../support/compare');
const { convert, forEachIndex, isFloat, Reference } = require('../../support/reference');

const { abs, exp, floor, fround, log, max, sqrt } = Math;
const { isNaN } = Number;

/** Shapes whose lines take several tiles, and whose bundles are full, in each direction. */
const LARGE = [
  [70000],
  [3, 4097],
  [4097, 3],
  [300, 130],
  [17, 1025],
  [5, 300, 7],
  [2, 600, 2, 9],
  [1100, 4, 3],
  [40, 2, 30, 2],
];
const anyShape = fc.oneof(
  { weight: 5, arbitrary: shapes({ minRank: 1, minSize: 1, maxElements: 5000 }) },
  { weight: 1, arbitrary: fc.constantFrom(...LARGE) },
);

/** A tensor's recipe with some of its dims, or with exactly one. */
const withDims = (options, most) =>
  tensors({ shape: anyShape, ...options }).chain((recipe) =>
    fc.tuple(
      fc.constant(recipe),
      fc.subarray([...recipe.shape.keys()], { minLength: 1, maxLength: most ?? recipe.shape.length }),
    ),
  );

/** Checks `property(tensor, dims, expected)`, where `expected` makes references from a function of one line. */
function forAllLines(options, most, property, runs = 60) {
  const check = ([recipe, dims]) => {
    const { tensor, reference } = build(recipe);
    const kept = recipe.shape.map((size, dim) => (dims.includes(dim) ? 1 : size));
    const frame = new Reference('int32', kept, []);
    const lines = [];
    const places = [];
    forEachIndex(recipe.shape, (index, position) => {
      const line = frame.positionOf(index);
      places.push([line, (lines[line] ??= []).push(reference.data[position]) - 1]);
    });
    const reduced = (dtype, reduce) => Reference.from(dtype, kept, (_, line) => reduce(lines[line]));
    const mapped = (dtype, map) => {
      const results = lines.map(map);
      return Reference.from(dtype, recipe.shape, (_, i) => results[places[i][0]][places[i][1]]);
    };
    property(tensor, dims, { reduced, mapped });
  };
  forAll([withDims(options, most)], check, runs);
}

const sum = (line, term = (x) => x) => line.reduce((total, x) => total + term(x), 0);
const largest = (line) => line.reduce((a, b) => max(a, b));
const logSumExp = (line, peak = largest(line)) => peak + log(sum(line, (x) => exp(x - peak)));
const wrapped = (value) => BigInt.asIntN(64, value);
const isNonzero = (x) => x !== 0 && x !== 0n;

/** The first NaN, or else the first element that none beats. */
function firstExtreme(line, beats) {
  let best = 0;
  for (let i = 1; i < line.length && !isNaN(line[best]); i++)
    if (isNaN(line[i]) || beats(line[i], line[best])) best = i;
  return best;
}

function running(line, total, step) {
  return line.map((x) => (total = step(total, x)));
}

describe('on any layout and dims', () => {
  test('integer sums and products are exact, and wrap', () => {
    forAllLines({ dtype: dtypes(['bool', 'uint8', ...INTEGERS]), range: 'bits' }, undefined, (x, dims, { reduced }) => {
      const total = (line) => line.reduce((a, b) => a + BigInt(b), 0n);
      assertSame(x.sum(dims, true), reduced('int64', total));
      if (dims.length > 1) return;
      const product = (line) => line.reduce((a, b) => wrapped(a * BigInt(b)), 1n);
      assertSame(x.prod(dims[0], true), reduced('int64', product));
    });
  });

  test('float sums, means, variances and norms', () => {
    forAllLines({ dtype: dtypes(FLOATS), range: [-0.25, 0.75] }, undefined, (x, dims, { reduced }) => {
      const check = (actual, reduce) => assertSame(actual, reduced(x.dtype, reduce), 2);
      const mean = (line) => sum(line) / line.length;
      const variance = (line, center = mean(line)) => sum(line, (v) => (v - center) ** 2) / (line.length - 1);
      check(x.sum(dims, true), (line) => sum(line));
      check(x.mean(dims, true), mean);
      check(x.var(dims, true, true), (line) => variance(line));
      check(x.norm(1, dims, true), (line) => sum(line, abs));
      check(x.norm(2, dims, true), (line) => sqrt(sum(line, (v) => v * v)));
      check(x.norm(3, dims, true), (line) => sum(line, (v) => abs(v) ** 3) ** (1 / 3));
      check(x.norm(Infinity, dims, true), (line) => largest(line.map(abs)));
      check(x.logsumexp(dims, true), (line) => logSumExp(line));
    });
  });

  test('float products', () => {
    forAllLines(
      { dtype: dtypes(FLOATS), range: [0.999, 1.001] },
      1,
      (x, [dim], { reduced, mapped }) => {
        const products = (line) => running(line, 1, (a, b) => a * b);
        const whole = reduced(x.dtype, (line) => products(line).at(-1));
        assertSame(x.prod(dim, true), whole, 200);
        assertSame(x.cumprod(dim), mapped(x.dtype, products), 2);
      },
      30,
    );
  });

  test.each([['bits'], [[1, 4]], [[-120, 120]]])('extremes of values in %j, with the first index', (range) => {
    forAllLines({ dtype: dtypes(DTYPES), range }, undefined, (x, dims, { reduced }) => {
      for (const [name, beats] of Object.entries({ max: (a, b) => a > b, min: (a, b) => a < b })) {
        const values = reduced(x.dtype, (line) => line[firstExtreme(line, beats)]);
        const indices = reduced('int64', (line) => BigInt(firstExtreme(line, beats)));
        // The tolerance only lets 0 stand for -0.
        assertSame(x[`a${name}`](dims, true), values, 1e-300);
        if (dims.length === x.ndim && x.dtype !== 'bool') assertSame(x[`arg${name}`](null, true), indices);
        if (dims.length > 1) continue;
        const pair = x[name](dims[0], true);
        assertSame(pair.values, values, 1e-300);
        assertSame(pair.indices, indices);
      }
    });
  });

  test.each([[[0, 0]], [[0, 1]], [[0, 250]]])('any, all and countNonzero of values in %j', (range) => {
    forAllLines(
      { dtype: dtypes(), range },
      undefined,
      (x, dims, { reduced }) => {
        const dtype = x.dtype === 'uint8' ? 'uint8' : 'bool';
        const counts = reduced('int64', (line) => BigInt(line.filter(isNonzero).length));
        assertSame(
          x.any(dims, true),
          reduced(dtype, (line) => line.some(isNonzero)),
        );
        assertSame(
          x.all(dims, true),
          reduced(dtype, (line) => line.every(isNonzero)),
        );
        assertSame(x.countNonzero(dims).reshape(counts.shape), counts);
      },
      30,
    );
  });

  test('cumsum, also in place', () => {
    forAllLines({ dtype: dtypes(DTYPES), range: [-1, 1], writable: true }, 1, (x, [dim], { mapped }) => {
      const sums = (line) =>
        isFloat(x.dtype) ? running(line, 0, (a, b) => a + b) : running(line, 0n, (a, b) => a + BigInt(b));
      const expected = mapped(isFloat(x.dtype) ? x.dtype : 'int64', sums);
      assertSame(x.cumsum(dim), expected, 20);
      if (x.dtype !== 'bool') assertSame(x.cumsum_(dim), expected.to(x.dtype), 20);
    });
  });

  test('softmax and logSoftmax', () => {
    forAllLines({ dtype: dtypes(FLOATS), range: [-20, 20] }, 1, (x, [dim], { mapped }) => {
      const logs = (line) => {
        const total = logSumExp(line);
        return line.map((v) => v - total);
      };
      assertSame(x.logSoftmax(dim), mapped(x.dtype, logs), 1);
      assertSame(
        x.softmax(dim),
        mapped(x.dtype, (line) => logs(line).map(exp)),
        1,
      );
    });
  });

  test('normalize and cosineSimilarity', () => {
    forAllLines({ dtype: dtypes(FLOATS), range: [0.5, 2] }, undefined, (x, dims, { mapped, reduced }) => {
      const length = (line) => sqrt(sum(line, (v) => v * v));
      const divided = (line, divisor = length(line)) => line.map((v) => v / divisor);
      assertSame(
        sw.normalize(x, 2, dims),
        mapped(x.dtype, (line) => divided(line)),
        1,
      );
      if (dims.length > 1) return;
      const cosine = (line) =>
        sum(line, (v) => v * convert(v * v, 'float64', x.dtype)) / length(line) / length(line.map((v) => v * v));
      assertSame(sw.cosineSimilarity(x, x.mul(x), dims[0]).unsqueeze(dims[0]), reduced(x.dtype, cosine), 2);
    });
  });
});

test('one element decides any, all and argmax, wherever it lies', () => {
  for (const position of [0, 15, 16, 4095, 4096, 65535, 65536, 299999]) {
    withoutLeaks(() => {
      const x = sw.zeros([300000], { dtype: 'uint8' });
      x.set([position], 200);
      const found = [x.any(0), x.eq(0).all(0), x.float().argmax(), x.view(500, 600).t().argmax()].map((t) =>
        Number(t.item()),
      );
      assert.deepEqual(found, [1, 0, position, (position % 600) * 500 + floor(position / 600)]);
    });
  }
});

test('bytes of a bool other than 1 count as true', () => {
  withoutLeaks(() => {
    const x = sw.fromBytes(Uint8Array.of(0, 2, 255, 1), { dtype: 'bool' });
    assert.deepEqual(
      [x.sum(), x.countNonzero(), x.max(0).indices].map((t) => t.item()),
      [3, 3, 1],
    );
    assert.deepEqual(x.cumsum(0).tolist(), [0, 1, 2, 3]);
    assert.deepEqual([...x.any(0).toBytes(), ...x.amax().toBytes()], [1, 1]);
  });
});

test('sums of the largest byte overflow no lane', () => {
  withoutLeaks(() => {
    const x = sw.full([4100, 20], 255, { dtype: 'uint8' });
    assert.equal(x.sum().item(), 255 * 82000);
    assertSame(x.sum(0), sw.full([20], 255 * 4100, { dtype: 'int64' }));
  });
});

test('sums take every float16 at its value, infinities and NaN included', () => {
  withoutLeaks(() => {
    const all = sw.arange(65536).short().view('float16');
    for (const other of [sw.zeros([65536], { dtype: 'float16' }), all.flip(0), all.roll(32768)]) {
      const expected = all.float().add(other).add(0);
      const x = sw.pad(sw.stack([all, other]), [0, 0, 0, 31]);
      assertSame(x.sum(0, { dtype: 'float32' }), expected);
      assertSame(x.t().contiguous().sum(1, { dtype: 'float32' }), expected);
    }
  });
});

test('every row of an input too large for the cache is taken once', () => {
  sw.scope(() => {
    const x = sw.randint(-9, 9, [11003, 387]).float();
    const turned = x.T.contiguous();
    for (const op of ['sum', 'amax']) assertSame(x[op](0), turned[op](1));
    assertSame(x.var(0), turned.var(1), 1);
    assertSame(x.logSoftmax(0), turned.logSoftmax(1).T, 1);
  });
});

test('long sums do not drift', () => {
  withoutLeaks(() => {
    const count = 3 << 20;
    const x = sw.full([count], 0.1);
    const error = (total, terms) => abs(total.flatten().get(0).item() / (fround(0.1) * terms) - 1);
    assert.ok(error(x.sum(), count) < 5e-7);
    assert.ok(error(x.cumsum(0).get(-1), count) < 1e-7);
    for (const width of [3, 80, 2048]) {
      const rows = floor(count / width);
      assert.ok(
        error(
          x
            .narrow(0, 0, rows * width)
            .view(rows, width)
            .sum(0),
          rows,
        ) < 5e-7,
        `width ${width}`,
      );
    }
    assert.equal(x.var().item(), 0);
    for (const dtype of ['float16', 'bfloat16']) assert.equal(sw.ones([32768], { dtype }).sum().item(), 32768);
  });
});

test('the exponential in softmax keeps its stated error over its whole range', () => {
  withoutLeaks(() => {
    const distances = new Float32Array(200000).map((_, i) => -90 * (i / 200000) ** 2);
    const x = sw.tensor(distances);
    // Beside e^0, which is exact, the ratio of the two results is the exponential, rounded once more.
    const [ones, powers] = [...sw.stack([sw.zeros(x.shape), x]).softmax(0)].map((row) => row.toTypedArray());
    distances.forEach((d, i) => {
      const error = abs(powers[i] / ones[i] - exp(d));
      const ulp = 2 ** (floor(d / log(2)) - 23);
      assert.ok(error <= (d < -87 ? exp(d) : (3.5 - 1.3 * d) * ulp), `e^${d} is off by ${error / ulp} ULP`);
    });
  });
});

test('variances of very large and very small float32 values', () => {
  withoutLeaks(() => {
    for (const scale of [1e30, 1e-30]) {
      const deviations = sw
        .tensor([
          [1, 3],
          [scale, 3 * scale],
        ])
        .std(1, false)
        .tolist();
      assert.equal(deviations[0], 1);
      assert.ok(abs(deviations[1] / scale - 1) < 1e-6);
    }
  });
});

test('a broadcast view too large to visit is refused at once', () => {
  withoutLeaks(() => {
    const huge = sw.ones([1, 1]).expand(2 ** 20, 2 ** 20);
    for (const op of ['sum', 'argmax', 'any', 'var', 'norm']) assertRefused(() => huge[op](), 'memory');
  });
});

test('results have the same bits at any thread count', async () => {
  const random = randomFrom(1);
  const data = sw.tensor(new Float32Array(1200000).map(() => floor(4000 * random()) / 1000 - 2));
  const compute = () =>
    sw.scope(() =>
      [data, data.view(-1, 3), data.view(600, -1), data.half().view(2, -1)].flatMap((x) =>
        [0, -1].flatMap((dim) =>
          [
            x.sum(dim),
            x.var(dim),
            x.argmax(dim),
            x.softmax(dim),
            x.cumsum(dim),
            sw.normalize(x, 2, dim),
            x.gt(1.99).any(dim),
          ].map((result) => result.toBytes()),
        ),
      ),
    );
  const threads = sw.getNumThreads();
  try {
    await sw.setNumThreads(1);
    const alone = compute();
    await sw.setNumThreads(3);
    compute().forEach((bytes, i) => assert.equal(Buffer.compare(bytes, alone[i]), 0, `result ${i} differs`));
  } finally {
    data.dispose();
    await sw.setNumThreads(threads);
  }
});
