// An op may write a parameter other than its destination. What was made from that before must keep its old values, also
// in a scope, where it is computed late. tests/pytorch.test.js shows that all other ops leave their inputs alone.
const sw = require('stridewise');
const vision = require('stridewise/vision');
const { assertSame } = require('../support/compare');

const input = () =>
  sw
    .arange(3 * 128 * 128)
    .float()
    .view(1, 3, 128, 128);

/** Each changes its argument, a vector of three. */
const WRITERS = {
  'the mean of batchNorm': (v) => sw.batchNorm(input(), v, sw.ones(3), { training: true }),
  'the variance of batchNorm': (v) => sw.batchNorm(input(), sw.zeros(3), v, { training: true }),
  'the mean of instanceNorm': (v) => sw.instanceNorm(input(), v, sw.ones(3)),
  'the variance of instanceNorm': (v) => sw.instanceNorm(input(), sw.zeros(3), v),
  'the weight of embedding': (v) => sw.embedding(sw.tensor([0n]), v.view(1, 3), { maxNorm: 1 }),
  'the image of normalize': (v) => vision.normalize(v.view(3, 1, 1), 1, 4, true),
};

test.each(Object.keys(WRITERS))('a write to %s changes nothing that was made before', (name) => {
  const run = () => {
    const written = sw.full([3], 2);
    const before = input().sub(written.view(3, 1, 1));
    WRITERS[name](written);
    return [before, written];
  };
  const [before, written] = sw.scope(run);
  assertSame(before, input().sub(2));
  assertSame(written, run()[1]);
  expect(written.eq(2).any()).toBe(false);
});
