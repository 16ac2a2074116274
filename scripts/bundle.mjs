// Bundles the TypeScript facade, with the binary inside it, into dist. Each entry is a thin file over one `core.js`, so
// that they share a runtime.
import { build, transform } from 'esbuild';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { root, writeIfChanged } from './shell.mjs';

const ENTRIES = Object.entries({ index: 'js/index.ts', io: 'js/io/index.ts' }).filter(([, file]) =>
  existsSync(join(root, file)),
);

/** Makes every entry import the main one, which puts all of that in the shared file, in its own order. */
const importMainFirst = {
  name: 'import-main-first',
  setup(bundler) {
    bundler.onLoad({ filter: /js[\\/]io[\\/]index\.ts$/ }, ({ path }) => ({
      contents: `import '../index';${readFileSync(path, 'utf8')}`,
      loader: 'ts',
    }));
  },
};

/** ES modules, as a list of names and texts. */
async function modules(plugins = []) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: Object.fromEntries(ENTRIES),
    outdir: 'dist',
    chunkNames: 'core',
    bundle: true,
    splitting: true,
    format: 'esm',
    target: 'es2022',
    plugins: [importMainFirst, ...plugins],
    metafile: true,
    write: false,
  });
  return outputFiles.map(({ path, text }) => {
    const name = basename(path, '.js');
    return { name, text, exports: metafile.outputs[`dist/${name}.js`].exports };
  });
}

const dist = join(root, 'dist');

function writerInto(folder) {
  mkdirSync(folder, { recursive: true });
  return (file, text) => writeIfChanged(join(folder, file), text);
}

/** `import` re-exports the CommonJS module, so a program that uses both gets one runtime. */
function reexports(name, exports) {
  // The suffix lets an op have a reserved word, such as `var`, for its name.
  const list = (spell) => exports.map((key) => spell(key, `${key}$`)).join(', ');
  return `import sw from './${name}.js';
const { ${list((key, local) => `${key}: ${local}`)} } = sw;
export { ${list((key, local) => `${local} as ${key}`)} };
`;
}

const IMPORTS = /^import \{([^}]*)\} from ("[^"]+");/m;
const EXPORTS = /^export \{([^}]*)\};/m;
const namesIn = (list = '') => list.match(/[\w$]+( as [\w$]+)?/g)?.map((item) => item.split(' as ')) ?? [];

/**
 * CommonJS with plain properties, except for the `live` names. esbuild's own has a getter for each export, and
 * compiling those would take a fifth of the load time.
 */
function plainCommonJs(text, live = []) {
  const property = ([local, name = local]) =>
    live.includes(name) ? `get ${name}() { return ${local}; }` : `${name}: ${local}`;
  const binding = ([name, local = name]) => `${name}: ${local}`;
  return `'use strict';\n${text}`
    .replace(IMPORTS, (_, list, from) => `const { ${namesIn(list).map(binding).join(', ')} } = require(${from});`)
    .replace(EXPORTS, (_, list) => `module.exports = { ${namesIn(list).map(property).join(', ')} };`);
}

/** For Node and Jest: CommonJS, as it was written, and quick to load. */
export async function bundleForNode(folder = dist) {
  const write = writerInto(folder);
  const { core, index, io } = Object.fromEntries((await modules()).map((module) => [module.name, module]));
  write('index.js', plainCommonJs(index.text));
  write('index.mjs', reexports('index', index.exports));
  if (!io) return;
  const usedByIo = namesIn(IMPORTS.exec(io.text)?.[1]).map(([name]) => name);
  write('core.js', plainCommonJs(core.text, usedByIo));
  write('io.js', (await transform(io.text, { format: 'cjs', banner: "'use strict';" })).code);
  write('io.mjs', reexports('io', io.exports));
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
  for (const { name, text } of await modules([swapBinary])) {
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
  for (const [name, source] of ENTRIES) {
    write(`${name}.d.ts`, `${libraries}export * from '${source.replace(/^js(.*)\.ts$/, './types$1')}';\n`);
    write(`${name}.d.mts`, `export * from './${name}.js';\n`);
  }
}
