// Who is timed. Each has a module here whose `load(threads)` gives `{ prepare(spelling, inputs, reference) }`.
import { join } from 'node:path';
import { installDependencies, root, say } from '../../scripts/shell.mjs';

export const TITLES = {
  sw: 'stridewise',
  np: 'numpy-ts',
  tf: 'tfjs',
  jax: 'jax-js',
  ort: 'ONNX Runtime',
  fftjs: 'fft.js',
  pffft: 'PFFFT',
  opencv: 'OpenCV.js',
  transformers: 'transformers.js',
  loop: 'hand-written loop',
  torch: 'native PyTorch',
  memcpy: 'memcpy',
};

export const LIBRARIES = ['np', 'tf', 'jax', 'ort', 'fftjs', 'pffft', 'opencv', 'transformers'];

async function load(id, threads) {
  if (LIBRARIES.includes(id)) installDependencies(join(root, 'bench'));
  const contender = await (await import(`./${id}.mjs`)).load(threads);
  if (!contender.skipped) return contender;
  say(`${TITLES[id]} is skipped: ${contender.skipped}`);
}

/** For each id, a function that loads that contender when it is first needed, or gives undefined if it cannot run. */
export function lazyContenders(ids, threads) {
  const loaded = {};
  return Object.fromEntries(ids.map((id) => [id, () => (loaded[id] ??= load(id, threads))]));
}
