// Runs the recorded calls on inputs that outgrow every fixed buffer. The sanitizers judge them, so no answer is needed.
const sw = require('stridewise');
const { randomFrom, RUNS, SEED } = require('../support/arbitraries');
const { withoutLeaks } = require('../support/compare');
const { Call, readFamilies } = require('../support/recorded');

const CALLS = 8 * RUNS;
const MOST_ELEMENTS = 300_000;
/** Their work, or for long lists that of the sanitized allocator, grows with the square of a size. */
const QUADRATIC = /^(matmul|b?mm|addmm|outer|cdist|diag|meshgrid|index|indexPut|get|set|unbind\w*|split\w*)$/;

/** Ways to stretch a dim: which of `size` old entries each of `count` new ones repeats. */
const PATTERNS = [
  (count, size) => sw.arange(count).remainder(size),
  (count, size) => sw.arange(count).mul(size).floorDivide(count),
  (count, size) => sw.randint(size, [count]),
  (count, size) => sw.randint(size, [count]).mul(sw.rand(count).lt(0.01)),
];

/** Stretches the dims that have one size, chosen at random, in all inputs alike. */
function enlarge(call, random) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const size = pick(call.tensors.flatMap((x) => x.shape).filter(Boolean));
  if (size === undefined) return;
  const stretched = (x) => x.shape.filter((entry) => entry === size).length;
  const fits = call.tensors.map((x) => size * (MOST_ELEMENTS / (x.numel() || 1)) ** (1 / stretched(x)));
  const most = Math.min(...fits.filter(Number.isFinite), QUADRATIC.test(call.name) ? 600 : Infinity);
  const picks = pick(PATTERNS)(Math.ceil(most * random() ** 2), size);
  const [isNoisy, isTransposed] = [random() < 0.5, random() < 0.3];
  call.replaceInputs((input) => {
    let x = input.shape.reduce((y, entry, dim) => (entry === size ? y.indexSelect(dim, picks) : y), input);
    if (isNoisy && x.dtype.includes('float')) x = x.add(sw.rand(x.shape, { dtype: x.dtype }));
    return isTransposed ? x.T.contiguous().T : x;
  });
}

describe.each(readFamilies())('$family', ({ storages, ops }) => {
  const answered = [...ops].map(([name, lines]) => [name, lines.filter((line) => !line.result?.refused)]);
  test.each(answered.filter(([name]) => name in sw || name in sw.Tensor.prototype))('%s', (_, lines) => {
    const random = randomFrom(SEED);
    sw.manualSeed(SEED);
    for (let i = 0; i < CALLS && lines.length > 0; i++) {
      withoutLeaks(() => {
        const call = new Call(lines[Math.floor(random() * lines.length)], storages);
        enlarge(call, random);
        try {
          call.run();
        } catch (error) {
          if (!(error instanceof sw.TensorError)) throw error;
        }
      });
    }
  });
});
