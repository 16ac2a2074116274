import * as sw from '../../dist/index.mjs';
import { mapValues } from '../harness/inputs.mjs';
import { argumentsOf, disposeAll, disposerOf, partsOf, plainValues, trialOf } from './common.mjs';

const isTensor = (part) => part instanceof sw.Tensor;
const bytesOf = (part) => (isTensor(part) ? part.toBytes().length : (part?.byteLength ?? 0));

function prepare(spelling, inputs, reference) {
  const tensors = mapValues(inputs, ({ data, shape, dtype }) =>
    dtype === 'complex64' ? sw.fromBytes(data, { shape, dtype }) : sw.tensor(data, { shape, dtype }),
  );
  if (reference?.dtype) tensors.out ??= sw.zeros(reference.shape, { dtype: reference.dtype });
  const owned = Object.values(tensors);
  const args = argumentsOf(tensors, inputs);

  const run = () => spelling(args, sw);
  // Temporaries that were left over would be parked during a later row, and hide that one's.
  const sample = sw.scope(run);
  const parts = partsOf(sample);
  const answer = parts.map((part) => (isTensor(part) ? part.toTypedArray() : plainValues(part)));
  const result = { shape: sample?.shape, dtype: sample?.dtype, bytes: parts.reduce((n, part) => n + bytesOf(part), 0) };
  const dispose = disposerOf(sample, owned);
  dispose(sample);
  // The base of a view is a temporary too: it holds the result's memory after that is disposed.
  const bytesLeft = sw.scope(() => {
    dispose(run());
    return sw.memory().bytes;
  });
  const hasTemporaries = bytesLeft > sw.memory().bytes;

  // The result must leave the scope, which may otherwise never compute it.
  const call = hasTemporaries ? () => dispose(sw.scope(run)) : () => dispose(run());
  return { ...trialOf(call, answer, () => disposeAll(owned)), result };
}

export async function load(threads) {
  await sw.setNumThreads(threads);
  return { prepare };
}
