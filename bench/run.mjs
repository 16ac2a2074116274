// `npm run bench`. See README.md in this folder.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { root, say } from '../scripts/shell.mjs';
import { lazyContenders, TITLES } from './contenders/index.mjs';
import { rowTools } from './harness/inputs.mjs';
import { measureRow } from './harness/measure.mjs';
import { readSaved, writeSaved } from './harness/saved.mjs';
import { printRow, printSummary } from './harness/summary.mjs';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    row: { type: 'string', default: '' },
    only: { type: 'string', default: Object.keys(TITLES).join() },
    ms: { type: 'string', default: '100' },
    seed: { type: 'string', default: '0' },
    threads: { type: 'string', default: '1' },
    reuse: { type: 'boolean' },
    json: { type: 'string' },
  },
});
const [ms, seed, threads] = [options.ms, options.seed, options.threads].map(Number);

function checkNames(kind, names, known) {
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return names;
  say(`there is no ${kind} '${unknown}'; choose from ${known.join(', ')}`);
  process.exit(2);
}

const allFamilies = readdirSync(join(root, 'bench/rows')).map((file) => file.replace('.mjs', ''));
const families = checkNames('family', positionals.length > 0 ? positionals : allFamilies, allFamilies);
const ids = checkNames('contender', [...new Set(['sw', ...options.only.split(',')])], Object.keys(TITLES));
const contenders = lazyContenders(ids, threads);

const savedFile = join(root, 'build/bench/times.json');
const saved = readSaved(savedFile);

async function runRow(family, name, row) {
  const key = JSON.stringify([family, name, threads, row.inputs]);
  const reused = options.reuse ? ids.filter((id) => id !== 'sw' && id !== 'memcpy' && saved[key]?.[id]) : [];
  const fresh = Object.fromEntries(Object.entries(contenders).filter(([id]) => !reused.includes(id)));
  const result = { family, name, ...(await measureRow(row, fresh, { seed, ms })) };
  for (const id of reused) result.times[id] = saved[key][id];
  saved[key] = { ...saved[key], ...result.times };
  writeSaved(savedFile, saved);
  printRow(result);
  return result;
}

const results = [];
for (const family of families) {
  const rows = await (await import(`./rows/${family}.mjs`)).default(rowTools(seed));
  for (const [name, row] of Object.entries(rows)) {
    if (new RegExp(options.row, 'i').test(name)) results.push(await runRow(family, name, row));
  }
}
printSummary(results);
if (options.json) writeSaved(options.json, { node: process.version, threads, seed, results });
// The peers' workers and the Python process would keep this one alive.
process.exit(results.some(({ problems }) => problems.length > 0) ? 1 : 0);
