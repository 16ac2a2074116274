// What the recorded samples of stridewise/numpy are too small to show.
const sw = require('stridewise');
const np = require('stridewise/numpy');
const { randomFrom, SEED } = require('../support/arbitraries');
const { assertRefused } = require('../support/compare');

const random = randomFrom(SEED);
const below = (limit) => Math.floor(random() * limit);
const doubles = (values) => sw.tensor(values, { dtype: 'float64' });

/** The least total over all ways to give each row a column of its own. */
function leastCost([row, ...rest], used = []) {
  if (row === undefined) return 0;
  return Math.min(...row.map((cost, j) => (used.includes(j) ? Infinity : cost + leastCost(rest, [...used, j]))));
}

test('linearSumAssignment finds the least cost, or refuses where there is none', () => {
  for (let run = 0; run < 150; run++) {
    const cols = 1 + below(9);
    const entry = () => (random() < 0.3 ? Infinity : below(9) - 3);
    const costs = Array.from({ length: 1 + below(Math.min(cols, 4)) }, () => Array.from({ length: cols }, entry));
    const matrix = run % 2 ? doubles(costs) : doubles(costs).T;
    const least = leastCost(costs);
    if (least === Infinity) assertRefused(() => np.linearSumAssignment(matrix), 'argument');
    else {
      const pairs = np.linearSumAssignment(matrix);
      expect(pairs.map((side) => new Set(side.tolist()).size)).toEqual([costs.length, costs.length]);
      expect(
        matrix
          .get(...pairs)
          .sum()
          .item(),
      ).toBe(least);
    }
  }
});

test('linearSumAssignment solves products of rows and columns, whose paths are the longest', () => {
  const ranks = sw.arange(150);
  expect(np.linearSumAssignment(ranks.outer(ranks))[1]).toEqual(ranks.flip(0));
});

describe.each([
  ['even', (i) => i / 10],
  ['crowded at one end', (i) => 1.3 ** i],
  ['repeated', (i) => i >> 2],
])('between edges that are %s', (_, edgeAt) => {
  const edges = Array.from({ length: 101 }, (_, i) => edgeAt(i));
  // On the edges, just beside them, and anywhere.
  const near = () => edges[below(101)] * [1, 1 + 2 ** -52, 1 - 2 ** -53, 2 * random()][below(4)];
  const lastAtMost = (x) => edges.findLastIndex((edge) => edge <= x);

  test.each([5, 90, 5000])('histogram counts %i values', (length) => {
    const values = Array.from({ length }, near);
    const counts = Array(100).fill(0);
    for (const x of values) if (x >= edges[0] && x <= edges[100]) counts[Math.min(lastAtMost(x), 99)]++;
    expect(np.histogram(doubles(values), doubles(edges))[0].tolist()).toEqual(counts);
    expect(sw.histogram(doubles(values), doubles(edges)).hist.tolist()).toEqual(counts);
  });

  test.each([5, 90, 5000])('interp traces %i places', (length) => {
    const [places, heights] = [Array.from({ length }, near), edges.map(random)];
    const expected = places.map((x) => {
      const k = lastAtMost(x);
      if (k < 0 || k === 100) return heights[Math.max(k, 0)];
      return ((heights[k + 1] - heights[k]) / (edges[k + 1] - edges[k])) * (x - edges[k]) + heights[k];
    });
    expect(np.interp(places, edges, heights).tolist()).toEqual(expected);
  });
});

test.each(['big', 'little'])('unpackbits undoes packbits in %s order, from any offset', (bitorder) => {
  const bits = sw
    .rand(8 * 700 + 3)
    .lt(0.5)
    .get('3:');
  const packed = np.packbits(bits, { bitorder });
  expect(np.unpackbits(packed, { bitorder })).toEqual(bits.byte());
  expect(np.bitwiseCount(packed).long()).toEqual(bits.view(-1, 8).sum(1));
});

test.each(['full', 'same', 'valid'])('a long convolve in mode %s is the sum of its products', (mode) => {
  const [a, v] = [700, 40].map((length) => Array.from({ length }, () => below(19) - 9));
  const full = Array.from({ length: 739 }, (_, i) => v.reduce((sum, tap, k) => sum + tap * (a[i - k] ?? 0), 0));
  const expected = { full, same: full.slice(19, 719), valid: full.slice(39, 700) }[mode];
  for (const dtype of ['float32', 'float64', 'int32']) {
    const [signal, taps] = [a, v].map((values) => sw.tensor(values, { dtype }));
    expect(np.convolve(taps, signal, mode)).toEqual(sw.tensor(expected, { dtype }));
  }
});

test.each([
  [() => np.linspace(0, 1, 5, { retstep: true }), 'retstep'],
  [() => np.pad(sw.ones(2), 1, 'mean'), 'mean'],
  [() => np.pad(sw.arange(2), 1, { constantValues: 0.5 }), 'fraction'],
  [() => np.percentile(sw.ones(2), 5, { method: 'hazen' }), 'hazen'],
  [() => np.median(sw.ones(2), { dim: 0 }), 'axis'],
  [() => np.split(sw.ones(5), 2), 'tensorSplit'],
])('%s is refused, naming %s', (call, word) => {
  expect(call).toThrow(word);
});
