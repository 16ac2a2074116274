// Prints what pages download through each bundler, and fails if one is over its limit.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { bundlePage } from './pages.mjs';
import { Project } from './project.mjs';

/** In kB, gzipped. They keep the pages from growing. docs/install.md has the goals, which are lower and not met. */
const LIMITS = { 'few ops': 308, audio: 341, cv: 394, everything: 514 };

const project = new Project();
for (const [page, limit] of Object.entries(LIMITS)) {
  for (const bundler of ['esbuild', 'vite', 'webpack']) {
    const folder = await bundlePage(project, bundler, page);
    const files = readdirSync(folder, { recursive: true }).filter((file) => /\.(js|wasm)$/.test(file));
    const size = files.reduce((sum, file) => sum + gzipSync(readFileSync(join(folder, file))).length, 0) / 1000;
    console.log(
      `${page.padEnd(12)}${bundler.padEnd(9)}${size.toFixed(1)} kB, ${size <= limit ? 'within' : 'OVER'} ${limit}`,
    );
    if (size > limit) process.exitCode = 1;
  }
}
