// Makes each allocation of each recorded call fail in turn.
const assert = require('node:assert/strict');
const sw = require('stridewise');
const { assertRefused, assertSame } = require('../support/compare');
const { probe, withFailures } = require('./failures');
const { Call, readFamilies } = require('../support/recorded');

const CASES_PER_OP = 12;

const tensorsOf = (result) => [result].flat().filter((item) => item instanceof sw.Tensor);

/** `prepare` gives fresh inputs: a function that makes the call, and one that requires them to be unchanged. */
function failEachAllocation(prepare, { hasValues = true } = {}) {
  const before = probe.allocations;
  sw.scope(() => {
    let expected;
    // A Fourier transform allocates more until its plans are cached, which takes up to two calls.
    for (let i = 0; i < 2; i++) prepare().run();
    const first = prepare();
    const count = withFailures(
      () => false,
      () => (expected = tensorsOf(first.run())),
    );
    for (let n = 0; n < count; n++) {
      sw.scope(() => {
        const { run, assertUnchanged } = prepare();
        withFailures(
          (i) => i >= n,
          () => assertRefused(run, 'memory'),
        );
        assertUnchanged();
        // One failure alone is overcome by moving another tensor out of the heap.
        sw.ones(1);
        let actual;
        withFailures(
          (i) => i === n,
          () => (actual = tensorsOf(run())),
        );
        if (hasValues) expected.forEach((tensor, i) => assertSame(actual[i], tensor));
      });
    }
  });
  assert.equal(probe.allocations, before, 'allocations leaked');
}

test('the probe sees allocations and can fail them', () => {
  expect(
    withFailures(
      () => true,
      () => assertRefused(() => sw.ones(1), 'memory'),
    ),
  ).toBeGreaterThan(0);
});

const FORMS = {
  plain: [(call) => call.hasPlainForm, (call) => call.run()],
  out: [(call) => call.takesOut, (call, out) => call.run({ out })],
  inPlace: [(call) => call.changed && !call.changed.refused, (call) => call.inPlace()],
};

describe.each(readFamilies())('$stem', ({ storages, ops }) => {
  test.each([...ops.keys()])('%s', (name) => {
    const answered = ops.get(name).filter((line) => !line.result?.refused);
    for (const line of answered.filter((_, i) => i % Math.ceil(answered.length / CASES_PER_OP) === 0)) {
      for (const [applies, run] of Object.values(FORMS)) {
        if (!sw.scope(() => applies(new Call(line, storages)))) continue;
        failEachAllocation(
          () => {
            const call = new Call(line, storages);
            const blank = () => sw.ones(line.result?.shape ?? [], { dtype: line.result?.dtype });
            const out = blank();
            const assertUnchanged = () => {
              call.assertInputsUnchanged();
              assertSame(out, blank());
            };
            return { run: () => run(call, out), assertUnchanged };
          },
          { hasValues: line.check !== 'uninitialized' },
        );
      }
    }
  });
});

test.each(
  Object.entries({
    tensor: () => sw.tensor([[1n, 2n]], { dtype: 'int8', shape: [2] }),
    fromBytes: () => sw.fromBytes(new Uint8Array(8), { dtype: 'int16', shape: [2, 2] }),
    toTypedArray: (x) => x.T.toTypedArray(),
    tolist: (x) => x.T.tolist(),
    toString: (x) => x.toString(),
    update: (x) => x.update([[1, 0]], (rows) => rows.add(1)),
    'an overlapping write': (x) => x.copy_(x.T),
    'a list of outs': (x) => x.max(0, { out: [x.get(0), sw.zeros(2, { dtype: 'int64' })] }),
    rand: () => [sw.manualSeed(1), sw.rand(3), sw.randn(3), sw.randint(9, [3]), sw.randperm(9)],
    multinomial: (x) => [sw.manualSeed(1), x.multinomial(2), x.multinomial(9, true)],
  }),
)('%s', (_, use) => {
  failEachAllocation(() => {
    const x = sw.arange(1, 5).float().view(2, 2);
    return {
      run: () => sw.scope(() => use(x)),
      assertUnchanged: () => expect(x.flatten().tolist()).toEqual([1, 2, 3, 4]),
    };
  });
});
