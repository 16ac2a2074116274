// Minified pages that use more and more of the package, through each bundler.
import { mkdirSync, writeFileSync } from 'node:fs';
import { ENTRIES } from '../../scripts/families.mjs';
import { bundle } from './bundlers.mjs';

const FEW_OPS = `import * as sw from 'stridewise';
globalThis.x = sw.tensor([[1, 2], [3, 5]]);
globalThis.best = globalThis.x.get(':', '1:').mul(2).softmax(0).argmax().item();
`;

const whole = (entry, i) => `import * as entry${i} from '${entry}';\nglobalThis.entry${i} = entry${i};\n`;

/** The entries that each page uses whole, beside a few ops of the main one. */
export const PAGES = {
  'few ops': [],
  audio: ['stridewise/audio'],
  cv: ['stridewise/cv'],
  everything: ['stridewise', ...['io', ...ENTRIES].map((entry) => `stridewise/${entry}`)],
};

/** Returns the folder to serve. */
export function bundlePage(project, bundler, page) {
  const name = page.replace(' ', '-');
  mkdirSync(project.path(name), { recursive: true });
  writeFileSync(project.path(name, 'index.html'), '<!doctype html><script type="module" src="./page.js"></script>');
  writeFileSync(project.path(name, 'page.js'), FEW_OPS + PAGES[page].map(whole).join(''));
  return bundle(project, bundler, name, { minify: true });
}
