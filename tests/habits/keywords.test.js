// No function ignores a keyword that it lacks.
const sw = require('stridewise');
const io = require('stridewise/io');
const { assertRefused } = require('../support/compare');
const { camelCase } = require('../support/encoding');
const { exportedFunctions } = require('../support/exports');
const { Call, readFamilies } = require('../support/recorded');

const x = sw.ones(1, 1, { dtype: 'uint8' });
const generator = new sw.Generator();
const state = generator.getState();
const nothing = () => 0;

/** A file that `torch.save` could not have written is refused only after its keywords. */
const NO_FILE = new Uint8Array(0);

/** Valid arguments for what has no entry in tests/opinfo. Those that are not listed take none. */
const ARGUMENTS = {
  ...{
    tensor: [1],
    asTensor: [1],
    newTensor: [1],
    fromBytes: [NO_FILE],
    toTypedArray: ['uint8'],
    toString: [],
    withData: [nothing],
  },
  ...{ fromOnnx: [{ type: 'uint8', dims: [0], data: NO_FILE }], toOnnx: [x, class {}] },
  ...{ fromImageData: [sw.toImageData(x)], toImageData: [x], update: [0, nothing], slice: [0, 1, 1] },
  ...{ size: [0], stride: [0], isTensor: [x], sharesStorage: [x, x], finfo: ['float32'], iinfo: ['int8'] },
  ...{ scope: [nothing], keep: [x], setNumThreads: [1], manualSeed: [1], setState: [state], setRngState: [state] },
  ...{ 'testing.assertClose': [x, x], saveNpy: [x], saveNpz: [{ x }], saveSafetensors: [{ x }] },
  ...{ loadNpy: [NO_FILE], loadNpz: [NO_FILE], loadTorch: [NO_FILE] },
  ...{ loadSafetensors: [NO_FILE], safetensorsMetadata: [NO_FILE] },
};

const recorded = new Map(
  readFamilies().flatMap(({ ops, storages }) => [...ops].map(([op, lines]) => [op, { lines, storages }])),
);

function methodsOf(object) {
  const descriptors = Object.entries(Object.getOwnPropertyDescriptors(Object.getPrototypeOf(object)));
  return descriptors.flatMap(([name, { value }]) =>
    value && name !== 'constructor' ? [[name, value.bind(object)]] : [],
  );
}

test('an op refuses one', () => {
  for (const [op, { lines, storages }] of recorded) {
    const call = new Call(lines.find(({ result }) => !result?.refused) ?? lines[0], storages);
    const isProperty = Object.getOwnPropertyDescriptor(sw.Tensor.prototype, op)?.get !== undefined;
    if (isProperty || !call.isCallable) continue;
    call.keywords.bogus = 1;
    assertRefused(() => call.run(), 'argument');
  }
});

test('all else refuses one by its name', async () => {
  const isOther = ([name]) => !/^[A-Z]|\.[A-Z]/.test(name) && !recorded.has(camelCase(name).replace(/_$/, ''));
  const others = [...exportedFunctions(), ...Object.entries(io), ...methodsOf(x), ...methodsOf(generator)];
  const ignoring = [];
  for (const [name, fn] of others.filter(isOther)) {
    const call = async () => fn(...(ARGUMENTS[name] ?? []), { bogus: 1 });
    const error = await call().then(nothing, (thrown) => thrown);
    if (!(error instanceof sw.TensorError && error.message.includes("'bogus'"))) ignoring.push(name);
  }
  expect(ignoring).toEqual([]);
  assertRefused(() => new sw.Generator('cpu', { bogus: 1 }), 'argument', /'bogus'/);
});

test('the index and the array that map passes are no keywords', () => {
  expect([x].map(io.saveNpy).map(io.loadNpy).filter(sw.isTensor).map(sw.toImageData)).toEqual([sw.toImageData(x)]);
});
