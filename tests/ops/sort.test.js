const assert = require('node:assert/strict');
const fc = require('fast-check');
const sw = require('stridewise');
const { build, DTYPES, dtypes, forAll, randomFrom, shapes, tensors } = require('../support/arbitraries');
const { assertRefused, assertSame } = require('../support/compare');
const { Reference } = require('../support/reference');

const { floor, min } = Math;
const { isNaN } = Number;
const NUMBERS = DTYPES.slice(1);

const compare = (a, b) => (a < b ? -1 : a > b ? 1 : isNaN(a) - isNaN(b));

/** The stable order of an array. */
const orderOf = (values, descending) =>
  Array.from(values, (_, i) => i).sort((i, j) => (descending ? -1 : 1) * compare(values[i], values[j]));

/** The values and indices of the `count` elements that `pick` takes from each line along `dim`. */
function pickAlong({ dtype, shape, data }, dim, count, pick) {
  const inner = shape.slice(dim + 1).reduce((a, b) => a * b, 1);
  const picked = [];
  const startOf = (position) => floor(position / (inner * count)) * inner * shape[dim] + (position % inner);
  const indexAt = (index, position) => {
    const start = startOf(position);
    picked[start] ??= pick(Array.from({ length: shape[dim] }, (_, i) => data[start + i * inner]));
    return picked[start][index[dim]];
  };
  const sizes = shape.with(dim, count);
  return [
    Reference.from(dtype, sizes, (index, position) => data[startOf(position) + indexAt(index, position) * inner]),
    Reference.from('int64', sizes, (index, position) => BigInt(indexAt(index, position))),
  ];
}

function assertAllSame(actual, expected) {
  assert.equal(actual.length, expected.length);
  expected.forEach((part, i) => assertSame(actual[i], part));
}

const int64 = (shape, values) => Reference.from('int64', shape, (_, i) => BigInt(values[i]));

/** Tensors with many ties, with few, and with any bits. */
const inputs = (options) =>
  fc
    .constantFrom([0, 3], [-100, 100], 'bits')
    .chain((range) => tensors({ shape: shapes({ minRank: 1, minSize: 1, maxElements: 9000 }), range, ...options }));

