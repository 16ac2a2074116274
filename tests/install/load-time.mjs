// Prints how long the installed package takes to load in a new process, and in a new Chromium with each part's first call.
// Arguments choose among `node` and `chromium`.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serve } from '../../scripts/serve.mjs';
import { launch } from '../browser/browsers.mjs';
import { bundlePage } from './pages.mjs';
import { Project } from './project.mjs';
import { nodeReleases } from './runtimes.mjs';

const RUNS = 11;
const median = (times) => `${times.sort((a, b) => a - b)[times.length >> 1].toFixed(1)} ms`;
const wants = (name) => process.argv.length === 2 || process.argv.includes(name);

const project = new Project();
for (const [release, node] of wants('node') ? nodeReleases() : []) {
  for (const way of ['require', 'import']) {
    const times = Array.from({ length: RUNS }, () => Number(project.run(node, ['node/load-time.mjs', way]).stdout));
    console.log(`${release}, ${way}: ${median(times)}`);
  }
}

/** Runs in the page. The module is fetched and parsed first, which does not block the page. */
async function timeInPage() {
  await import('/timed.js');
  const time = (call, start = performance.now()) => (call(), performance.now() - start);
  const { x, entry0: sw, importTime } = globalThis;
  return {
    import: importTime,
    'first det': time(() => x.det()),
    ...(sw && {
      'first rfft': time(() => sw.fft.rfft(x)),
      'first conv2d': time(() => sw.conv2d(x.view(1, 1, 2, 2), x.view(1, 1, 2, 2))),
    }),
  };
}

for (const page of wants('chromium') ? ['few ops', 'everything'] : []) {
  const folder = await bundlePage(project, 'esbuild', page);
  writeFileSync(join(folder, 'start.js'), 'globalThis.start = performance.now();');
  writeFileSync(
    join(folder, 'timed.js'),
    "import './start.js'; import './page.js'; globalThis.importTime = performance.now() - globalThis.start;",
  );
  const server = await serve(folder);
  const browser = await launch('chromium');
  const runs = [];
  for (let i = 0; i < RUNS; i++) {
    // Each context has a process of its own, with nothing compiled yet.
    const context = await browser.createBrowserContext();
    const tab = await context.newPage();
    await tab.goto(`${server.url}start.js`);
    // A new process is busy with its own start at first.
    await new Promise((resolve) => setTimeout(resolve, 1000));
    runs.push(await tab.evaluate(timeInPage));
    await context.close();
  }
  await browser.close();
  server.close();
  for (const key in runs[0]) console.log(`Chromium, ${page}, ${key}: ${median(runs.map((run) => run[key]))}`);
}
