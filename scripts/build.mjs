// The incremental build behind `npm start` and `npm test`. `--quick` builds for Node only, without wasm-opt or types.
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { buildNative } from './build-native.mjs';
import { installDependencies, root, run, say } from './shell.mjs';

const { values: options } = parseArgs({ options: { quick: { type: 'boolean' } } });

installDependencies();
mkdirSync(join(root, 'js', 'generated'), { recursive: true });

// These import npm packages, which a fresh clone has only now.
const { readFamilies } = await import('./declarations.mjs');
const { extractConstants, generateBindings } = await import('./generate-bindings.mjs');
const { generateOps } = await import('./generate-ops.mjs');
const { embed, embedDeflated } = await import('./embed.mjs');
const { bundleForBrowsers, bundleForNode, bundleLintRules, writeTypeEntries } = await import('./bundle.mjs');

const families = readFamilies();
generateBindings(families.flatMap(({ ops }) => ops));
const native = buildNative(options);
say('bundling TypeScript');
extractConstants(native.constants);
const binaries = await embed(native, options);
generateOps(families);
await bundleForNode(binaries);
await bundleLintRules();
if (!options.quick) {
  await bundleForBrowsers(await embedDeflated(native));
  rmSync(join(root, 'dist', 'types'), { recursive: true, force: true });
  run(process.execPath, ['node_modules/typescript/bin/tsc']);
  writeTypeEntries();
}
