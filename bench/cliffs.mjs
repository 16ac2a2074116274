// Finds calls that are slower than copying their operands into a dense layout and making the same call there. A call
// along one dim of a transposed copy is the call along the other dim. See README.md in this folder.
import { parseArgs } from 'node:util';
import { choose } from './harness/options.mjs';
import { figure, ratioText } from './harness/summary.mjs';
import { CALLS, FAMILIES } from './sweep/cells.mjs';
import { variablesOf } from './sweep/language.cjs';
import { cellOf, DTYPES } from './sweep/operands.cjs';
import { ourSide } from './sweep/sides.mjs';

/** Each has about as many elements as a 1080p plane. */
const SHAPES = {
  frame: [1080, 1920],
  powers: [1024, 2048],
  pixels: [691200, 3],
  planes: [4, 518400],
  classes: [98744, 21],
};

/** The dense layouts, with the copy that leads to each. */
const COPIES = { contiguous: 'contiguous()', permuted: 't().contiguous()' };
const LAYOUTS = [...Object.keys(COPIES), 'stepped'];

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    op: { type: 'string', default: '' },
    dtype: { type: 'string', default: 'float32' },
    shape: { type: 'string' },
    slice: { type: 'string', default: '1/1' },
    over: { type: 'string', default: '1.5' },
    ms: { type: 'string', default: '2' },
    threads: { type: 'string', default: '1' },
  },
});
const [ms, over] = [options.ms, options.over].map(Number);
const [slice, slices] = options.slice.split('/').map(Number);
const families = choose('family', positionals, FAMILIES);
const isWanted = ({ family, name }) => families.includes(family) && new RegExp(options.op).test(name);
// A file has no layout.
const takesFile = ({ name }) => /^(io\.load|sw\.(from|tensor))/.test(name);
const calls = CALLS.filter((call) => isWanted(call) && !takesFile(call)).filter(
  (_, position) => position % slices === slice - 1,
);

// Each layout keeps its own operands, so that a call is timed in all of them in turn.
const sides = {};
for (const layout of LAYOUTS) sides[layout] = await ourSide(Number(options.threads));

/** The operands of a call that have the layout of their setting. */
function laidOut(entry, shape, dtype) {
  const sourceIn = (layout, call) => JSON.stringify(cellOf({ ...entry, call }, shape, dtype, layout).needs);
  return variablesOf(entry.name).filter((name) => sourceIn('contiguous', name) !== sourceIn('permuted', name));
}

/** The time of a call in each layout, and of its fastest detour through another. */
async function compare(entry, shape, dtype, copyTimes) {
  const time = async (call, layout) =>
    (await sides[layout].time(cellOf({ ...entry, call }, shape, dtype, layout), ms)).us;
  const operands = laidOut(entry, shape, dtype);
  if (operands.length === 0) return [];
  const times = {};
  for (const layout of LAYOUTS) times[layout] = await time(entry.call, layout);
  const detours = [];
  for (const layout of LAYOUTS) {
    for (const [through, copy] of Object.entries(COPIES).filter(([dense]) => dense !== layout)) {
      let detour = times[through];
      for (const name of operands) detour += copyTimes[[name, layout, copy]] ??= await time(`${name}.${copy}`, layout);
      detours.push({ layout, through, us: times[layout], detour, ratio: times[layout] / detour });
    }
  }
  return detours.filter(({ ratio }) => ratio > over).sort((a, b) => b.ratio - a.ratio);
}

for (const dtype of choose('dtype', options.dtype.split(','), DTYPES)) {
  for (const shape of choose('shape', options.shape?.split(','), Object.keys(SHAPES))) {
    const copyTimes = {};
    for (const entry of calls) {
      // A cliff may be noise, or code that V8 has not optimised yet, so it must show twice.
      if ((await compare(entry, SHAPES[shape], dtype, copyTimes)).length === 0) continue;
      for (const { layout, through, us, detour, ratio } of (await compare(entry, SHAPES[shape], dtype, {})).slice(
        0,
        1,
      )) {
        const setting = `${dtype} ${shape} ${layout}`.padEnd(26);
        const times = `${figure(us)} us, and ${figure(detour)} through a ${through} copy`;
        console.log(`${ratioText(ratio).padStart(6)}  ${entry.name.padEnd(44)} ${setting} ${times}`);
      }
    }
    for (const side of Object.values(sides)) side.reset();
  }
}
process.exit(0);
