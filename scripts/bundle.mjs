// Bundles the TypeScript facade, with the binary inside it, into dist.
import { build } from 'esbuild';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { root, writeIfChanged } from './shell.mjs';

export async function bundle() {
  const outfile = join(root, 'dist/index.js');
  await build({ entryPoints: [join(root, 'js/index.ts')], outfile, bundle: true, format: 'cjs', target: 'es2022' });
  // `import` re-exports the CommonJS module, so a program that uses both gets one runtime.
  const names = Object.keys(createRequire(import.meta.url)(outfile));
  writeIfChanged(
    join(root, 'dist/index.mjs'),
    `import sw from './index.js';\nexport const { ${names.join(', ')} } = sw;\n`,
  );
}
