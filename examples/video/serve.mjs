// Bundles the app into build/video, and serves it with the headers that allow threads.
import { build } from 'esbuild';
import { copyFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { ISOLATED, serve } from '../../scripts/serve.mjs';
import { root } from '../../scripts/shell.mjs';
import { model } from './model.mjs';

const RUNTIME = 'ort-wasm-simd-threaded.wasm';
const outdir = join(root, 'build/video');

await build({
  absWorkingDir: join(root, 'examples/video'),
  entryPoints: ['index.html', 'page.mjs', 'worker.mjs'],
  loader: { '.html': 'copy' },
  outExtension: { '.js': '.mjs' },
  bundle: true,
  format: 'esm',
  outdir,
});
copyFileSync(createRequire(import.meta.url).resolve(`onnxruntime-web/${RUNTIME}`), join(outdir, RUNTIME));
writeFileSync(join(outdir, 'model.onnx'), model);

// Port 0 is any free one.
const { url } = await serve(outdir, { headers: () => ISOLATED, port: Number(process.env.PORT ?? 0) });
console.log(`The example is at ${url}`);
