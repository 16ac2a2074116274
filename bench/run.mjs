// `npm run bench`. See README.md in this folder.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { root } from '../scripts/shell.mjs';
import { lazyContenders, TITLES } from './contenders/index.mjs';
import { rowsOf } from './harness/inputs.mjs';
import { measureRow } from './harness/measure.mjs';
import { choose } from './harness/options.mjs';
import { readRuns, readSaved, runOf, writeSaved } from './harness/saved.mjs';
import { printRow, printSummary } from './harness/summary.mjs';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    row: { type: 'string', default: '' },
    only: { type: 'string', default: Object.keys(TITLES).join() },
    ms: { type: 'string', default: '100' },
    seed: { type: 'string', default: '0' },
    threads: { type: 'string', default: '1' },
    browser: { type: 'string' },
    reuse: { type: 'boolean' },
    json: { type: 'string' },
    from: { type: 'string', multiple: true },
    report: { type: 'boolean' },
  },
});
const [ms, seed, threads] = [options.ms, options.seed, options.threads].map(Number);

// A family is a file of rows, or a folder of such files.
const rowFiles = readdirSync(join(root, 'bench/rows'), { recursive: true })
  .filter((file) => file.endsWith('.mjs'))
  .sort();
const familyOf = (file) => file.match(/^\w+/)[0];
const allFamilies = [...new Set(rowFiles.map(familyOf))];
const families = choose('family', positionals, allFamilies);
const ids = choose('contender', [...new Set(['sw', ...options.only.split(',')])], Object.keys(TITLES));
const contenders = lazyContenders(ids, threads);
const page =
  options.browser &&
  (await (await import('./harness/chromium.mjs')).openPage(options.browser, { ids, threads, seed, ms }));

const savedFile = join(root, 'build/bench/times.json');
const saved = readSaved(savedFile);

async function runRow(file, name, row) {
  const family = familyOf(file);
  if (page) return { family, name, ...(await page.measure(file, name)) };
  const key = JSON.stringify([family, name, threads, row.inputs]);
  const reused = options.reuse ? ids.filter((id) => id !== 'sw' && id !== 'memcpy' && saved[key]?.[id]) : [];
  const fresh = Object.fromEntries(Object.entries(contenders).filter(([id]) => !reused.includes(id)));
  const result = { family, name, ...(await measureRow(row, fresh, { seed, ms })) };
  for (const id of reused) result.times[id] = saved[key][id];
  saved[key] = { ...saved[key], ...result.times };
  writeSaved(savedFile, saved);
  return result;
}

async function runAll() {
  const results = [];
  for (const file of families.flatMap((family) => rowFiles.filter((path) => familyOf(path) === family))) {
    const rows = await rowsOf((await import(`./rows/${file}`)).default, seed);
    for (const [name, row] of Object.entries(rows)) {
      if (!new RegExp(options.row, 'i').test(name)) continue;
      results.push(await runRow(file, name, row));
      printRow(results.at(-1));
    }
  }
  await page?.close();
  return runOf(results, { threads, seed, browser: options.browser, runtime: page?.version });
}

const run = options.from ? readRuns(options.from) : await runAll();
printSummary(run.results);
if (options.json) writeSaved(options.json, run);
if (options.report) await (await import('./report/bench.mjs')).report(run);
// The peers' workers and the Python process would keep this one alive.
process.exit(run.results.some(({ problems }) => problems.length > 0) ? 1 : 0);
