// Hand-written JavaScript on TypedArrays, into an `out` that is allocated beforehand.
import { mapValues } from '../harness/inputs.mjs';
import { argumentsOf, partsOf, plainValues, trialOf } from './common.mjs';

function prepare(spelling, inputs, { answer: [expected] }) {
  const Type = expected instanceof BigInt64Array ? Int32Array : expected.constructor;
  const args = argumentsOf(
    { out: new Type(expected.length), ...mapValues(inputs, ({ data }) => data.slice()) },
    inputs,
  );
  return trialOf(() => spelling(args), partsOf(spelling(args) ?? args.out).map(plainValues));
}

export const load = () => ({ prepare });
