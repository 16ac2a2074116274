// A bundler drops the parts that only unused functions reach, and every method still works.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { createContext, runInContext } from 'node:vm';
import * as sw from '../../dist/index.mjs';
import { PARTS } from '../../scripts/families.mjs';
import { bundlePage } from './pages.mjs';
import { Project } from './project.mjs';

const project = new Project();

async function codeOf(bundler, page) {
  const folder = await bundlePage(project, bundler, page);
  const [file] = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.js'));
  return readFileSync(join(folder, file), 'utf8');
}

const partsIn = (code) => PARTS.filter((part) => new RegExp(`name: ?["'\`]${part}["'\`], ?slot`).test(code));

for (const bundler of ['esbuild', 'vite', 'webpack']) {
  test(`${bundler} keeps only the parts that methods reach, and all methods`, async () => {
    const code = await codeOf(bundler, 'few ops');
    assert.deepEqual(partsIn(code), ['fft', 'linalg']);
    // Vite's page starts by asking whether the browser preloads modules.
    const page = createContext({ document: { createElement: () => ({ relList: { supports: () => true } }) } });
    // A module's names are not globals, and a minifier may have chosen `x` for one.
    runInContext(`(() => {${code}\n})()`, page);
    assert.deepEqual(
      Object.getOwnPropertyNames(Object.getPrototypeOf(page.x)).sort(),
      Object.getOwnPropertyNames(sw.Tensor.prototype).sort(),
    );
    assert.equal(Math.round(page.x.det().item()), -1);
    assert.equal(page.x.flatten().stft(4, { center: false, returnComplex: true }).real.get(0, 0).item(), 11);
  });

  test(`${bundler} keeps every part for a page that uses them all`, async () => {
    assert.deepEqual(partsIn(await codeOf(bundler, 'everything')), PARTS);
  });
}
