// Runs one program of programs.py in stridewise, and compares each step with PyTorch's answer.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';

// Through require, the sanitized build can take the package's place.
const require = createRequire(import.meta.url);
const sw = require('stridewise');
const { assertRefused, assertSame, withoutLeaks } = require('../support/compare');
const { camelCase, decode, decodeKeywords } = require('../support/encoding');

/** A copy with the same dim order, in which every stride is negative. PyTorch has no such tensor. */
function mirrored(x) {
  const backwards = x.shape.map(() => '::-1');
  return x
    .clone()
    .get(...backwards)
    .copy_(x);
}

const stridesOf = (shape, stride) => (shape.includes(0) ? '' : stride.filter((_, dim) => shape[dim] > 1).join());

function invoke(step, args, keywords) {
  const name = camelCase(step.op);
  const all = Object.keys(keywords).length > 0 ? [...args, keywords] : args;
  if (name in sw) return sw[name](...all);
  const member = args[0][name];
  return typeof member === 'function' ? member.apply(args[0], all.slice(1)) : member;
}

class Replay {
  variables = [];

  /** `variant` picks a way to call that must not change the answers. */
  constructor(variant) {
    this.variant = variant;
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
    const mayVary = isFresh && !/^(as_strided|view_copy)/.test(step.op);
    const tensorOf = (number) => {
      inputs.push(this.variable(number));
      return mayVary && this.variant === 'mirrored' ? mirrored(inputs.at(-1)) : inputs.at(-1);
    };
    const [args, keywords] = [decode(step.args, tensorOf), decodeKeywords(step.kwargs, tensorOf)];
    if (mayVary && this.variant === 'out' && step.result.shape && step.op !== 'get')
      keywords.out = mirrored(sw.ones(step.result.shape, { dtype: step.result.dtype }));
    const call = () => invoke(step, args, keywords);
    if (step.refusal) assertRefused(call);
    else if (step.base) this.checkWrite(step, call());
    else this.checkResult(step, call(), step.result, mayVary && this.variant !== 'plain' ? null : inputs);
  }

  checkWrite(step, target) {
    const expected = decode(step.base);
    const base = target.asStrided(expected.shape, [1], 0);
    assertSame(base, expected, step.tolerance, step.scale);
    base.copy_(expected);
  }

  /** Later steps go on from PyTorch's bits and layout, so that rounding does not build up. */
  checkResult(step, actual, expected, inputs) {
    if (Array.isArray(expected)) {
      assert.equal(actual.length, expected.length);
      return expected.forEach((item, i) => this.checkResult(step, actual[i], item, inputs));
    }
    if (expected.shape === undefined) return assert.equal(actual, expected);
    const values = decode(expected);
    assertSame(actual, values, step.tolerance, step.scale);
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

/** The first step whose answer differs from PyTorch's, and how. Undefined if there is none. */
export function findDifference(steps, variant) {
  const replay = new Replay(variant);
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
