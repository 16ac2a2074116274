// What the sweep found. A ratio is PyTorch's time over ours, as in the benchmarks, so the smallest is the worst.
import { familiesOf, figure, meanRatio, ratioText, ratioTo } from '../harness/summary.mjs';

/** Nothing should be slower than PyTorch by more than this. */
export const LIMIT = 3;

export const isSlow = (result) => ratioTo('torch', result) < 1 / LIMIT;

const orLast = (ratio) => (Number.isFinite(ratio) ? ratio : Number.MAX_VALUE);

/** Each call's worst cell, worst first, with how many of its cells are slow. Without PyTorch, memcpy is the measure. */
export function worstOfEach(results) {
  const rival = results.some(({ times }) => times.torch) ? 'torch' : 'memcpy';
  const calls = new Map();
  for (const result of results.toSorted((a, b) => orLast(ratioTo(rival, a)) - orLast(ratioTo(rival, b)))) {
    if (!calls.has(result.name)) calls.set(result.name, { ...result, cells: 0, slow: 0 });
    calls.get(result.name).cells++;
    calls.get(result.name).slow += isSlow(result);
  }
  return [...calls.values()];
}

export const settingText = ({ dtype, layout, size }) => `${dtype} ${layout} ${size}`;

/** Cells whose time from 1e5 to 1e7 elements grows over LIMIT times as much as the job, and as PyTorch's time. */
export function superlinear(results) {
  const idOf = ({ name, dtype, layout }) => `${name} ${dtype} ${layout}`;
  const medium = new Map(results.filter(({ size }) => size === '1e5').map((result) => [idOf(result), result.times]));
  return results
    .filter((result) => result.size === '1e7' && medium.has(idOf(result)))
    .map((result) => {
      const growth = (id) => result.times[id] / medium.get(idOf(result))[id] || 0;
      return { ...result, growth: growth('sw'), expected: Math.max(100, growth('torch'), growth('memcpy')) };
    })
    .filter(({ growth, expected }) => growth > LIMIT * expected);
}

export function printCell(result) {
  const { name, times, slow, cells } = result;
  const rivals = ['torch', 'memcpy'].filter((id) => times[id]).map((id) => `${id} ${figure(times[id])}`);
  const count = slow > 0 ? `  (${slow} of ${cells} cells)` : '';
  const ratio = ratioText(ratioTo('torch', result)).padStart(7);
  console.log(
    `${ratio}  ${name.padEnd(36)} ${settingText(result).padEnd(23)} sw ${figure(times.sw)} us, ${rivals.join(', ')}${count}`,
  );
}

export function printSummary(results, top) {
  worstOfEach(results).slice(0, top).forEach(printCell);
  console.log();
  for (const [family, cells] of familiesOf(results.filter(({ times }) => times.torch))) {
    const slow = cells.filter(isSlow).length;
    console.log(
      `${family}: ${ratioText(meanRatio('torch', cells))} PyTorch, ${slow} of ${cells.length} cells over ${LIMIT}x slower`,
    );
  }
  for (const cell of superlinear(results)) {
    console.log(`grows ${ratioText(cell.growth)}, not ${ratioText(cell.expected)}: ${cell.name} ${settingText(cell)}`);
  }
}
