// A run's page in bench/results. That of Node on one thread also has its summary in docs/performance.md.
import { LIBRARIES, TITLES } from '../contenders/index.mjs';
import {
  bestLibrary,
  familiesOf,
  figure,
  lossesOf,
  meanRatio,
  ratiosTo,
  ratioText,
  ratioTo,
  RIVALS,
} from '../harness/summary.mjs';
import { ratioChart } from './chart.mjs';
import { conditionsOf, figureOf, table, writeResults, writeSections } from './page.mjs';

const rivals = Object.keys(RIVALS);
const nameOf = ({ name }) => (/[[*_<@]/.test(name) ? `\`${name}\`` : name);

function rowCells(result) {
  const ratios = rivals.map((rival) => ratioText(ratioTo(rival, result)));
  if (ratios[0]) ratios[0] = `${TITLES[bestLibrary(result.times)]} ${ratios[0]}`;
  return [nameOf(result), figure(result.times.sw), ...ratios];
}

/** Closer times are within the machine's drift. */
const TIE = 0.9;

function chartOf(families) {
  const chart = ratioChart({
    title: 'How many times faster stridewise is',
    families: families.map(([name]) => name),
    panels: [
      ['library', 'than the best JavaScript library of each row'],
      ['torch', 'than native PyTorch'],
    ].map(([rival, title]) => ({ title, ratios: families.map(([, rows]) => ratiosTo(rival, rows)) })),
    unit: 'rows',
    ticks: [0.3, 1, 3, 10, 30, 100],
  });
  return figureOf('docs/bench.svg', 'Speed against the best library and native PyTorch, by family', chart);
}

function meansOf({ results }) {
  const present = rivals.filter((rival) => rival !== 'memcpy' && ratiosTo(rival, results).length > 0);
  return table(
    ['Family', 'Rows', ...present.map((rival) => RIVALS[rival])],
    familiesOf(results).map(([name, rows]) => [
      name,
      rows.length,
      ...present.map((rival) => ratioText(meanRatio(rival, rows))),
    ]),
  );
}

function lossesInJavaScript({ results }) {
  const losses = results
    .map((row) => [row.family, nameOf(row), lossesOf(row, { among: [...LIBRARIES, 'loop'], below: TIE })])
    .filter((cells) => cells.at(-1));
  return losses.length > 0 ? table(['Family', 'Row', 'Loses to'], losses, 3) : 'No row loses.';
}

/** A line for each family in which native PyTorch wins any row. */
function lossesToPython({ results }) {
  const lines = familiesOf(results).flatMap(([family, rows]) => {
    const lost = rows.filter((row) => ratioTo('torch', row) < TIE);
    const worst = lost.sort((a, b) => ratioTo('torch', a) - ratioTo('torch', b))[0];
    const count = `${lost.length} of ${ratiosTo('torch', rows).length}`;
    return worst ? [[family, nameOf(worst), ratioText(ratioTo('torch', worst)), count]] : [];
  });
  if (lines.length === 0) return [];
  return ['Native PyTorch wins in these families.', table(['Family', 'Worst row', 'Ratio', 'Rows lost'], lines, 2)];
}

/** What a reader of the table must know to judge it. */
function notesOn({ results }) {
  const hasTimes = (id) => results.some(({ times }) => times[id]);
  const notes = [
    hasTimes('ort') && "ONNX Runtime's times include copying its inputs in and its outputs out, as its API requires.",
    hasTimes('torch') && 'Where a row ports another Python library, such as OpenCV, that stands in for PyTorch.',
  ].filter(Boolean);
  return ['Rows take round and odd sizes in turn.', ...notes].join(' ');
}

export async function report(run) {
  const name = run.browser ? 'chromium' : run.threads > 1 ? 'threads' : 'node';
  const families = familiesOf(run.results);
  const inManual = name === 'node';
  await writeResults(name, 'Every row', [
    `The other's time over ours, at seed ${run.seed}. ${conditionsOf(run)} ${notesOn(run)}`,
    ...(inManual ? [] : [meansOf(run)]),
    '## Rows that lose to another library or to the loop',
    lossesInJavaScript(run),
    '## By family',
    ...families.map(([family, rows]) => table([family, 'µs', ...Object.values(RIVALS)], rows.map(rowCells))),
  ]);
  if (inManual) {
    await writeSections({
      node: [chartOf(families), conditionsOf(run), meansOf(run), notesOn(run)],
      losses: lossesToPython(run),
    });
  }
}
