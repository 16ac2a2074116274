// A spelling is traced once under jit. With `{ eager }` it is called as it is, for jobs that start from TypedArrays.
import * as jax from '@jax-js/jax';
import { mapValues } from '../harness/inputs.mjs';
import { argumentsOf, disposeAll, partsOf, plainValues, trialOf } from './common.mjs';

const library = { ...jax.numpy, lax: jax.lax, nn: jax.nn, jit: jax.jit, random: jax.random };

function upload({ data, shape, dtype }) {
  if (dtype.includes('float')) return library.array(data, { shape });
  return library.array(Int32Array.from(data), { shape, dtype: dtype === 'bool' ? 'bool' : 'int32' });
}

async function prepare(spelling, inputs) {
  const tensors = mapValues(inputs, upload);
  const [names, owned] = [Object.keys(tensors), Object.values(tensors)];
  const named = (arrays) => Object.fromEntries(names.map((name, i) => [name, arrays[i]]));
  const compiled = jax.jit((...arrays) => spelling(named(arrays), library));
  const args = argumentsOf(tensors, inputs);
  const run = spelling.eager ? () => spelling.eager(args, library) : () => compiled(...owned.map((array) => array.ref));
  const isArray = (part) => part instanceof jax.Array;
  const answer = partsOf(await run()).map((part) => plainValues(isArray(part) ? part.dataSync() : part));
  const call = async () => {
    for (const part of partsOf(await run())) if (isArray(part)) (await part.blockUntilReady()).dispose();
  };
  return trialOf(call, answer, () => disposeAll([...owned, compiled]), true);
}

export async function load() {
  await jax.init('wasm');
  jax.defaultDevice('wasm');
  return { prepare };
}
