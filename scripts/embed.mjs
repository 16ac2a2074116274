// Turns the binary and its glue into modules under js/generated, so that no bundler has a file to lose.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, writeIfChanged } from './shell.mjs';

export function embed(files) {
  const write = (name, text) => writeIfChanged(join(root, 'js', 'generated', name), text);
  write('glue.js', readFileSync(files.glue, 'utf8'));
  write('glue.d.ts', 'export default function createModule(options: object): unknown;\n');
  const binary = readFileSync(files.binary);
  // The limits of the memory import follow its name and kind.
  const memoryImport = Buffer.from('\x03env\x06memory\x02');
  const sharedFlagAt = binary.indexOf(memoryImport) + memoryImport.length;
  write(
    'binary.ts',
    `export const binary: string = '${binary.toString('base64')}';\nexport const sharedFlagAt = ${sharedFlagAt};\n`,
  );
}
