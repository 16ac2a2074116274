// Turns the binaries and their glue into modules under js/generated, so that no bundler has a file to lose.
import { buildSync } from 'esbuild';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { symbolsOf } from './build-native.mjs';
import { PARTS } from './families.mjs';
import { isStale, root, writeIfChanged } from './shell.mjs';

const generated = (name) => join(root, 'js', 'generated', name);

/**
 * The glue is given its binary and its memory, and only numbers cross it. Hiding the globals by which it tells runtimes
 * and module systems apart makes it act the same everywhere, and leaves code for the minifier to remove.
 */
const HIDDEN_GLOBALS = 'window document WorkerGlobalScope process TextDecoder module exports define'.split(' ');

/** The glue makes a variable for each C++ symbol that the core exports, but only parts use those. */
const CPP_EXPORT = /^var __Z\w+ = .*\n/gm;

const glueModule = (glue) => `export default (() => {
const ${HIDDEN_GLOBALS.map((name) => `${name} = undefined`).join(', ')};
${glue.replace(CPP_EXPORT, '')}
return Module;
})();
`;

/** Where the limits of the memory import are, which follow its name and kind: flags, minimum and maximum. */
function limitsAt(binary) {
  const memoryImport = Buffer.from('\x03env\x06memory\x02');
  return binary.indexOf(memoryImport) + memoryImport.length;
}

/** The unsigned LEB128 numbers from `at` on. */
function* numbersAt(bytes, at) {
  for (let value = 0, scale = 1; ; at++) {
    value += (bytes[at] & 127) * scale;
    scale *= 128;
    if (bytes[at] >= 128) continue;
    yield value;
    [value, scale] = [0, 1];
  }
}

/** The core, allowed 4 GB of memory. In LEB128, 2 GB and 4 GB of pages differ only in their third byte. */
function readCore(file) {
  const binary = readFileSync(file);
  const maximumAt = binary.indexOf(Buffer.from([0x80, 0x80]), limitsAt(binary));
  binary[maximumAt + 2] = 4;
  return binary;
}

/** The fields of each `Part` in js/runtime/binary.ts, with its `bytes`, and the room that they all need in the heap. */
function readParts(files) {
  const lineUp = (bytes) => Math.ceil(bytes / 64) * 64;
  const parts = [];
  let offset = 0;
  for (const [slot, name] of PARTS.entries()) {
    const file = files.parts[name];
    const part = {
      name,
      slot,
      offset,
      dataSize: 0,
      tableSize: 0,
      file,
      bytes: Buffer.alloc(0),
      needs: [],
      exports: [],
    };
    if (file) {
      const bytes = readFileSync(file);
      const { imports, exports } = symbolsOf(file);
      // The section starts with the kind and length of its first entry.
      const [, , dataSize, , functions] = numbersAt(bytes, bytes.indexOf('dylink.0') + 'dylink.0'.length);
      const needs = parts.filter((other) => imports.some((symbol) => other.exports.includes(symbol.name)));
      const tableSize = functions + imports.filter(({ module }) => module === 'GOT.func').length;
      Object.assign(part, { bytes, exports, needs, tableSize, dataSize: lineUp(dataSize) });
    }
    parts.push(part);
    offset += part.dataSize + lineUp(part.bytes.length);
  }
  return { parts, room: offset };
}

const fieldsOf = (bytes, packed) => `size: ${bytes.length}, sharedFlagAt: ${limitsAt(bytes)}, packed: '${packed}'`;

/** Only plain data, so that every bundler sees that an unused part can go. */
const partModule = ({ name, slot, offset, dataSize, tableSize, bytes, needs }, packed) =>
  `${needs.map((needed) => `import ${needed.name} from './${needed.name}.js';\n`).join('')}export default { name: '${name}', slot: ${slot}, needs: [${needs.map((needed) => needed.name)}], offset: ${offset}, dataSize: ${dataSize}, tableSize: ${tableSize}, ${fieldsOf(bytes, packed)} };\n`;

const coreModule = (bytes, room, packed, unpacking) => `type Binary = { packed: string; size: number };
${unpacking}
export const CORE = { ${fieldsOf(bytes, packed)} };
export const initialPages = ${numbersAt(bytes, limitsAt(bytes) + 1).next().value};
export const PART_BYTES = ${room};
`;

async function withoutDeadCode(glue) {
  const { minify } = await import('terser');
  return (await minify(glue, { module: true, mangle: false, compress: { passes: 3, reduce_funcs: false } })).code;
}

/** js/runtime/worker.ts as the text of one function. */
function workerText() {
  const [{ text }] = buildSync({
    stdin: { contents: "import { main } from './js/runtime/worker'; main(start, ready);", resolveDir: root },
    bundle: true,
    format: 'esm',
    target: 'es2022',
    minify: true,
    write: false,
  }).outputFiles;
  return `(start, ready) => {${text}}`;
}

/** Writes the modules for Node, whose bundle defines readBinary. Returns the bytes of each binary by its name. */
export async function embed(files, { quick }) {
  const glue = glueModule(readFileSync(files.glue, 'utf8'));
  writeIfChanged(generated('glue.js'), quick ? glue : await withoutDeadCode(glue));
  writeIfChanged(generated('glue.d.ts'), 'export default function createModule(options: object): unknown;\n');
  writeIfChanged(generated('worker.ts'), `export const WORKER_MAIN = ${JSON.stringify(workerText())};\n`);
  const [core, { parts, room }] = [readCore(files.binary), readParts(files)];
  const unpacking = `declare function readBinary(name: string, size: number): Uint8Array;
export const unpack = ({ packed, size }: Binary) => readBinary(packed, size);`;
  writeIfChanged(generated('binary.ts'), coreModule(core, room, 'core', unpacking));
  mkdirSync(generated('parts'), { recursive: true });
  for (const part of parts) writeIfChanged(generated(`parts/${part.name}.ts`), partModule(part, part.name));
  return { core, ...Object.fromEntries(parts.map(({ name, bytes }) => [name, bytes])) };
}

/** Base64 hides a binary's repeats from a server's gzip, which costs a third more. Deflating first costs almost nothing. */
async function deflated(file, bytes) {
  const saved = `${file}.deflated`;
  if (isStale(saved, [file, new URL(import.meta.url)])) {
    const { deflateAsync } = await import('@gfx/zopfli');
    writeFileSync(saved, await deflateAsync(bytes, { numiterations: 5, blocksplittingmax: 0 }));
  }
  return readFileSync(saved, 'base64url');
}

/** For browsers: the path of a module to take the place of js/generated/binary.ts, and the text of each part's. */
export async function embedDeflated(files) {
  const [core, { parts, room }] = [readCore(files.binary), readParts(files)];
  const unpacking = `import { inflate } from '../runtime/inflate';
import { fromBase64 } from '../runtime/platform';
const INFLATER = '${readFileSync(files.inflater, 'base64url')}';
export const unpack = ({ packed, size }: Binary) => inflate(fromBase64(INFLATER), fromBase64(packed), size);`;
  const module = generated('binary-deflated.ts');
  writeIfChanged(module, coreModule(core, room, await deflated(files.binary, core), unpacking));
  const texts = {};
  for (const part of parts) texts[part.name] = partModule(part, await deflated(part.file, part.bytes));
  return { module, parts: texts };
}
