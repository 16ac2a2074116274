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

function write(file, text) {
  mkdirSync(join(root, 'dist', file, '..'), { recursive: true });
  writeIfChanged(join(root, 'dist', file), text);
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

/** For Node and Jest: CommonJS, as it was written, and quick to load. */
export async function bundleForNode() {
  for (const { name, text, exports } of await modules()) {
    // Plain properties are quicker than esbuild's getters, and test doubles can replace them.
    const footer = name === 'core' ? '' : 'module.exports = { ...module.exports };';
    write(`${name}.js`, (await transform(text, { format: 'cjs', banner: "'use strict';", footer })).code);
    if (name !== 'core') write(`${name}.mjs`, reexports(name, exports));
  }
}

/** For browsers and bundlers: small ES modules. `binaryModule` takes the place of js/generated/binary.ts. */
export async function bundleForBrowsers(binaryModule) {
  const { minify } = await import('terser');
  const swapBinary = {
    name: 'swap-binary',
    setup: (bundler) => bundler.onResolve({ filter: /generated\/binary$/ }, () => ({ path: binaryModule })),
  };
  write('browser/package.json', '{ "type": "module" }\n');
  for (const { name, text } of await modules([swapBinary])) {
    const { code } = await minify(text, {
      module: true,
      ecma: 2022,
      // Names keep stack traces readable, and functions stay where they are, which is where V8 optimises them best.
      keep_classnames: true,
      mangle: { keep_fnames: true },
      compress: { passes: 3, inline: 1, reduce_funcs: false },
    });
    write(`browser/${name}.js`, code);
  }
}

/** The entries' types, over those that tsc writes. They name their libraries, so that any tsconfig will do. */
export function writeTypeEntries() {
  const libraries = ['es2020', 'esnext.disposable'].map((name) => `/// <reference lib="${name}" />\n`).join('');
  for (const [name, source] of ENTRIES) {
    write(`${name}.d.ts`, `${libraries}export * from '${source.replace(/^js(.*)\.ts$/, './types$1')}';\n`);
    write(`${name}.d.mts`, `export * from './${name}.js';\n`);
  }
}
