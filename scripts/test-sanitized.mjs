// Builds the package with ASan and UBSan into build/sanitized, and runs the Jest suite on that. Arguments go to Jest.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildNative } from './build-native.mjs';
import { bundleForNode } from './bundle.mjs';
import { embed } from './embed.mjs';
import { root, run } from './shell.mjs';

const folder = join(root, 'build', 'sanitized');
const binaries = await embed(buildNative({ sanitized: true }), { quick: true });
await bundleForNode(binaries, join(folder, 'dist'));
copyFileSync(join(root, 'package.json'), join(folder, 'package.json'));
run(process.execPath, [
  'node_modules/jest/bin/jest.js',
  '--config',
  'tests/sanitized/jest.config.js',
  ...process.argv.slice(2),
]);
