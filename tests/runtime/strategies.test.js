// Each strategy in src/engine/strategy.h is reached by some call, whose result is then checked element by element.
const assert = require('node:assert/strict');
const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const sw = require('stridewise');
const { refusingLoops } = require('../support/compiler');
const { setFusionThreshold, takeStrategy } = require('../support/internals');
const { Reference } = require('../support/reference');
const { assertSame } = require('../support/compare');
const { untilWorkersHelp } = require('../support/threads');

const header = readFileSync(join(__dirname, '../../src/engine/strategy.h'), 'utf8');
const STRATEGIES = [...header.matchAll(/^ {2}(\w+),/gm)].map((match) => match[1]);

/** Small whole numbers, so that sums are exact in any order. */
const v = (i, j = 0, k = 0) => (7 * i + 13 * j + 29 * k + ((i * j) % 5)) % 23;

function grid(shape, at = v, dtype = 'float32') {
  const values = Reference.from('float32', shape, (index) => at(...index)).values();
  return sw.tensor(Float32Array.from(values), { shape }).to(dtype);
}

const ids = (shape, at) => grid(shape, at, 'int64');
const range = (count) => [...Array(count).keys()];
const sum = (count, term) => range(count).reduce((total, i) => total + term(i), 0);
const sorted = (count, at) =>
  range(count)
    .map(at)
    .sort((a, b) => a - b);
const product = (terms) => (i, j) => sum(terms, (p) => v(i, p) * v(p, j));
const convolved = (channels) => (f, i) => sum(channels, (c) => sum(3, (k) => v(c, i + k) * v(f, c, k)));
const largest = (size, stride) => (c, i) => sorted(size, (k) => v(c, i * stride + k)).at(-1);
/** Fuses, and compiles, at any size. */
function fused(chain) {
  const threshold = setFusionThreshold(0);
  try {
    return sw.scope(chain);
  } finally {
    setFusionThreshold(threshold);
  }
}
const fusedSum = (x, y) => fused(() => x.mul(2).add(y));
/** Two transforms reverse a line. Adding 1 keeps -0 out of the rounded result. */
const twiceTransformed = (x) => sw.real(sw.fft.fft(sw.fft.fft(x.add(1)), { norm: 'forward' })).round();
function solvedBack(noise, x) {
  const a = noise.add(sw.eye(noise.size(-1)).mul(500));
  return sw.linalg.solve(a, a.matmul(x.add(1))).round();
}
function rebuilt(a) {
  const { U, S, Vh } = sw.linalg.svd(a.add(1));
  return U.mul(S.unsqueeze(-2)).matmul(Vh).round();
}

