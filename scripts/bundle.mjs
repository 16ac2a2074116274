// Bundles the TypeScript facade into dist. Each entry is a thin file over one `core.js`, so that they share a runtime.
import { build } from 'esbuild';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ENTRIES as OP_ENTRIES, PARTS } from './families.mjs';
import { root, writeIfChanged } from './shell.mjs';

const ENTRIES = {
  index: 'js/index.ts',
  ...Object.fromEntries(['io', ...OP_ENTRIES].map((name) => [name, `js/${name}/index.ts`])),
};
/** Not among the package's exports. */
const NODE_ENTRIES = { ...ENTRIES, internals: 'js/runtime/internals.ts' };
const dist = join(root, 'dist');

/** Makes the other entries import the main one, which puts all of that in the shared file, in its own order. */
function importMainFirst(entries, mainImports) {
  const main = join(root, ENTRIES.index);
  const paths = Object.values(entries).map((path) => join(root, path));
  const load = ({ path }) => {
    if (!paths.includes(path)) return undefined;
    const imports = path === main ? mainImports : `import ${JSON.stringify(main)};`;
    return { contents: imports + readFileSync(path, 'utf8'), loader: 'ts' };
  };
  return { name: 'import-main-first', setup: (bundler) => bundler.onLoad({ filter: /\.ts$/ }, load) };
}

/** The ES modules `core` and one for each entry, as their `text` and the names of their `exports`. */
async function modules(entries, plugins, mainImports = '') {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: entries,
    outdir: dist,
    chunkNames: 'core',
    bundle: true,
    splitting: true,
    format: 'esm',
    target: 'es2022',
    plugins: [importMainFirst(entries, mainImports), ...plugins],
    metafile: true,
    write: false,
  });
  const describe = ({ path, text }) => ({ text, exports: metafile.outputs[`dist/${basename(path)}`].exports });
  return Object.fromEntries(outputFiles.map((file) => [basename(file.path, '.js'), describe(file)]));
}

function writerInto(folder) {
  mkdirSync(folder, { recursive: true });
  return (file, text) => writeIfChanged(join(folder, file), text);
}

/** Bundles `contents` as CommonJS. It may import any of `sources`; other imports become a `require` of shared.js. */
async function commonJs(contents, sources, footer = '') {
  const setup = (bundler) => {
    bundler.onResolve({ filter: /./ }, ({ path }) => {
      const name = basename(path, '.js');
      return name in sources ? { path: name, namespace: 'esm' } : { path: './shared.js', external: true };
    });
    bundler.onLoad({ filter: /./, namespace: 'esm' }, ({ path }) => ({ contents: sources[path].text }));
  };
  const { outputFiles } = await build({
    stdin: { contents },
    bundle: true,
    format: 'cjs',
    target: 'es2022',
    banner: { js: "'use strict';" },
    footer: { js: footer },
    plugins: [{ name: 'sources', setup }],
    write: false,
  });
  return outputFiles[0].text;
}

/**
 * Exports the main entry as a plain object, since making a getter for every op would take a fifth of the load time.
 * The getters that the other entries need are made only when one of those loads.
 */
const coreSource = ({ core, index }) => `import * as index from './index.js';
import * as core from './core.js';
export const main = { ${index.exports.map((name) => `${name}: index.${name}`).join(', ')} };
export const shared = () => ({ ${core.exports.map((name) => `get ${name}() { return core.${name}; }`).join(', ')} });
`;

/** A file loads 5 ms sooner than base64. A bundler for servers leaves the file behind, but follows the `require`. */
const binaryReader = (names) => `function readBinary(name, size) {
  try {
    const bytes = process.getBuiltinModule('fs').readFileSync(\`\${__dirname}/wasm/\${name}.wasm\`);
    if (bytes.length === size) return bytes;
  } catch {}
  switch (name) {
${names.map((name) => `    case '${name}': return fromBase64(require('./wasm/${name}.json'));`).join('\n')}
  }
}
`;

/** `import` re-exports the CommonJS module, so a program that uses both gets one runtime. */
function reexports(entry, names) {
  // The suffix lets an op have a reserved word, such as `var`, for its name.
  const list = (spell) => names.map((name) => spell(name, `${name}$`)).join(', ');
  return `import sw from './${entry}.js';
const { ${list((name, local) => `${name}: ${local}`)} } = sw;
export { ${list((name, local) => `${local} as ${name}`)} };
`;
}

