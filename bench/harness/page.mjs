// The side of chromium.mjs that runs in the page.
import { rowsOf } from './inputs.mjs';
import { measureRow } from './measure.mjs';

const MODULES = {
  sw: () => import('../contenders/sw.mjs'),
  np: () => import('../contenders/np.mjs'),
  async tf() {
    const { setWasmPaths } = await import('@tensorflow/tfjs-backend-wasm');
    setWasmPaths('/bench/node_modules/@tensorflow/tfjs-backend-wasm/dist/');
    return import('../contenders/tf.mjs');
  },
  jax: () => import('../contenders/jax.mjs'),
  ort: () => import('../contenders/ort.mjs'),
  loop: () => import('../contenders/loop.mjs'),
};

const loaded = {};

export async function measure(file, name, { ids, threads, seed, ms }) {
  const rows = await rowsOf((await import(`../rows/${file.replace(/\.mjs$/, '')}.mjs`)).default, seed);
  const loaderOf = (id) => () => (loaded[id] ??= MODULES[id]().then((module) => module.load(threads)));
  const here = ids.filter((id) => id in MODULES || id === 'memcpy');
  return measureRow(rows[name], Object.fromEntries(here.map((id) => [id, loaderOf(id)])), { seed, ms });
}