describe('on any layout and dtype', () => {
  test('sort and argsort are stable, with NaN largest', () => {
    forAll([inputs(), fc.nat(), fc.boolean()], (recipe, anyDim, descending) => {
      const { tensor, reference } = build(recipe);
      const dim = anyDim % tensor.ndim;
      const expected = pickAlong(reference, dim, tensor.size(dim), (line) => orderOf(line, descending));
      assertAllSame(tensor.sort(dim, descending), expected);
      assertSame(tensor.argsort(dim, descending), expected[1]);
    });
  });

  test('topk is the start of the sort', () => {
    const counts = fc.oneof(fc.nat(9), fc.nat(300));
    forAll([inputs({ dtype: dtypes(NUMBERS) }), counts, fc.boolean()], (recipe, anyCount, largest) => {
      const { tensor, reference } = build(recipe);
      const dim = recipe.shape.indexOf(Math.max(...recipe.shape));
      const k = min(anyCount, tensor.size(dim));
      const expected = pickAlong(reference, dim, k, (line) => orderOf(line, largest));
      assertAllSame(tensor.topk(k, dim, largest), expected);
    });
  });

  test('median is the lower middle, or the first NaN', () => {
    const middleOf = (line) => [line.some(isNaN) ? line.findIndex(isNaN) : orderOf(line)[(line.length - 1) >> 1]];
    forAll([inputs({ dtype: dtypes(NUMBERS) }), fc.nat()], (recipe, anyDim) => {
      const { tensor, reference } = build(recipe);
      const dim = anyDim % tensor.ndim;
      assertAllSame(tensor.median(dim, true), pickAlong(reference, dim, 1, middleOf));
    });
  });

  test('kthvalue, nanmedian and mode each take one place of the sort', () => {
    forAll([inputs({ dtype: dtypes(NUMBERS) }), fc.nat(), fc.nat()], (recipe, anyDim, anyRank) => {
      const { tensor, reference } = build(recipe);
      const dim = anyDim % tensor.ndim;
      const rank = anyRank % tensor.size(dim);
      const expected = (pick) => pickAlong(reference, dim, 1, (line) => [pick(orderOf(line), line)]);
      const numbersOf = (order, line) => order.filter((i) => !isNaN(line[i]));
      const middle = (order, line) => order[Math.max(numbersOf(order, line).length - 1, 0) >> 1];
      const mostFrequent = (order, line) => {
        const counts = new Map();
        let [best, most] = [order[0], 0];
        for (const i of numbersOf(order, line)) {
          const count = counts.set(line[i], (counts.get(line[i]) ?? 0) + 1).get(line[i]);
          if (count > most) [best, most] = [i, count];
        }
        return best;
      };
      assertAllSame(
        tensor.kthvalue(rank + 1, dim, true),
        expected((order) => order[rank]),
      );
      assertAllSame(tensor.nanmedian(dim, true), expected(middle));
      assertAllSame(tensor.mode(dim, true), expected(mostFrequent));
    });
  });

  test('unique and uniqueConsecutive number the runs', () => {
    forAll([inputs(), fc.boolean()], (recipe, sorts) => {
      const { tensor, reference } = build(recipe);
      const { data, dtype, shape } = reference;
      const [values, inverse, counts] = [[], [], []];
      for (const i of sorts ? orderOf(data) : data.keys()) {
        if (values.at(-1) !== data[i]) counts[values.push(data[i]) - 1] = 0;
        counts[(inverse[i] = values.length - 1)]++;
      }
      const distinct = Reference.from(dtype, [values.length], ([i]) => values[i]);
      const all = sorts ? tensor.unique(true, true, true) : tensor.uniqueConsecutive(true, true);
      assertAllSame(all, [distinct, int64(shape, inverse), int64([counts.length], counts)]);
      assertSame(sorts ? tensor.unique() : tensor.uniqueConsecutive(), distinct);
      if (sorts) assertAllSame(tensor.unique({ returnCounts: true }), [distinct, all[2]]);
    });
  });

  test('unique along a dim sorts slices lexicographically', () => {
    const shape = fc.tuple(fc.integer({ min: 1, max: 200 }), fc.integer({ min: 1, max: 9 }));
    forAll([tensors({ dtype: dtypes(['int8', 'int64']), shape, range: [-1, 0] })], (recipe) => {
      const { tensor } = build(recipe);
      const rows = [...new Set(tensor.tolist().map(String))].sort().map((text) => text.split(',').map(Number));
      const [values, inverse] = tensor.t().unique({ dim: 1, returnInverse: true });
      assert.deepEqual(values.t().tolist(), rows);
      assertSame(values.t().get(inverse), tensor);
    });
  });

  test('searchsorted counts the elements below, and isin looks for an equal one', () => {
    const rows = fc.integer({ min: 1, max: 5 });
    const sizes = fc.tuple(dtypes(NUMBERS), rows, fc.nat(70), fc.nat(300));
    const pairs = sizes.chain(([dtype, height, ...widths]) =>
      fc.tuple(...widths.map((width) => tensors({ dtype, shape: [height, width] }))),
    );
    forAll([pairs, fc.boolean()], (recipes, right) => {
      const [sequence, values] = recipes.map(build);
      const [lines, { shape }] = [sequence.tensor.tolist(), values.reference];
      const below = (index) => {
        const value = values.reference.at(index);
        return BigInt(lines[index[0]].filter((item) => (right ? item <= value : item < value)).length);
      };
      const [sorted, sorter] = sequence.tensor.sort();
      const expected = Reference.from('int64', shape, below);
      assertSame(sw.searchsorted(sorted, values.tensor, { right }), expected);
      assertSame(sw.searchsorted(sequence.tensor, values.tensor, { right, sorter }), expected);
      const members = new Set(sequence.reference.data);
      assertSame(
        sw.isin(values.tensor, sequence.tensor, { invert: right }),
        Reference.from('bool', shape, (index) => members.has(values.reference.at(index)) !== right),
      );
    });
  });

  test('bincount counts and weighs', () => {
    const shape = shapes({ minRank: 1, maxRank: 1, minSize: 1 });
    forAll([tensors({ dtype: dtypes(['uint8', 'int16', 'int64']), shape, range: [0, 40] })], (recipe) => {
      const { tensor, reference } = build(recipe);
      const counts = new Array(50).fill(0);
      for (const bin of reference.data) counts[bin]++;
      assert.deepEqual(tensor.bincount(null, 50).tolist(), counts);
      assert.deepEqual(
        tensor.bincount(tensor, 50).tolist(),
        counts.map((count, bin) => count * bin),
      );
    });
  });
});

