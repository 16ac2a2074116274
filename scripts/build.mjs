// The incremental build behind `npm start` and `npm test`. `--quick` skips wasm-opt and the type declarations.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { buildNative } from './build-native.mjs';
import { installDependencies, root, run, say } from './shell.mjs';

const { values: options } = parseArgs({ options: { quick: { type: 'boolean' } } });

installDependencies();
mkdirSync(join(root, 'js', 'generated'), { recursive: true });
const native = buildNative(options);

// These import npm packages, which a fresh clone has only now.
const { generateOps } = await import('./generate-ops.mjs');
const { embed } = await import('./embed.mjs');
const { bundle } = await import('./bundle.mjs');
say('bundling TypeScript');
embed(native);
generateOps();
await bundle();
if (!options.quick) run(process.execPath, ['node_modules/typescript/bin/tsc']);
