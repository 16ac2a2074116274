// Runs one program of programs.py in stridewise, and compares each step with PyTorch's answer.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { VARIANTS } from './variants.mjs';

// Through require, the sanitized build can take the package's place.
const require = createRequire(import.meta.url);
const sw = require('stridewise');
const { assertAnswer, assertRefused, withoutLeaks } = require('../support/compare');
const { probe, withFailures } = require('../sanitized/failures');
const {
  asPyTorchGives,
  callWithInts,
  camelCase,
  decode,
  decodeKeywords,
  functionNamed,
} = require('../support/encoding');
const { isOfEntry } = require('../support/exports');
const { digestOf } = require('../support/digest');
const { assertFields, assertProperty } = require('../support/properties');

const stridesOf = (shape, stride) => (shape.includes(0) ? '' : stride.filter((_, dim) => shape[dim] > 1).join());

export function invoke(step, args, keywords) {
  const name = camelCase(step.op);
  const all = Object.keys(keywords).length > 0 ? [...args, keywords] : args;
  if (step.seed !== undefined) sw.manualSeed(step.seed);
  const fn = functionNamed(name);
  if (fn) return asPyTorchGives(name, callWithInts(fn, all), step.result);
  const member = args[0][name];
  return typeof member === 'function' ? callWithInts(member.bind(args[0]), all.slice(1)) : member;
}

/** In the sanitized build, a call first runs out of memory at each allocation in turn, which must do no harm. */
function afterFailures(call) {
  let result;
  for (let n = 0; probe && n < 40; n++) {
    try {
      withFailures(
        (i) => i >= n,
        () => (result = call()),
      );
      return result;
    } catch (error) {
      if (error.code !== 'memory') throw error;
    }
  }
  return call();
}

class Replay {
  variables = [];

  /** `variant` picks a way to call that must not change the answers. */
  constructor(variant, digests) {
    this.variant = variant;
    this.digests = digests;
  }

  /** Values may differ from PyTorch's by rounding, but not from those of an earlier replay. */
  compare(step, actual, expected, key) {
    if (step.check) return;
    assertAnswer(actual.dtype === 'bool' ? actual.byte().bool() : actual, expected, step);
    if (!this.digests || !(step.tolerance || step.levels)) return;
    const digest = digestOf(actual);
    assert.ok(digest === (this.digests.get(key) ?? digest), 'the bits depend on the number of threads');
    this.digests.set(key, digest);
  }

  variable(number) {
    return this.variables[number] ?? assert.fail('a step is missing');
  }

  run(step) {
    if (step.op === undefined) {
      this.variables[step.variable] = decode(step.base).asStrided(step.shape, step.stride, step.offset);
      return;
    }
    const inputs = [];
    const isFresh = [step.result].flat().every((result) => result?.isView === false && !result.shape.includes(0));
    const mayVary = isFresh && step.seed === undefined && !step.inputs && !/^(as_strided|view_copy)/.test(step.op);
    const takesOut = mayVary && step.result?.shape && step.op !== 'get' && !isOfEntry(step.op);
    const { input = (x) => x, out } = mayVary ? VARIANTS[this.variant](takesOut && step.result) : {};
    const tensorOf = (number) => {
      inputs.push(this.variable(number));
      return input(inputs.at(-1));
    };
    const [args, keywords] = [decode(step.args, tensorOf), decodeKeywords(step.kwargs, tensorOf)];
    if (takesOut && out) keywords.out = out();
    const call = () => invoke(step, args, keywords);
    const complete = () => (this.variant === 'plain' ? call() : afterFailures(call));
    // An input that comes back from being parked would look like a leak.
    for (const x of inputs) x.get().dispose();
    if (step.refusal) assertRefused(call);
    else if (step.base) this.checkWrite(step, complete(), step.base);
    else {
      const result = complete();
      if (step.check) assertProperty(step.check, result, decode(step.result), args);
      assertFields(result, step.fields);
      for (const { tensor, base } of step.inputs ?? []) this.checkWrite(step, this.variable(tensor), base);
      this.checkResult(step, result, step.result, mayVary && this.variant !== 'plain' ? null : inputs);
    }
  }

  /** `storage` is what the whole storage of `target` must hold. */
  checkWrite(step, target, storage) {
    const expected = decode(storage);
    const base = target.asStrided(expected.shape, [1], 0);
    this.compare(step, base, expected, storage);
    base.copy_(expected);
  }

  /** Later steps go on from PyTorch's bits and layout, so that rounding does not build up. */
  checkResult(step, actual, expected, inputs) {
    if (Array.isArray(expected)) {
      assert.equal(actual.length, expected.length);
      return expected.forEach((item, i) => this.checkResult(step, actual[i], item, inputs));
    }
    if (expected?.shape === undefined) return assert.equal(actual, expected);
    const values = decode(expected);
    this.compare(step, actual, values, expected);
    const { shape, stride, offset, isView, variable } = expected;
    if (inputs && values.numel() > 0) {
      const sharesInput = inputs.some((input) => sw.sharesStorage(input, actual));
      assert.ok(sharesInput === isView, `the result is ${isView ? 'a copy' : 'a view'}`);
      const [found, wanted] = [stridesOf(shape, actual.stride()), stridesOf(shape, stride)];
      if (isView) assert.equal(`${found} from ${actual.storageOffset()}`, `${wanted} from ${offset}`);
    }
    const place = (isView ? actual : values.clone()).asStrided(shape, stride, offset);
    this.variables[variable] = isView ? place : place.copy_(values);
  }
}

/** The first step whose answer differs from PyTorch's, if any. Replays that share a Map of `digests` must agree. */
export function findDifference(steps, variant, digests) {
  const replay = new Replay(variant, digests);
  let step;
  try {
    withoutLeaks(() => {
      for (step of steps) replay.run(step);
    });
  } catch (error) {
    const message = error.message.startsWith('this was not refused') ? `PyTorch says ${step.refusal}` : error.message;
    return { step, message };
  }
}
