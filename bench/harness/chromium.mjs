// Runs rows in Chromium, with the same harness and contenders as in Node. page.mjs is the other side.
import { build } from 'esbuild';
import { basename, join } from 'node:path';
import { ISOLATED, serve } from '../../scripts/serve.mjs';
import { installDependencies, root } from '../../scripts/shell.mjs';
import { launch } from '../../tests/browser/browsers.mjs';
import { choose } from './options.mjs';

/** Only an isolated page has shared memory and threads. */
const HEADERS = { isolated: ISOLATED, plain: {} };

/** What the page loads as it is published. */
const UNBUNDLED = [
  [/^stridewise$|dist\/index\.mjs$/, () => '/dist/browser/index.js'],
  [/\.\.\/dist\/\w+\.mjs$/, (path) => `/dist/browser/${basename(path, '.mjs')}.js`],
  [/^stridewise\//, (path) => `/dist/browser/${path.split('/')[1]}.js`],
  [/^onnxruntime-web$/, () => '/bench/node_modules/onnxruntime-web/dist/ort.wasm.bundle.min.mjs'],
];

function bundle() {
  const setup = (bundler) => {
    for (const [filter, urlOf] of UNBUNDLED)
      bundler.onResolve({ filter }, ({ path }) => ({ path: urlOf(path), external: true }));
  };
  return build({
    entryPoints: [join(root, 'bench/harness/page.mjs')],
    outdir: join(root, 'build/bench/page'),
    bundle: true,
    splitting: true,
    format: 'esm',
    external: ['node:*'],
    plugins: [{ name: 'unbundled', setup }],
    logLevel: 'error',
  });
}

export async function openPage(kind, settings) {
  choose('kind of page', [kind], Object.keys(HEADERS));
  installDependencies(join(root, 'bench'));
  await bundle();
  const server = await serve(root, { headers: () => HEADERS[kind] });
  const browser = await launch('chromium');
  const page = await browser.newPage();
  // Any file will do for a page.
  await page.goto(`${server.url}bench/run.mjs`);
  const inPage = async (...args) => (await import('/build/bench/page/page.js')).measure(...args);
  return {
    version: `${await browser.version()}, ${kind}`,
    measure: (file, name) => page.evaluate(inPage, file, name, settings),
    async close() {
      await browser.close();
      server.close();
    },
  };
}
