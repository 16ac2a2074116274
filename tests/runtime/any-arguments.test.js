// Whatever it is given, every function and method returns or throws a TensorError, promptly and without damage.
const assert = require('node:assert/strict');
const { inspect } = require('node:util');
const { runInNewContext } = require('node:vm');
const sw = require('stridewise');
const io = require('stridewise/io');
const { randomFrom, RUNS, SEED } = require('../support/arbitraries');
const { assertRefused, withoutLeaks } = require('../support/compare');
const { exportedFunctions } = require('../support/exports');
const { Hostile } = require('../support/hostile');
const { Call, readFamilies } = require('../support/recorded');

const CALLS = 40 * RUNS;
/** Only turns a hang into a failure that names the call. */
const WATCHDOG_MS = 20_000;
/** A class of errors takes any message, and the thread tests have the one async function. */
const LEFT_OUT = ['TensorError', 'constructor', 'setNumThreads'];

const validCalls = new Map();
for (const { storages, ops } of readFamilies()) {
  for (const [name, lines] of ops) {
    const answered = lines.filter((line) => !line.result?.refused).map((line) => () => new Call(line, storages));
    validCalls.set(name, [...(validCalls.get(name) ?? []), ...answered]);
  }
}

const functions = [...exportedFunctions(), ...Object.entries(io)].map(([name, fn]) => {
  return ['function', name, (args) => (/^class\b/.test(String(fn)) ? new fn(...args) : fn(...args))];
});
const methods = Object.entries(Object.getOwnPropertyDescriptors(sw.Tensor.prototype)).map(([name, { get, value }]) => {
  return ['method', name, ([self, ...args]) => (get ?? value).apply(self, args)];
});

/** A valid call with some arguments replaced, or else any arguments at all. */
function drawArguments(hostile, form, name) {
  const valid = validCalls.get(name.replace(/_$/, ''));
  if (!valid?.length || hostile.random() < 0.15) {
    const first = form === 'method' || hostile.random() < 0.4 ? hostile.tensor() : hostile.any();
    return [first, ...Array.from({ length: hostile.pick([0, 1, 1, 2, 3]) }, () => hostile.any())];
  }
  const { args, keywords } = hostile.pick(valid)();
  const share = hostile.pick([1, 1.5, 3]) / (args.length + Object.keys(keywords).length);
  const vary = (value) => (hostile.random() < share ? hostile.insteadOf(value) : value);
  const changed = args.map(vary);
  if (form === 'method' && !isReal(changed[0])) changed[0] = hostile.tensor(args[0]);
  const named = Object.entries(keywords).map(([key, value]) => [key, vary(value)]);
  if (hostile.random() < 0.1) named.push(['out', hostile.insteadOf(args[0])]);
  return named.length > 0 ? [...changed, Object.fromEntries(named)] : changed;
}

const isReal = (value) => value instanceof sw.Tensor && Object.keys(value).length > 0;
const tensorsIn = (value) => (Array.isArray(value) && value.length < 99 ? value : [value]).filter(isReal);

function contentOf(tensor) {
  try {
    return `${tensor.shape} ${tensor.numel() < 999 && tensor.toBytes()}`;
  } catch (error) {
    return error.code;
  }
}

function describeCall(name, args) {
  const plain = (value, depth) => {
    if (isReal(value)) {
      const text = `${value.dtype}[${value.shape}] by [${value.stride()}] from ${value.storageOffset()}`;
      return { [inspect.custom]: () => text };
    }
    if (value instanceof sw.Tensor || value === sw.Tensor.prototype) return 'a hollow tensor';
    if (Array.isArray(value) && value.length < 99 && depth < 3) return value.map((item) => plain(item, depth + 1));
    return value?.out ? { ...value, out: plain(value.out) } : value;
  };
  return `${name}(${inspect(plain(args, 0), { breakLength: Infinity, maxStringLength: 20, maxArrayLength: 20 })})`;
}

function checkCall(name, invoke, args) {
  const inputs = args.flatMap(tensorsIn);
  const before = inputs.map(contentOf).join();
  let mayHaveWritten = /_$|^(set|update|dispose|cv.fillPoly)$/.test(name) || args.at(-1)?.out !== undefined;
  try {
    const result = invoke(args);
    if (name === 'keep') for (const x of tensorsIn(result)) x.dispose();
    // This is refused unless the result lies within its storage.
    for (const x of tensorsIn(result)) {
      if (!inputs.includes(x) && x.numel() > 0)
        assert.doesNotThrow(() => x.asStrided(x.shape, x.stride(), x.storageOffset()));
    }
  } catch (error) {
    if (!(error instanceof sw.TensorError)) throw error;
    assert.doesNotMatch(error.message, /\[object |^undefined/);
    mayHaveWritten = false;
  }
  if (!mayHaveWritten && name !== 'keep') assert.ok(inputs.map(contentOf).join() === before, 'an input changed');
}

test.each([...functions, ...methods].filter(([, name]) => !LEFT_OUT.includes(name)))('%s %s', (form, name, invoke) => {
  const hostile = new Hostile(
    randomFrom([...form, ...name].reduce((hash, c) => (hash * 31 + c.charCodeAt()) | 0, SEED)),
  );
  let args;
  const run = () => {
    for (let i = 0; i < CALLS; i++)
      withoutLeaks(() => checkCall(name, invoke, (args = drawArguments(hostile, form, name))));
  };
  try {
    runInNewContext('run()', { run }, { timeout: WATCHDOG_MS });
  } catch (cause) {
    throw new Error(`${describeCall(name, args)}\n${cause.message}`, { cause });
  }
});

test('an argument that a getter disposes during the call is refused', () => {
  const [x, index] = [sw.ones(2, 500), sw.tensor([0n])];
  const indices = Object.defineProperty([null], 0, { get: () => (x.dispose(), index) });
  assertRefused(() => x.index(indices), 'disposed');
});
