// Which calls to time in which setting.
import { createHash } from 'node:crypto';
import { readOpInfo } from '../../tests/support/opinfo.js';
import { DATA } from './data.mjs';
import { spell } from './language.cjs';
import { cellOf, DTYPES, LAYOUTS, SIZES } from './operands.cjs';

const FILES = [...readOpInfo(), { family: 'data', sweep: DATA.map((call) => ({ call })) }];
export const CALLS = FILES.flatMap(({ family, sweep }) =>
  sweep.map((entry, position) => ({ ...entry, family, position, name: spell(entry.call).javascript })),
);

export const FAMILIES = [...new Set(CALLS.map(({ family }) => family))];

/** The first reads no elements, and only Python can write what the second reads. */
const UNTIMED = ['safetensorsMetadata', 'loadTorch'];

/** The exports of stridewise/io among these names that no call uses. */
export const forgotten = (names) =>
  names.filter((name) => !UNTIMED.includes(name) && !CALLS.some((call) => call.name.includes(`io.${name}(`)));

/** A quarter of the settings, in which each call still meets every dtype and every layout. */
const isSampled = (position, dtype, layout) =>
  (position + DTYPES.indexOf(dtype)) % DTYPES.length === Object.keys(LAYOUTS).indexOf(layout);

/** Yields the cells of one setting at a time. A call that does not depend on the dtype or layout comes up only once. */
export function* settings({ sizes, dtypes, layouts, wanted, sampleLargest }) {
  const seen = new Set();
  for (const [size, dtype, layout] of sizes.flatMap((s) => dtypes.flatMap((d) => layouts.map((l) => [s, d, l])))) {
    const shape = layout === 'short' ? [SIZES[size][2], 3] : SIZES[size];
    const isThinned = sampleLargest && size === Object.keys(SIZES).at(-1);
    const cells = [];
    for (const entry of CALLS.filter(wanted)) {
      const { family, position, name } = entry;
      if (isThinned && !isSampled(position, dtype, layout)) continue;
      const { source, needs } = cellOf(entry, shape, dtype, layout);
      const key = createHash('sha1')
        .update(JSON.stringify([source, needs]))
        .digest('base64url')
        .slice(0, 12);
      if (!seen.has(key)) cells.push({ row: { family, name, size, dtype, layout }, key, source, needs });
      seen.add(key);
    }
    yield cells;
  }
}