/** For Node and Jest: CommonJS, as it was written, and quick to load. */
export async function bundleForNode(binaries, folder = dist) {
  const write = writerInto(folder);
  // Node reads a part only when it is called, so all can be described in the shared file.
  const everyPart = PARTS.map((part) => `import './generated/parts/${part}';`).join('');
  const { core, index, ...others } = await modules(NODE_ENTRIES, [], everyPart);
  mkdirSync(join(folder, 'wasm'), { recursive: true });
  for (const [name, bytes] of Object.entries(binaries)) {
    writeFileSync(join(folder, 'wasm', `${name}.wasm`), bytes);
    write(`wasm/${name}.json`, `"${bytes.toString('base64url')}"`);
  }
  write('core.js', await commonJs(coreSource({ core, index }), { core, index }, binaryReader(Object.keys(binaries))));
  write('shared.js', "module.exports = require('./core.js').shared();\n");
  // Given `module.exports = require(...)`, Node's `import` would scan all of the core for names.
  write('index.js', "const { main } = require('./core.js');\nmodule.exports = main;\n");
  // Test doubles can replace plain properties, and not esbuild's getters.
  const footer = 'module.exports = { ...module.exports };';
  for (const [name, entry] of Object.entries(others)) {
    write(`${name}.js`, await commonJs("export * from './entry.js';", { entry }, footer));
  }
  for (const name of Object.keys(ENTRIES)) write(`${name}.mjs`, reexports(name, (others[name] ?? index).exports));
}

/** The lint rules, which need nothing of the runtime. `require` gives the plugin itself, as ESLint's configs expect. */
export async function bundleLintRules() {
  const { outputFiles } = await build({
    absWorkingDir: root,
    stdin: { contents: "module.exports = require('./js/eslint/index.ts').default;", resolveDir: root },
    bundle: true,
    format: 'cjs',
    target: 'es2022',
    banner: { js: "'use strict';" },
    write: false,
  });
  const write = writerInto(dist);
  const named = 'export const { configs, meta, rules } = plugin;';
  write('eslint.js', outputFiles[0].text);
  write('eslint.mjs', `import plugin from './eslint.js';\nexport default plugin;\n${named}\n`);
  const source = './types/eslint/index.js';
  write('eslint.d.ts', `import plugin from '${source}';\nexport = plugin;\n`);
  write('eslint.d.mts', `export { default } from './eslint.js';\nexport { configs, meta, rules } from '${source}';\n`);
}

/**
 * A console shows a tensor's class and its first private fields by name. esbuild renames the one and terser the others,
 * so those fields pass through terser as plain properties.
 */
const disguise = (text) =>
  text.replace(/\b_Tensor\b/g, 'Tensor').replace(/#(dtype|shape|loggedValues|storage|code)\b/g, 'PRIVATE_$1');
const undisguise = (code) => code.replaceAll(/\bPRIVATE_(?=[a-z])/g, '#');

/** For browsers and bundlers: small ES modules, and a file for each part. `binary` is from embedDeflated. */
export async function bundleForBrowsers(binary) {
  const { minify } = await import('terser');
  const setup = (bundler) => {
    bundler.onResolve({ filter: /generated\/binary$/ }, () => ({ path: binary.module }));
    const asFile = ({ path }) => ({ path: `${path}.js`, external: true, sideEffects: false });
    bundler.onResolve({ filter: /^\.\/parts\/\w+$/ }, asFile);
  };
  const write = writerInto(join(dist, 'browser'));
  write('package.json', '{ "type": "module" }\n');
  for (const [name, text] of Object.entries(binary.parts)) writerInto(join(dist, 'browser/parts'))(`${name}.js`, text);
  for (const [name, { text }] of Object.entries(await modules(ENTRIES, [{ name: 'binaries', setup }]))) {
    const { code } = await minify(disguise(text), {
      module: true,
      ecma: 2022,
      keep_classnames: true,
      format: { preserve_annotations: true },
      // Functions stay where they are, which is where V8 optimises them best.
      compress: { passes: 3, inline: 1, reduce_funcs: false },
    });
    write(`${name}.js`, undisguise(code));
  }
}

/** The entries' types, over those that tsc writes. They name their libraries, so that any tsconfig will do. */
export function writeTypeEntries() {
  const write = writerInto(dist);
  const libraries = ['es2020', 'esnext.disposable'].map((name) => `/// <reference lib="${name}" />\n`).join('');
  for (const [name, source] of Object.entries(ENTRIES)) {
    // The main entry's types give a tensor its methods.
    write(
      `${name}.d.ts`,
      `${libraries}import './types/index';\nexport * from '${source.replace(/^js(.*)\.ts$/, './types$1')}';\n`,
    );
    write(`${name}.d.mts`, `export * from './${name}.js';\n`);
  }
}
