// `npm run sweep`. See README.md in this folder.
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import * as io from '../dist/io.mjs';
import { root, say } from '../scripts/shell.mjs';
import { NO_PYTORCH } from './contenders/torch.mjs';
import { choose } from './harness/options.mjs';
import { readRuns, readSaved, runOf, writeSaved } from './harness/saved.mjs';
import { memcpyOf } from './harness/timing.mjs';
import { FAMILIES, forgotten, settings } from './sweep/cells.mjs';
import { DTYPES, LAYOUTS, SIZES } from './sweep/operands.cjs';
import { ourSide, torchSide } from './sweep/sides.mjs';
import { isSlow, printCell, printSummary, settingText } from './sweep/summary.mjs';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    op: { type: 'string', default: '' },
    dtype: { type: 'string' },
    layout: { type: 'string' },
    size: { type: 'string' },
    all: { type: 'boolean' },
    ms: { type: 'string', default: '4' },
    threads: { type: 'string', default: '1' },
    reuse: { type: 'boolean' },
    saved: { type: 'string', default: join(root, 'build/bench/sweep-pytorch.json') },
    top: { type: 'string', default: '40' },
    cells: { type: 'boolean' },
    json: { type: 'string' },
    from: { type: 'string', multiple: true },
    report: { type: 'boolean' },
  },
});
const [ms, threads, top] = [options.ms, options.threads, options.top].map(Number);
const families = choose('family', positionals, FAMILIES);
const selection = {
  sizes: choose('size', options.size?.split(','), Object.keys(SIZES)),
  dtypes: choose('dtype', options.dtype?.split(','), DTYPES),
  layouts: choose('layout', options.layout?.split(','), Object.keys(LAYOUTS)),
  wanted: ({ family, name }) => families.includes(family) && new RegExp(options.op).test(name),
  sampleLargest: !(options.all || options.op || options.dtype || options.layout),
};

const problems = forgotten(Object.keys(io)).map((name) => `${name} is exported, but is not in bench/sweep/data.mjs`);
const saved = readSaved(options.saved);
const ours = await ourSide(threads);
const memcpyTimes = new Map();
let torch;

async function timeTorch(cell, budget) {
  const key = `${cell.key} ${threads}`;
  if (options.reuse && key in saved) return saved[key];
  torch ??= (await torchSide(threads)) ?? (say(`PyTorch is skipped: ${NO_PYTORCH}`), false);
  return torch ? (saved[key] = await torch.time(cell, budget)) : {};
}

/** The refusals that are meant: a whole number beside bytes, and the dtypes that `stridewise/cv` leaves out. */
const MEANT = /is ambiguous|a picture must be uint8 or float32/;

async function measure(cell, budget) {
  const [mine, theirs] = [await ours.time(cell, budget), await timeTorch(cell, budget)];
  if (mine.refusal && theirs.us && !MEANT.test(mine.refusal))
    problems.push(`only PyTorch has ${cell.row.name}, ${settingText(cell.row)}: ${mine.refusal}`);
  if (mine.refusal) return undefined;
  if (!memcpyTimes.has(mine.bytes)) memcpyTimes.set(mine.bytes, await memcpyOf(mine.bytes).time(ms));
  return {
    ...cell.row,
    times: { sw: mine.us, torch: theirs.us, memcpy: memcpyTimes.get(mine.bytes) },
    refusal: theirs.refusal,
  };
}

async function sweep() {
  const results = [];
  const warmed = new Set();
  for (const cells of settings(selection)) {
    if (cells.length > 0 && process.stderr.isTTY) say(`${settingText(cells[0].row)}: ${cells.length} calls`);
    for (const cell of cells) {
      // V8 optimises code only once it has run for a while.
      if (!warmed.has(cell.row.name)) await ours.time(cell, 4 * ms);
      warmed.add(cell.row.name);
      let result = await measure(cell, ms);
      // A slow cell may be noise, so it is timed again, for longer.
      if (result && isSlow(result)) result = await measure(cell, 3 * ms);
      if (result) results.push(result);
      if (result && options.cells) printCell(result);
    }
    ours.reset();
    if (torch) await torch.reset();
    if (torch) writeSaved(options.saved, saved);
  }
  return runOf(results, { threads });
}

const run = options.from ? readRuns(options.from) : await sweep();
printSummary(run.results, top);
for (const problem of problems) console.log(`! ${problem}`);
if (options.json) writeSaved(options.json, run);
if (options.report) await (await import('./report/sweep.mjs')).report(run);
process.exit(problems.length > 0 ? 1 : 0);
