// Replays each case of tests/opinfo/recorded through every form of its op.
const assert = require('node:assert/strict');
const sw = require('stridewise');
const { assertAnswer, assertRefused, assertTelling, withoutLeaks } = require('./support/compare');
const { asPyTorchGives, decode, functionNamed } = require('./support/encoding');
const { assertFields, assertProperty } = require('./support/properties');
const { Call, readFamilies } = require('./support/recorded');

/** A tensor like `x` whose dims lie in reverse order, each backwards and with gaps. */
function awkwardLike(x) {
  const base = sw.ones(x.shape.map((size) => 2 * size).reverse(), { dtype: x.dtype });
  return base.T.get(...x.shape.map(() => '::-2'));
}

/** Ops that write into their first argument and return it, though their names have no underscore. */
const WRITERS = ['set', 'cv.fillPoly'];

const isNewTensor = (expected) => expected?.bytes !== undefined && expected.view === undefined;

function checkResult(call, actual, expected, options) {
  if (call.check) assertProperty(call.check, actual, decode(expected), call.args);
  checkParts(call, actual, expected, options);
  assertFields(actual, call.fields);
  const next = options?.next ?? call.next;
  if (next !== undefined) assert.equal(sw.rand([]).item(), next, 'the generator has not advanced as far');
}

function checkParts(call, actual, expected, { checksLayout = true } = {}) {
  if (Array.isArray(expected)) {
    assert.equal(actual.length, expected.length);
    return expected.forEach((item, i) => checkParts(call, actual[i], item, { checksLayout }));
  }
  if (expected?.bytes === undefined) return assert.equal(actual, decode(expected));
  if (!call.check) {
    assertTelling(decode(expected), call);
    assertAnswer(actual, decode(expected), call);
  }
  if (!checksLayout || actual.numel() === 0) return;
  const isView = call.tensors.some((input) => sw.sharesStorage(input, actual));
  assert.equal(isView, expected.view !== undefined, `the result is ${isView ? 'a view' : 'a copy'}`);
  if (isView) assert.equal(actual.storageOffset(), expected.view);
  const relevant = (strides) => strides.filter((_, dim) => actual.size(dim) > 1).join();
  if (expected.stride) assert.equal(relevant(actual.stride()), relevant(expected.stride));
}

function checkReading(call, run, options) {
  if (call.result?.refused) assertRefused(run, call.code);
  else {
    const result = asPyTorchGives(call.name, run(), call.result);
    checkResult(call, result, call.result, options);
    assert.ok(!call.tensors.includes(result), 'an input was returned');
  }
  call.assertInputsUnchanged();
}

function checkWriting(call, run, expected) {
  const [target] = call.args;
  if (expected.refused) assertRefused(run, call.code);
  else {
    const original = target.clone();
    const { shape } = target;
    const place = target.get();
    assert.equal(run(), target);
    checkResult(call, target, expected, { checksLayout: false, next: call.nextInPlace });
    // Undoing the write shows whether anything outside the target changed.
    if (expected.view === undefined || WRITERS.includes(call.name)) place.copy_(original.view(shape));
  }
  call.assertInputsUnchanged();
}

function checkOut(call, makeOut) {
  const out = makeOut(decode(call.result));
  assert.equal(call.run({ out }), out);
  checkResult(call, out, call.result, { checksLayout: false });
  call.assertInputsUnchanged();
}

/** The order of a random op's draws follows the layout. */
const mayBeRelaid = (call, line) => call.hasPlainForm && line.seed === undefined;

const dependsOnLayout = ({ op, args }) =>
  op.startsWith('as_strided') || (op === 'view_copy' && typeof args[1] === 'string');

/** Each form: whether a case has it, and how it is checked. */
const FORMS = {
  function: [
    (call, line) => !WRITERS.includes(call.name) && (line.function || functionNamed(call.name)),
    (call) => checkReading(call, () => call.asFunction()),
  ],
  method: [
    (call, line) => line.method !== undefined && line.op !== 'set',
    (call) => checkReading(call, () => call.asMethod()),
  ],
  writing: [(call) => WRITERS.includes(call.name), (call) => checkWriting(call, () => call.run(), call.result)],
  'in-place': [
    (call, line) => line.inPlace,
    (call) => checkWriting(call, () => call.inPlace(), call.changed === 'same' ? call.result : call.changed),
  ],
  'strided out': [(call, line) => call.takesOut && mayBeRelaid(call, line), (call) => checkOut(call, awkwardLike)],
  'resized out': [
    (call) => call.takesOut,
    (call) => checkOut(call, (result) => sw.ones(result.numel() + 1, { dtype: result.dtype })),
  ],
  'strided inputs': [
    (call, line) => [line.result].flat().every(isNewTensor) && mayBeRelaid(call, line) && !dependsOnLayout(line),
    (call) => {
      call.replaceInputs((input) => awkwardLike(input).copy_(input));
      checkReading(call, () => call.run(), { checksLayout: false });
    },
  ],
};

describe.each(readFamilies())('$stem', ({ storages, ops }) => {
  test.each([...ops.keys()])('%s', (name) => {
    for (const line of ops.get(name)) {
      for (const [form, [applies, check]] of Object.entries(FORMS)) {
        try {
          withoutLeaks(() => {
            const call = new Call(line, storages);
            if (applies(call, line)) check(call);
          });
        } catch (cause) {
          throw new Error(`the ${form} form of ${new Call(line, storages)}\n${cause.message}`, { cause });
        }
      }
    }
  });
});
