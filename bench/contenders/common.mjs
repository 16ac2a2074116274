// What the contenders that run in this process share.
import { mapValues } from '../harness/inputs.mjs';
import { timeCall } from '../harness/timing.mjs';

/** The results of a call, which may give one or a list. */
export const partsOf = (result) => (Array.isArray(result) && typeof result[0] === 'object' ? [...result] : [result]);

/** A copy of a result that is not a tensor: a scalar, or a plain or typed array. */
export const plainValues = (part) => (typeof part === 'object' ? part.slice() : [part]);

/** The first argument of a spelling: the library's tensors, and under `raw` the TypedArrays that they came from. */
export const argumentsOf = (tensors, inputs) => ({ ...tensors, raw: mapValues(inputs, ({ data }) => data) });

/** A function that disposes a call's results, unless they are inputs. It is chosen once, to cost a small call little. */
export function disposerOf(sample, inputs) {
  const isNew = (part) => typeof part?.dispose === 'function' && !inputs.includes(part);
  if (isNew(sample)) return (result) => result.dispose();
  return partsOf(sample).every(isNew) ? disposeAll : () => {};
}

export function disposeAll(tensors) {
  for (const tensor of tensors) tensor.dispose();
}

export const trialOf = (call, answer, release, isAsync) => ({
  answer,
  release,
  time: (ms) => timeCall(call, ms, isAsync),
});
