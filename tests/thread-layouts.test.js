// Any op, on large views of any layout, gives the same bits while workers are awake as on one thread.
const sw = require('stridewise');
const { randomFrom, RUNS, SEED } = require('./support/arbitraries');

const random = randomFrom(SEED);
const below = (limit) => Math.floor(random() * limit);
const pick = (list) => list[below(list.length)];

sw.manualSeed(SEED);
const pool = sw.randint(100, [4_000_000], { dtype: 'uint8' });

function randomShape() {
  const shape = Array.from({ length: 1 + below(4) }, () => pick([2, 3, 4, 9, 31, 50, 63, 70]));
  shape.splice(below(shape.length + 1), 0, Math.ceil((2e5 + below(5e5)) / shape.reduce((a, b) => a * b)));
  return shape.reduce((a, b) => a * b) < 8e5 ? shape : randomShape();
}

/** A view of this shape, with gaps, reversals, a step and a shuffled dim order at random. */
function randomView(shape, dtype) {
  const order = shape.map((_, d) => d);
  if (below(2)) order.push(...order.splice(below(order.length), 1));
  const stepped = below(3 * shape.length);
  const stored = order.map((d) => shape[d] * (d === stepped ? 2 : 1) + (shape[d] > 8 ? below(2) : 0));
  const whole = pool
    .narrow(
      0,
      below(1000),
      stored.reduce((a, b) => a * b),
    )
    .to(dtype)
    .view(stored);
  const kept = whole.get(...order.map((d) => (d === stepped ? `:${2 * shape[d]}:2` : `:${shape[d]}`)));
  return kept.get(...order.map(() => (below(5) ? ':' : '::-1'))).permute(shape.map((_, d) => order.indexOf(d)));
}

/** Each gets two tensors of one shape, a dim, and indices into it. */
const OPS = [
  (x, y) => x.add(y),
  (x, y, d) => x.mul(y.narrow(d, 0, 1)),
  (x, y) => x.gt(y),
  (x) => x.float().tanh(),
  (x, y) => y.clone().copy_(x.double()),
  (x) => x.clone({ memoryFormat: 'contiguous' }),
  (x, y, d) => sw.where(y.narrow(d, 0, 1).gt(50), x, y),
  (x, y) => x.get(y.gt(50)),
  (x, y) => x.clone().set([y.gt(50)], 7),
  (x) => x.gt(90).nonzero(),
  (x, y, d, i) => x.indexSelect(d, i),
  (x, y, d, i) => x.indexAdd(d, i, y),
  (x, y, d, i) => x.indexCopy(d, i, y),
  (x, y, d) => x.gather(d, y.long().remainder(x.size(d))),
  (x, y, d) => x.scatter(d, y.long().remainder(x.size(d)), y),
  (x, y, d) => x.selectScatter(y.select(d, 0), d, 0),
  (x, y, d) => sw.cat([x, y], d),
  (x, y) => sw.stack([x, y], -1),
  (x, y, d) => x.roll(1, d),
  (x, y, d) => x.flip(d),
  (x) => sw.pad(x, [1, 2]),
  (x) => x.triu(1),
  (x, y, d) => x.sum(d),
  (x) => x.float().div(7).sum(),
  (x, y, d) => x.float().var(d),
  (x, y, d) => x.argmax(d),
  (x, y, d) => x.cumsum(d),
  (x, y, d) => x.float().softmax(d),
  (x, y, d) => x.argsort(d),
  (x, y, d) => x.topk(1, d).indices,
  (x) => x.float().matmul(sw.ones(x.size(-1), 2)),
  (x) => sw.interpolate(x.float().flatten(0, -2).unsqueeze(0), { scaleFactor: 1.5, mode: 'linear' }),
];

afterAll(() => sw.setNumThreads(1));

test.each(OPS.map((op) => [String(op), op]))('%s', async (_, op) => {
  for (let run = 0; run < RUNS; run++) {
    const shape = randomShape();
    const dtype = pick(['uint8', 'float16', 'float32', 'int64']);
    const dim = below(shape.length);
    const args = sw.scope(() => [
      randomView(shape, dtype),
      randomView(shape, dtype),
      dim,
      sw.randint(shape[dim], [shape[dim]]),
    ]);
    await sw.setNumThreads(1);
    const expected = sw.scope(() => op(...args).toBytes());
    await sw.setNumThreads(pick([2, 3, 5]));
    // Workers wake only for a call that closely follows another.
    const results = sw.scope(() => [op(...args), op(...args), op(...args)].map((result) => result.toBytes()));
    const isSame = results.every((bytes) => Buffer.compare(bytes, expected) === 0);
    const layout = { dtype, shape, dim, strides: [args[0].stride(), args[1].stride()] };
    expect({ isSame, ...layout }).toEqual({ isSame: true, ...layout });
    for (const arg of args) arg.dispose?.();
  }
});
