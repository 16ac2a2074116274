// Runs a program in one scope and reads its values only at the end, with ops deferred at any size. That must give what
// running each op at once, and reading its result, gives.
import { createRequire } from 'node:module';
import { invoke } from './replay.mjs';

const require = createRequire(import.meta.url);
const sw = require('stridewise');
const { digestOf } = require('../support/digest');
const { decode, decodeKeywords } = require('../support/encoding');
const { setFusionThreshold } = require('../support/internals');

/** Each step's refusal, or its strides and its values at the end. `afterStep` gets the tensors that a step made. */
function outcomes(steps, afterStep) {
  const variables = [];
  const run = (step) => {
    if (step.op === undefined)
      return [(variables[step.variable] = decode(step.base).asStrided(step.shape, step.stride, step.offset))];
    const tensorOf = (number) => variables[number];
    // What such a step gives may not be defined, so PyTorch's result stands in.
    const result = step.check
      ? decode(step.result)
      : invoke(step, decode(step.args, tensorOf), decodeKeywords(step.kwargs, tensorOf));
    const parts = [result].flat(Infinity);
    [step.result].flat(Infinity).forEach((expected, i) => expected?.shape && (variables[expected.variable] = parts[i]));
    return parts;
  };
  const attempt = (step) => {
    try {
      const parts = run(step);
      afterStep(parts);
      return parts;
    } catch (error) {
      if (!(error instanceof sw.TensorError)) throw error;
      return [error.message];
    }
  };
  return sw.scope(() => steps.map(attempt).map((parts) => `${parts.map((x) => x?.stride?.())} ${digestOf(parts)}`));
}

/** The first step whose outcome depends on when it is read, if any. */
export function findUnreadDifference(steps) {
  const threshold = setFusionThreshold(2 ** 32 - 1);
  const read = outcomes(steps, digestOf);
  setFusionThreshold(0);
  const unread = outcomes(steps, () => {});
  setFusionThreshold(threshold);
  const step = steps.find((_, i) => read[i] !== unread[i]);
  return step && { step, message: 'the outcome differs when values are read only at the end' };
}