describe('long rows', () => {
  const LENGTH = 300_001;
  const random = randomFrom(1);
  const PATTERNS = {
    random: () => (random() - 0.5) * 2 ** 31,
    rising: (i) => i,
    falling: (i) => -i,
    constant: () => 7,
    periodic: (i) => i % 16,
    'close, with outliers': (i) => (i % 100_000 === 5 ? 2 ** 62 : floor(random() * 1000)),
  };

  beforeAll(() => sw.setNumThreads(3));
  afterAll(() => sw.setNumThreads(1));

  test.each(Object.keys(PATTERNS))('%s values are ordered on several threads', (name) => {
    const source = sw.tensor(new Float64Array(LENGTH).map((_, i) => PATTERNS[name](i)));
    for (const x of ['float16', 'float32', 'int64', 'float64'].map((dtype) => source.to(dtype))) {
      sw.scope(() => {
        const [values, indices] = x.sort(0, true);
        const [earlier, later] = [values.get(':-1'), values.get('1:')];
        const tiesRise = earlier.eq(later).logicalAnd(indices.get(':-1').lt(indices.get('1:')));
        assert.ok(earlier.gt(later).logicalOr(tiesRise).all());
        assert.ok(sw.equal(x.get(indices), values));
        for (const k of [1, 40, 5000, 60_000]) assertAllSame(x.topk(k), [values.get(`:${k}`), indices.get(`:${k}`)]);
        assertSame(x.median(), values.get(LENGTH >> 1));
        const shares = sw.arange(33, { dtype: 'float64' }).div(32);
        const places = sw.sub(LENGTH - 1, shares.mul(LENGTH - 1).long());
        assert.ok(x.double().quantile(shares, { interpolation: 'lower' }).equal(values.get(places).double()));
      });
    }
  });

  test('many rows give the same on one thread and several', async () => {
    const x = sw.tensor(new Float32Array(300 * 700).map(random), { shape: [300, 700] });
    const run = () => [...x.sort(0), ...x.topk(5), ...x.median(1), sw.searchsorted(x.sort().values, x)];
    const shared = run();
    await sw.setNumThreads(1);
    run().forEach((part, i) => assert.ok(sw.equal(part, shared[i])));
  });
});

test('unique counts a few long runs', () => {
  const x = sw.arange(3).float().repeatInterleave(40000);
  for (const [values, counts] of [
    sw.unique(x, { returnCounts: true }),
    sw.uniqueConsecutive(x, { returnCounts: true }),
  ])
    expect([values.tolist(), counts.tolist()]).toEqual([
      [0, 1, 2],
      [40000, 40000, 40000],
    ]);
});

test('bytes are counted as wider integers are', () => {
  const bytes = sw.randint(3, 200, [5003], { dtype: 'uint8' });
  expect(bytes.bincount().tolist()).toEqual(bytes.int().bincount().tolist());
});

test('values keep their bits', () => {
  const bits = [0x7fc00001, 0x80000000, 0xffc00002, 0, 0x80000000];
  const { values } = sw.tensor(Int32Array.from(bits)).view('float32').sort();
  expect([...new Uint32Array(values.toBytes().buffer)]).toEqual([1, 3, 4, 0, 2].map((i) => bits[i]));
});

test('the extreme integers pass the filter of topk', () => {
  const x = sw.full([9000], 2 ** 31 - 1, { dtype: 'int32' });
  for (const largest of [true, false]) expect(x.topk(3, 0, largest).indices.tolist()).toEqual([0, 1, 2]);
});

test.each([NaN, Infinity, -Infinity, 0, -0])('topk of a long line finds %p, early or late, rare or common', (value) => {
  for (const places of ['7::9001', '20000:', ':9000', '1::3']) {
    for (const sign of [1, -1]) {
      sw.manualSeed(1);
      const x = sw.rand(30001).mul(sign).set(places, value);
      for (const largest of [true, false]) {
        const expected = [...x.sort(0, largest)].map((part) => part.get(':9'));
        assertAllSame(x.topk(9, 0, largest), expected);
      }
    }
  }
});

test('refusals name the values, and a huge view is refused at once', () => {
  const [three, far] = [sw.ones(3), sw.tensor([2n ** 62n])];
  assertRefused(() => three.topk(4), 'argument', 'topk: k must be from 0 to 3, the size of dim 0, not 4');
  const huge = sw.ones(1, { dtype: 'int64' }).expand(2 ** 40);
  for (const op of ['sort', 'argsort', 'median', 'mode', 'unique', 'uniqueConsecutive', 'bincount']) {
    assertRefused(() => sw[op](huge), 'memory');
  }
  assertRefused(() => huge.topk(1), 'memory');
  assertRefused(() => far.bincount());
});