/** For each strategy: its inputs, the call, and the result's element at an index. */
const CASES = {
  CopyContiguous: [() => [grid([9, 11])], (x) => x.clone(), v],
  CopyStrided: [() => [grid([40, 90])], (x) => x.get(':', '1::2').contiguous(), (i, j) => v(i, 1 + 2 * j)],
  CopyTransposed: [() => [grid([300, 170])], (x) => x.T.contiguous(), (i, j) => v(j, i)],
  CopyThroughPlanes: [
    () => [grid([150, 70, 3], v, 'uint8')],
    (x) => x.permute(2, 1, 0).contiguous(),
    (c, j, i) => v(i, j, c),
  ],
  CopyConverted: [() => [grid([150, 170])], (x) => x.byte(), v],
  CopyScalar: [() => [sw.empty(40, 9), sw.tensor(7n)], (x, value) => x.copy_(value), () => 7],
  CopyPackedFirst: [
    () => [grid([70, 90], v, 'uint8'), ids([60], (i) => (7 * i) % 90)],
    (x, rows) => x.T.get(rows),
    (i, j) => v(j, (7 * i) % 90),
  ],

  GatherRows: [() => [grid([9, 90]), ids([50], v)], (x, i) => x.indexSelect(1, i), (r, c) => v(r, v(c))],
  GatherColumns: [() => [grid([30, 90]), ids([5], v)], (x, i) => x.indexSelect(1, i), (r, c) => v(r, v(c))],
  GatherRowCopies: [() => [grid([30, 200]), ids([9], v)], (x, i) => x.get(i, '::2'), (r, c) => v(v(r), 2 * c)],
  GatherShuffle: [() => [grid([500, 4], v, 'uint8')], (x) => x.get(':', [2, 1, 0]), (r, c) => v(r, 2 - c)],
  GatherSplitRows: [
    () => [grid([30, 30]), ids([40, 1], v), ids([50], (j) => v(j, 1))],
    (x, i, j) => x.get(i, j),
    (r, c) => v(v(r), v(c, 1)),
  ],
  GatherTiles: [() => [grid([30, 30]), ids([30, 90], v)], (x, i) => x.gather(1, i), (r, c) => v(r, v(r, c))],
  GatherFlatTiles: [() => [grid([900, 30]), ids([900, 4], v)], (x, i) => x.gather(1, i), (r, c) => v(r, v(r, c))],
  ScatterSplitByPage: [
    () => [ids([2000], (i) => i % 23), grid([2000, 1000], (i, j) => (i % 23) + j)],
    (i, rows) => sw.zeros(23, 1000).indexAdd_(0, i, rows),
    (r, c) => Math.ceil((2000 - r) / 23) * (r + c),
  ],
  ScatterSplitByBand: [
    () => [ids([400, 300], (i, j) => (i + j) % 20), grid([400, 300], (_, j) => j)],
    (i, values) => sw.zeros(20, 300).scatterAdd_(0, i, values),
    (_, c) => 20 * c,
  ],

  CatParts: [() => [grid([5, 9])], (x) => sw.cat([x, x]), (i, j) => v(i % 5, j)],
  CatSlabs: [() => [grid([20000, 3])], (x) => sw.cat([x, x], 1), (i, j) => v(i, j % 3)],
  CatInterleaved: [
    () => range(3).map((k) => grid([130, 170], (i, j) => v(i, j, k), 'uint8')),
    (...planes) => sw.stack(planes, 2),
    v,
  ],
  CatFed: [() => [grid([9000])], (x) => fused(() => sw.stack([x, x.mul(2)], 1)), (i, j) => (j + 1) * v(i)],

  PointwiseContiguous: [() => [grid([7, 9])], (x) => x.add(x), (i, j) => 2 * v(i, j)],
  PointwiseBlocks: [() => [grid([1000, 20]), grid([1000, 1])], (x, y) => x.add(y), (i, j) => v(i, j) + v(i)],
  PointwiseRows: [() => [grid([100, 200]), grid([100, 1])], (x, y) => x.add(y), (i, j) => v(i, j) + v(i)],

  FusedRows: [() => [grid([200, 200]), grid([200, 1])], fusedSum, (i, j) => 2 * v(i, j) + v(i)],
  FusedBlocks: [() => [grid([3000, 12]), grid([12])], fusedSum, (i, j) => 2 * v(i, j) + v(j)],
  FusedChannels: [() => [grid([12000, 3]), grid([12000, 1])], fusedSum, (i, j) => 2 * v(i, j) + v(i)],
  FusedSum: [() => [grid([90, 70])], (x) => fused(() => x.mul(2).sum(1)), (i) => 2 * sum(70, (j) => v(i, j))],
  FusedKernels: [
    () => [grid([70, 70], v, 'int16')],
    (x) => refusingLoops(() => fusedSum(x.float(), x)),
    (i, j) => 3 * v(i, j),
  ],

  ReduceInner: [() => [grid([150, 300])], (x) => x.sum(1), (i) => sum(300, (j) => v(i, j))],
  ReduceOuter: [() => [grid([300, 6])], (x) => x.sum(0), (j) => sum(300, (i) => v(i, j))],
  ReduceOuterWide: [() => [grid([300, 70])], (x) => x.sum(0), (j) => sum(300, (i) => v(i, j))],
  ReducePacked: [() => [grid([900, 4])], (x) => x.get(':', ':3').sum(), () => sum(900, (i) => sum(3, (j) => v(i, j)))],
  ReduceFed: [() => [grid([200, 3000])], (x) => sw.scope(() => x.mul(2).sum(0)), (j) => 2 * sum(200, (i) => v(i, j))],
  ReduceTransposed: [() => [grid([90, 70])], (x) => x.T.cumsum(1), (i, j) => sum(j + 1, (p) => v(p, i))],
  ReduceSplitLines: [() => [grid([500_000])], (x) => x.sum(), () => sum(500_000, (i) => v(i))],

  SortTopK: [() => [grid([5000], (i) => (i * 37) % 5000)], (x) => x.topk(5).values, (i) => 4999 - i],
  SortBatched: [() => [grid([500, 8])], (x) => x.sort(1).values, (i, j) => sorted(8, (p) => v(i, p))[j]],
  SortLines: [() => [grid([2, 300])], (x) => x.sort(1).values, (i, j) => sorted(300, (p) => v(i, p))[j]],

  SelectNetwork: [() => [grid([500, 9])], (x) => x.median(1).values, (i) => sorted(9, (p) => v(i, p))[4]],
  SelectPartition: [() => [grid([2, 301])], (x) => x.median(1).values, (i) => sorted(301, (p) => v(i, p))[150]],

  MatmulDots: [() => [grid([2, 70]), grid([90, 70], (j, p) => v(p, j))], (a, b) => a.mm(b.T), product(70)],
  MatmulRows: [() => [grid([2, 70]), grid([70, 90])], (a, b) => a.mm(b), product(70)],
  MatmulTiles: [() => [grid([37, 150]), grid([150, 141])], (a, b) => a.mm(b), product(150)],
  MatmulSwapped: [() => [grid([200, 9]), grid([9, 3])], (a, b) => a.mm(b), product(9)],
  MatmulPrepacked: [() => [grid([20, 4, 4])], (x) => x.bmm(x.mT), (n, i, j) => sum(4, (p) => v(n, i, p) * v(n, j, p))],
  MatmulFed: [() => [grid([1000, 70], v, 'int8'), grid([70, 1])], (a, b) => fused(() => a.float().mm(b)), product(70)],

  NearestGather: [
    () => [grid([1, 1, 40, 60], (n, c, i, j) => v(i, j))],
    (x) => sw.interpolate(x, [20, 30]),
    (n, c, i, j) => v(2 * i, 2 * j),
  ],
  NearestRowsFirst: [
    () => [grid([1, 1, 40, 60], (n, c, i, j) => v(i, j))],
    (x) => sw.interpolate(x, [80, 120]),
    (n, c, i, j) => v(i >> 1, j >> 1),
  ],
  ResampleCropped: [
    () => [grid([1, 1, 640], (n, c, i) => v(i), 'float16')],
    (x) => sw.interpolate(x, { size: 80, mode: 'linear' }),
    (n, c, i) => (v(8 * i + 3) + v(8 * i + 4)) / 2,
  ],

  ConvolutionDirect: [() => [grid([2, 90]), grid([5, 2, 3])], (x, w) => sw.conv1d(x, w), convolved(2)],
  ConvolutionChained: [() => [grid([2, 90]), grid([1, 2, 3])], (x, w) => sw.conv1d(x, w), convolved(2)],
  ConvolutionInterleaved: [
    () => [grid([1, 40, 6, 3], (n, i, j, c) => v(c, i, j)), grid([3, 1, 3]).unsqueeze(3)],
    (x, w) => sw.conv2d(x.permute(0, 3, 1, 2), w, { groups: 3 }).squeeze(),
    (c, i, j) => sum(3, (k) => v(c, i + k, j) * v(c, 0, k)),
  ],
  ConvolutionMatmul: [() => [grid([400, 30]), grid([20, 400, 3])], (x, w) => sw.conv1d(x, w), convolved(400)],
  ConvolutionPointwise: [
    () => [grid([1, 1, 30, 5], (n, y, i, c) => v(c, i)), grid([20, 5]).view(20, 5, 1, 1)],
    (x, w) => sw.conv2d(x.permute(0, 3, 1, 2), w).squeeze(),
    (f, i) => sum(5, (c) => v(f, c) * v(c, i)),
  ],
  PoolingPlanar: [() => [grid([3, 90])], (x) => sw.maxPool1d(x, 2, 1), largest(2, 1)],
  PoolingInterleaved: [() => [grid([90, 3], (i, c) => v(c, i))], (x) => sw.maxPool1d(x.T, 3, 2), largest(3, 2)],
  PoolingAcross: [() => [grid([300, 20], (i, c) => v(c, i))], (x) => sw.maxPool1d(x.T, 3, 2), largest(3, 2)],
  PoolingReduced: [() => [grid([3, 200])], (x) => sw.maxPool1d(x, 40), largest(40, 40)],

  FftLanes: [() => [grid([9, 60])], twiceTransformed, (i, j) => v(i, (60 - j) % 60) + 1],
  FftFourStep: [() => [grid([1, 600])], twiceTransformed, (i, j) => v(i, (600 - j) % 600) + 1],
  FftBluestein: [() => [grid([2, 131])], twiceTransformed, (i, j) => v(i, (131 - j) % 131) + 1],

  LinalgRows: [() => [grid([40, 40]), grid([40, 3])], solvedBack, (i, j) => v(i, j) + 1],
  LinalgLanes: [() => [grid([7, 3, 3]), grid([7, 3, 2])], solvedBack, (b, i, j) => v(b, i, j) + 1],
  LinalgJacobi: [() => [grid([7, 3, 3])], rebuilt, (b, i, j) => v(b, i, j) + 1],
};

const ON_THREADS = ['ScatterSplitByPage', 'ScatterSplitByBand', 'ReduceSplitLines'];

test('every strategy has a case', () => expect(Object.keys(CASES)).toEqual(STRATEGIES));

test.each(Object.keys(CASES))('%s is reached, and is right', async (name) => {
  const [makeInputs, call, expected] = CASES[name];
  const isShared = ON_THREADS.includes(name);
  await sw.setNumThreads(isShared ? 3 : 1);
  const inputs = makeInputs();
  takeStrategy(STRATEGIES.indexOf(name));
  const result = isShared ? untilWorkersHelp(() => call(...inputs)) : call(...inputs);
  assert.ok(takeStrategy(STRATEGIES.indexOf(name)), 'the call took another way');
  assertSame(
    result,
    Reference.from(result.dtype, [...result.shape], (index) => expected(...index)),
  );
});
