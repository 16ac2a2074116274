// Assertions on tensors. They use node:assert, which is quick in loops and works outside Jest too.
const assert = require('node:assert/strict');
const sw = require('stridewise');
const { allocatedBytes } = require('./internals');

/** The relative error that rounding may cause. */
const ROUNDING = { float16: 2e-3, bfloat16: 1.6e-2, float32: 1e-5, float64: 1e-12, complex64: 1e-5, complex128: 1e-12 };

const valuesOf = (tensor) => (tensor instanceof sw.Tensor ? tensor.toTypedArray() : tensor.values());

/** The first position at which the values differ by more than `allowedError(wanted)`, or -1. */
function findMismatch(found, wanted, allowedError) {
  for (let i = 0; i < wanted.length; i++) {
    if (Object.is(found[i], wanted[i])) continue;
    const allowed = typeof wanted[i] === 'number' ? allowedError(Math.abs(wanted[i])) : 0;
    if (!(allowed > 0 && allowed < Infinity && Math.abs(found[i] - wanted[i]) <= allowed)) return i;
  }
  return -1;
}

function assertWithin(actual, expected, allowedError) {
  const type = `${actual.dtype}[${actual.shape}]`;
  assert.equal(type, `${expected.dtype}[${expected.shape}]`);
  const [found, wanted] = [valuesOf(actual), valuesOf(expected)];
  const i = findMismatch(found, wanted, allowedError);
  if (i >= 0) assert.fail(`element ${i} of ${type} is ${show(found[i])}, not ${show(wanted[i])}`);
}

/**
 * Requires the same dtype, shape and values. Either may be a tensor or a Reference. NaN equals NaN, and 0 differs from
 * -0. A `tolerance` of 1 allows for rounding in floating-point values, and a larger one for so many times more.
 * Errors are relative to the value, or to `scale` if that is larger. In uint8, each may be off by `levels`.
 */
function assertSame(actual, expected, tolerance = 0, scale = 1, levels = 0) {
  const relative = tolerance * (ROUNDING[expected.dtype] ?? 0);
  assertWithin(actual, expected, (size) => (expected.dtype === 'uint8' ? levels : relative * Math.max(scale, size)));
}

/**
 * The error allowed against a library's answer, by the size of an element. Unless a sum has given a `scale`, a small
 * answer is held to its own size. A half dtype is computed in float32 and rounded once, so only that part of its error
 * grows with the tolerance and the scale.
 */
function allowanceFor(expected, { tolerance = 0, scale, levels = 0 }) {
  const { dtype } = expected;
  if (!tolerance || !ROUNDING[dtype]) return () => (dtype === 'uint8' ? levels : 0);
  const largest = valuesOf(expected).reduce((most, x) => (Number.isFinite(x) ? Math.max(most, Math.abs(x)) : most), 0);
  const { tiny, bits } = sw.finfo(dtype);
  const floor = Math.max(scale ?? Math.min(largest, 1), tiny);
  if (bits > 16) return (size) => tolerance * ROUNDING[dtype] * Math.max(floor, size) || Number.MIN_VALUE;
  return (size) =>
    tolerance * ROUNDING.float32 * Math.max(floor, size) +
    Math.min(tolerance, 1) * ROUNDING[dtype] * Math.max(tiny, size);
}

/** Requires a library's answer, within the `tolerance`, `scale` and `levels` of a recorded call or a fuzzer's step. */
function assertAnswer(actual, expected, call) {
  assertWithin(actual, expected, allowanceFor(expected, call));
}

/** Requires that zeros would not pass for an answer that has other values. */
function assertTelling(expected, call) {
  const values = valuesOf(expected);
  const zeros = values.map((value) => (value === 0 ? value : typeof value === 'bigint' ? 0n : 0));
  const passes = values.some(Boolean) && findMismatch(zeros, values, allowanceFor(expected, call)) < 0;
  assert.ok(!passes, 'the tolerance would accept an answer of zeros; give the case larger values or less tolerance');
}

const show = (value) => (Object.is(value, -0) ? '-0' : String(value));

/** Requires a TensorError that leaks nothing, with this code and message (a string or a pattern) if given. */
function assertRefused(call, code, message) {
  const before = sw.memory().bytes;
  try {
    call();
  } catch (error) {
    if (!(error instanceof sw.TensorError)) throw error;
    if (code !== undefined) assert.equal(error.code, code, `the code is '${error.code}' for "${error.message}"`);
    if (typeof message === 'string') assert.equal(error.message, message);
    else if (message !== undefined) assert.match(error.message, message);
    assert.ok(sw.memory().bytes <= before, 'a refused call leaked, or its arguments were made inside the callback');
    return error;
  }
  assert.fail(`this was not refused: ${call}`);
}

/** Runs `body` in a scope, and requires that it leaves no memory held. */
function withoutLeaks(body) {
  const [before, allocated] = [sw.memory().bytes, allocatedBytes()];
  sw.scope(() => void body());
  assert.ok(allocatedBytes() <= allocated, `${allocatedBytes() - allocated} bytes leaked in the C++`);
  assert.ok(sw.memory().bytes <= before, `${sw.memory().bytes - before} bytes leaked`);
}

module.exports = { assertAnswer, assertRefused, assertSame, assertTelling, withoutLeaks };
