// The package where memory is short or globals are missing, each time in a new context.
const { readFileSync } = require('node:fs');
const { createRequire } = require('node:module');
const { join } = require('node:path');
const vm = require('node:vm');

const dist = join(__dirname, '../../dist');
const core = join(dist, 'core.js');

/** Loads the package with only the language's own globals, and these. `setUp` runs before it. */
function load(globals, setUp = '') {
  const [module, required] = [{}, []];
  const require = (path) => (required.push(path), createRequire(core)(path));
  vm.runInNewContext(`${setUp};${readFileSync(core, 'utf8')}`, { ...globals, module, require, __dirname: dist });
  const sw = module.exports.main;
  expect(sw.arange(5).sum().item()).toBe(10);
  return { sw, required };
}

const limitMemory = (pages) => `WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
  construct(Memory, [limits]) {
    if (limits.maximum > ${pages}) throw new RangeError('Out of memory');
    return new Memory(limits);
  },
})`;

const NODE = { process, performance, setTimeout, clearTimeout };
const testWithThreads = process.getBuiltinModule ? test : test.skip;

testWithThreads('Node reads the binary from its file', () => {
  expect(load(NODE).required).toEqual([]);
});

test('it loads without atob, TextDecoder, timers or navigator, as in an AudioWorklet', () => {
  const { sw } = load({});
  expect(sw.rand(1e6).mean().item()).toBeCloseTo(0.5, 1);
});

test("it loads where the functions of `process` throw, as in Next.js's edge runtime", () => {
  const getBuiltinModule = () => {
    throw new Error('A Node.js API is used which is not supported in the Edge Runtime');
  };
  expect(load({ process: { env: {}, getBuiltinModule } }).sw.getNumThreads()).toBe(1);
});

testWithThreads('a smaller shared memory keeps the threads, and its end is a refusal', async () => {
  const { sw } = load(NODE, limitMemory(8192));
  await sw.setNumThreads(2);
  expect(sw.getNumThreads()).toBe(2);
  expect(sw.ones(1e8).sum().item()).toBe(1e8);
  expect(() => sw.ones(2e8)).toThrow('out of memory');
  await sw.setNumThreads(1);
});

testWithThreads('a worker that starts after the wait has ended still counts', async () => {
  const { sw } = load({ ...NODE, setTimeout: (end) => end(), clearTimeout() {} });
  await sw.setNumThreads(2);
  expect(sw.getNumThreads()).toBe(1);
  while (sw.getNumThreads() === 1) await new Promise((resolve) => setTimeout(resolve, 10));
  expect(sw.getNumThreads()).toBe(2);
  await sw.setNumThreads(1);
});

test('without any memory, loading says so', () => {
  expect(() => load(NODE, limitMemory(0))).toThrow('stridewise cannot load, because this runtime refused it');
});

describe('in a heap of 256 MB', () => {
  /** `size()` is how far the heap has grown. */
  function loadSmall() {
    const memories = [];
    const note =
      'WebAssembly.Memory = new Proxy(WebAssembly.Memory, { construct: (M, a) => (memories[0] = new M(...a)) })';
    const { sw } = load({ ...NODE, memories }, `${limitMemory(4096)};${note}`);
    return { sw, size: () => memories[0].buffer.byteLength };
  }

  test('an op that can never fit is refused before it takes memory or parks a tensor', () => {
    const { sw, size } = loadSmall();
    const [other, long] = [sw.empty(20e6), sw.ones(1).expand(30e6)];
    const prime = sw.ones(1, { dtype: 'float64' }).expand(2 ** 22 - 3);
    const before = [sw.memory().bytes, size()];
    for (const call of [
      ...['median', 'mode', 'unique', 'sort', 'argsort'].map((name) => () => long[name]()),
      () => long.quantile(0.5),
      () => long.cummax(0),
      () => sw.fft.fft(prime),
      () => sw.fft.irfft(prime, prime.length),
      () => sw.cat([other, other, other]),
    ]) {
      expect(call).toThrow(/out of memory: this needs at least/);
      expect([String(call), sw.memory().bytes, size()]).toEqual([String(call), ...before]);
    }
  });

  test('small blocks that were freed do not split it', () => {
    const { sw } = loadSmall();
    sw.scope(() => void [sw.empty(30e6), sw.empty(100)]);
    expect(sw.empty(60e6).numel()).toBe(60e6);
  });
});
