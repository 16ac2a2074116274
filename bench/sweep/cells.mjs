// Which calls to time in which setting.
import { createHash } from 'node:crypto';
import { FAMILIES, UNTIMED } from './calls.mjs';
import { spell, variablesOf } from './language.mjs';
import { DTYPES, LAYOUTS, settingOf, SIZES } from './operands.mjs';

const CALLS = Object.entries(FAMILIES).flatMap(([family, calls]) =>
  calls.map((call, position) => ({ family, call, position, name: spell(call).javascript })),
);

/** The names among these that no call uses and that are not known to be free. */
export const forgotten = (names) =>
  names.filter((name) => {
    const used = new RegExp(`\\.${name.replace(/_$/, '')}_?\\(`);
    return !UNTIMED.includes(name.replace(/_$/, '')) && !CALLS.some((call) => used.test(call.name));
  });

/** The operands that some source needs, each after those that it needs itself. */
function operandsOf({ javascript }, operands) {
  const direct = variablesOf(javascript).filter((name) => operands.has(name));
  return [...new Set(direct.flatMap((name) => [...operandsOf(operands.get(name), operands), name]))];
}

/** A quarter of the settings, in which each call still meets every dtype and every layout. */
const isSampled = (position, dtype, layout) =>
  (position + DTYPES.indexOf(dtype)) % DTYPES.length === Object.keys(LAYOUTS).indexOf(layout);

/** Yields the cells of one setting at a time. A call that does not depend on the dtype or layout comes up only once. */
export function* settings({ sizes, dtypes, layouts, wanted, sampleLargest }) {
  const seen = new Set();
  for (const [size, dtype, layout] of sizes.flatMap((s) => dtypes.flatMap((d) => layouts.map((l) => [s, d, l])))) {
    const { constants, operands } = settingOf(size, dtype, layout);
    const isThinned = sampleLargest && size === Object.keys(SIZES).at(-1);
    const cells = [];
    for (const { family, call, position, name } of CALLS.filter(wanted)) {
      if (isThinned && !isSampled(position, dtype, layout)) continue;
      const source = spell(call, constants);
      const needs = operandsOf(source, operands).map((operand) => ({ name: operand, ...operands.get(operand) }));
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
