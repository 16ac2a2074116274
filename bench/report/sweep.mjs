// The sweep's summary and its slow calls, in bench/results.
import { familiesOf, figure, meanRatio, ratiosTo, ratioText, ratioTo } from '../harness/summary.mjs';
import { SIZES } from '../sweep/operands.cjs';
import { isSlow, LIMIT, settingText, superlinear, worstOfEach } from '../sweep/summary.mjs';
import { ratioChart } from './chart.mjs';
import { conditionsOf, figureOf, table, writeResults } from './page.mjs';

function slowCalls(results) {
  const slow = worstOfEach(results).filter(isSlow);
  if (slow.length === 0) return [`No cell is more than ${LIMIT}x slower than native PyTorch.`];
  const rows = slow.map((cell) => [
    `\`${cell.name}\``,
    settingText(cell),
    figure(cell.times.sw),
    ratioText(ratioTo('torch', cell)),
    `${cell.slow} of ${cell.cells}`,
  ]);
  return [
    `${slow.length} calls have a cell more than ${LIMIT}x slower than native PyTorch.`,
    table(['Call', 'Worst cell', 'µs', 'native PyTorch', 'Slow cells'], rows, 2),
  ];
}

function growth(results) {
  const cells = superlinear(results).map(
    (cell) => `\`${cell.name}\` (${cell.dtype} ${cell.layout}, ${ratioText(cell.growth)})`,
  );
  const rule = `From 1e5 to 1e7 elements, time grows over ${LIMIT} times as much as the size, PyTorch's time and memcpy's`;
  return `${rule} in ${cells.length > 0 ? cells.join(', ') : 'no cell'}.`;
}

export async function report(run) {
  const results = run.results.filter(({ times }) => times.torch);
  const families = familiesOf(results);
  const sizes = Object.keys(SIZES).filter((size) => results.some((cell) => cell.size === size));
  const ofSize = (cells, size) => cells.filter((cell) => cell.size === size);
  const chart = ratioChart({
    title: 'How many times faster than native PyTorch, over every op, dtype and layout',
    families: families.map(([name]) => name),
    panels: sizes.map((size) => ({
      title: `${Number(size).toLocaleString('en')} elements`,
      ratios: families.map(([, cells]) => ratiosTo('torch', ofSize(cells, size))),
    })),
    unit: 'cells',
    ticks: [0.1, 0.3, 1, 3, 10, 30],
  });
  const rows = [...families, ['all', results]].map(([name, cells]) => [
    name,
    cells.length,
    ...sizes.map((size) => ratioText(meanRatio('torch', ofSize(cells, size)))),
    cells.filter(isSlow).length,
  ]);
  await writeResults('sweep', 'Every op against native PyTorch', [
    figureOf('bench/results/sweep.svg', 'Speed against native PyTorch, by family and size', chart),
    conditionsOf(run),
    table(['Family', 'Cells', ...sizes.map((size) => `${size} elements`), `Over ${LIMIT}x slower`], rows),
    ...slowCalls(results),
    ...(sizes.includes('1e7') && sizes.includes('1e5') ? [growth(results)] : []),
  ]);
}
