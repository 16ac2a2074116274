// The benchmarks' sections of docs/performance.md. A run on several threads has a summary of its own.
import { TITLES } from '../contenders/index.mjs';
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
import { conditionsOf, figureOf, table, writeSections } from './page.mjs';

const rivals = Object.keys(RIVALS);
const nameOf = ({ name }) => (/[[*_<]/.test(name) ? `\`${name}\`` : name);

function rowCells(result) {
  const ratios = rivals.map((rival) => ratioText(ratioTo(rival, result)));
  if (ratios[0]) ratios[0] = `${TITLES[bestLibrary(result.times)]} ${ratios[0]}`;
  return [nameOf(result), figure(result.times.sw), ...ratios];
}

export function report(run) {
  const prefix = run.threads === 1 ? 'bench' : 'bench-threads';
  const families = familiesOf(run.results);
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
  const means = families.map(([name, rows]) => [
    name,
    rows.length,
    ...rivals.map((rival) => ratioText(meanRatio(rival, rows))),
  ]);
  const losses = run.results.filter(lossesOf).map((result) => [result.family, nameOf(result), lossesOf(result)]);
  const summary = [
    figureOf(`${prefix}.svg`, 'Speed against the best library and native PyTorch, by family', chart),
    `Geometric means of the other's time over ours. ${conditionsOf(run)}`,
    table(['Family', 'Rows', ...Object.values(RIVALS)], means),
  ];
  if (run.threads > 1) return writeSections({ 'bench-threads-summary': summary });
  return writeSections({
    'bench-summary': summary,
    'bench-losses': [losses.length > 0 ? table(['Family', 'Row', 'Loses to'], losses, 3) : 'No row loses.'],
    'bench-rows': families.map(([name, rows]) => table([name, 'µs', ...Object.values(RIVALS)], rows.map(rowCells))),
  });
}
