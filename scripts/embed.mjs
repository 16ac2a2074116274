// Turns the binary and its glue into modules under js/generated, so that no bundler has a file to lose.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isStale, root, say, writeIfChanged } from './shell.mjs';

const generated = (name) => join(root, 'js', 'generated', name);

/** Each of these changes to Emscripten's glue also leaves code for the minifier to remove. */
const GLUE_EDITS = [
  // Wherever it runs, the glue is given its binary and its memory, and is a main thread that does not block.
  [/(var ENVIRONMENT_IS_(\w+) = ).*/g, (_, declaration, name) => `${declaration}${name === 'WEB'};`],
  [/var _scriptName = .*/, 'var _scriptName;'],
  [/scriptDirectory = new URL.*/, ''],
  [/new Uint8Array\(wasmBinary\)/, 'wasmBinary'],
  [/console\.(log|error)\.bind\(console\)/g, '(...parts) => console.$1(...parts)'],
  // Only numbers cross embind.
  [/(_embind_register_(emval|memory_view|std_w?string): )\w+/g, '$1() => {}'],
  [/(var UTF(8|16)Decoder) = .*/g, '$1;'],
  [/if \(typeof exports === 'object'[^]*/, 'export default Module;\n'],
];

function editGlue(glue) {
  return GLUE_EDITS.reduce((text, [pattern, replacement]) => {
    if (text.search(pattern) < 0) throw new Error(`Emscripten's glue no longer has ${pattern}`);
    return text.replace(pattern, replacement);
  }, glue);
}

function binaryModule(binary, unpacking) {
  // The limits of the memory import follow its name and kind.
  const memoryImport = Buffer.from('\x03env\x06memory\x02');
  return `${unpacking}\nexport const sharedFlagAt = ${binary.indexOf(memoryImport) + memoryImport.length};\n`;
}

async function withoutDeadCode(glue) {
  const { minify } = await import('terser');
  return (await minify(glue, { module: true, mangle: false, compress: { passes: 3, reduce_funcs: false } })).code;
}

export async function embed(files, { quick }) {
  const glue = editGlue(readFileSync(files.glue, 'utf8'));
  writeIfChanged(generated('glue.js'), quick ? glue : await withoutDeadCode(glue));
  writeIfChanged(generated('glue.d.ts'), 'export default function createModule(options: object): unknown;\n');
  const binary = readFileSync(files.binary);
  writeFileSync(generated('stridewise.wasm'), binary);
  // Node's bundle defines readBinary.
  const unpacking = 'declare function readBinary(): Uint8Array;\nexport const unpack = () => readBinary();';
  writeIfChanged(generated('binary.ts'), binaryModule(binary, unpacking));
}

/**
 * Writes the browsers' form of the binary's module, and returns its path. Base64 hides a binary's repeats from a
 * server's gzip, which costs a third more. Deflating first costs almost nothing, but takes time at load.
 */
export async function embedDeflated(files) {
  const output = generated('binary-deflated.ts');
  if (isStale(output, [files.binary, new URL(import.meta.url)])) {
    say('compressing the binary');
    const { deflateAsync } = await import('@gfx/zopfli');
    const binary = readFileSync(files.binary);
    const deflated = Buffer.from(await deflateAsync(binary, { numiterations: 5, blocksplittingmax: 0 }));
    const unpacking = `import { inflateSync } from 'fflate';
import { fromBase64 } from '../platform';
export const unpack = () => inflateSync(fromBase64('${deflated.toString('base64')}'), { out: new Uint8Array(${binary.length}) });`;
    writeFileSync(output, binaryModule(binary, unpacking));
  }
  return output;
}
