// Assertions on tensors. They use node:assert, which is quick in loops and works outside Jest too.
const assert = require('node:assert/strict');
const sw = require('stridewise');
const { allocatedBytes } = require('./internals');

/** The relative error that rounding may cause. */
const ROUNDING = { float16: 2e-3, bfloat16: 1.6e-2, float32: 1e-5, float64: 1e-12, complex64: 1e-5, complex128: 1e-12 };

const valuesOf = (tensor) => (tensor instanceof sw.Tensor ? tensor.toTypedArray() : tensor.values());

/**
 * Requires the same dtype, shape and values. Either may be a tensor or a Reference. NaN equals NaN, and 0 differs from
 * -0. A `tolerance` of 1 allows for rounding in floating-point values, and a larger one for so many times more.
 * Errors are relative to the value, or to `scale` if that is larger. In uint8, each may be off by `levels`.
 */
function assertSame(actual, expected, tolerance = 0, scale = 1, levels = 0) {
  assert.equal(`${actual.dtype}[${actual.shape}]`, `${expected.dtype}[${expected.shape}]`);
  const [found, wanted] = [valuesOf(actual), valuesOf(expected)];
  const allowed = tolerance * (ROUNDING[expected.dtype] ?? 0);
  const { is } = Object;
  for (let i = 0; i < wanted.length; i++) {
    if (is(found[i], wanted[i])) continue;
    if (expected.dtype === 'uint8' && Math.abs(found[i] - wanted[i]) <= levels) continue;
    if (allowed > 0 && Math.abs(found[i] - wanted[i]) / Math.max(scale, Math.abs(wanted[i])) <= allowed) continue;
    assert.fail(`element ${i} of ${actual.dtype}[${actual.shape}] is ${show(found[i])}, not ${show(wanted[i])}`);
  }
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

module.exports = { assertRefused, assertSame, withoutLeaks };
