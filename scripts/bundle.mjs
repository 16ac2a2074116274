// Bundles the TypeScript facade into dist. Each entry is a thin file over one `core.js`, so that they share a runtime.
import { build, transform } from 'esbuild';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { root, writeIfChanged } from './shell.mjs';

const ENTRIES = { index: 'js/index.ts', io: 'js/io/index.ts' };
const dist = join(root, 'dist');

/** Makes io import the main entry, which puts all of that in the shared file, in its own order. */
const importMainFirst = {
  name: 'import-main-first',
  setup(bundler) {
    bundler.onLoad({ filter: /js[\\/]io[\\/]index\.ts$/ }, ({ path }) => ({
      contents: `import '../index';${readFileSync(path, 'utf8')}`,
      loader: 'ts',
    }));
  },
};

/** The texts of the ES modules `core`, `index` and `io`. */
async function modules(plugins = []) {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: ENTRIES,
    outdir: dist,
    chunkNames: 'core',
    bundle: true,
    splitting: true,
    format: 'esm',
    target: 'es2022',
    plugins: [importMainFirst, ...plugins],
    write: false,
  });
  return Object.fromEntries(outputFiles.map(({ path, text }) => [basename(path, '.js'), text]));
}

function writerInto(folder) {
  mkdirSync(folder, { recursive: true });
  return (file, text) => writeIfChanged(join(folder, file), text);
}

const IMPORTS = /^import \{([^}]*)\} from "\.\/core\.js";/m;
const EXPORTS = /^export \{([^}]*)\};/m;

/** The items of a module's import or export list, as pairs: `a as b` is `['a', 'b']`, and `a` is `['a', 'a']`. */
function namesIn(text, list) {
  return [...list.exec(text)[1].matchAll(/([\w$]+)(?: as ([\w$]+))?/g)].map(([, from, to = from]) => [from, to]);
}

/**
 * The core as CommonJS. It exports the main entry as `main`, and what io imports. Only the latter are getters: esbuild's
 * own CommonJS has one for every op, and compiling those would take a fifth of the load time.
 */
function commonJsCore({ core, index, io }) {
  const sources = (text, list) => new Map(namesIn(text, list).map(([from, to]) => [to, from]));
  const [inCore, imported] = [sources(core, EXPORTS), sources(index, IMPORTS)];
  const main = namesIn(index, EXPORTS).map(([local, name]) => `${name}: ${inCore.get(imported.get(local))}`);
  const shared = namesIn(io, IMPORTS).map(([name]) => `get ${name}() { return ${inCore.get(name)}; }`);
  return core.replace(EXPORTS, () => `module.exports = { main: { ${main.join(', ')} }, ${shared.join(', ')} };`);
}

/** A file loads 5 ms sooner than base64. A bundler for servers leaves the file behind, but follows the `require`. */
const binaryReader = ({ length }) => `function readBinary() {
  try {
    const bytes = process.getBuiltinModule('fs').readFileSync(__dirname + '/stridewise.wasm');
    if (bytes.length === ${length}) return bytes;
  } catch {}
  return fromBase64(require('./stridewise.wasm.json'));
}
`;

/** `import` re-exports the CommonJS module, so a program that uses both gets one runtime. */
function reexports(entry, text) {
  // The suffix lets an op have a reserved word, such as `var`, for its name.
  const list = (spell) =>
    namesIn(text, EXPORTS)
      .map(([, name]) => spell(name, `${name}$`))
      .join(', ');
  return `import sw from './${entry}.js';
const { ${list((name, local) => `${name}: ${local}`)} } = sw;
export { ${list((name, local) => `${local} as ${name}`)} };
`;
}

/** For Node and Jest: CommonJS, as it was written, and quick to load. */
export async function bundleForNode(folder = dist) {
  const write = writerInto(folder);
  const texts = await modules();
  const binary = readFileSync(join(root, 'js/generated/stridewise.wasm'));
  writeFileSync(join(folder, 'stridewise.wasm'), binary);
  write('stridewise.wasm.json', `"${binary.toString('base64')}"`);
  write('core.js', `'use strict';\n${commonJsCore(texts)}${binaryReader(binary)}`);
  // Given `module.exports = require(...)`, Node's `import` would scan all of the core for names.
  write('index.js', "const { main } = require('./core.js');\nmodule.exports = main;\n");
  // Test doubles can replace plain properties, and not esbuild's getters.
  const footer = 'module.exports = { ...module.exports };';
  write('io.js', (await transform(texts.io, { format: 'cjs', banner: "'use strict';", footer })).code);
  for (const entry of Object.keys(ENTRIES)) write(`${entry}.mjs`, reexports(entry, texts[entry]));
}

/** For browsers and bundlers: small ES modules. `binaryModule` takes the place of js/generated/binary.ts. */
export async function bundleForBrowsers(binaryModule) {
  const { minify } = await import('terser');
  const swapBinary = {
    name: 'swap-binary',
    setup: (bundler) => bundler.onResolve({ filter: /generated\/binary$/ }, () => ({ path: binaryModule })),
  };
  const write = writerInto(join(dist, 'browser'));
  write('package.json', '{ "type": "module" }\n');
  for (const [name, text] of Object.entries(await modules([swapBinary]))) {
    const { code } = await minify(text, {
      module: true,
      ecma: 2022,
      // Names keep stack traces readable, and functions stay where they are, which is where V8 optimises them best.
      keep_classnames: true,
      mangle: { keep_fnames: true },
      compress: { passes: 3, inline: 1, reduce_funcs: false },
    });
    write(`${name}.js`, code);
  }
}

/** The entries' types, over those that tsc writes. They name their libraries, so that any tsconfig will do. */
export function writeTypeEntries() {
  const write = writerInto(dist);
  const libraries = ['es2020', 'esnext.disposable'].map((name) => `/// <reference lib="${name}" />\n`).join('');
  for (const [name, source] of Object.entries(ENTRIES)) {
    write(`${name}.d.ts`, `${libraries}export * from '${source.replace(/^js(.*)\.ts$/, './types$1')}';\n`);
    write(`${name}.d.mts`, `export * from './${name}.js';\n`);
  }
}
