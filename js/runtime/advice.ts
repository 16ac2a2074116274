// What to write instead, for refused calls that look like NumPy's.

function advise(op: string, values: readonly unknown[]): string | undefined {
  const [, first] = values;
  if (op === 'transpose' && (values.length !== 3 || Array.isArray(first)))
    return "for NumPy's transpose(2, 0, 1) write permute(2, 0, 1), and for transpose() write x.T";
  if (op === 'pad' && Array.isArray(first) && Array.isArray(first[0]))
    return 'list the last dim first, as in [left, right, top, bottom], or use pad of stridewise/numpy';
  const limit = values.find((value) => typeof value === 'number');
  if ((op === 'maximum' || op === 'minimum') && limit !== undefined)
    return `write x.${op === 'maximum' ? 'clampMin' : 'clampMax'}(${limit})`;
  return undefined;
}

/** The end of the message for a refused call, which is mostly empty. */
export function adviceFor(op: string, values: readonly unknown[]): string {
  const advice = advise(op, values);
  return advice === undefined ? '' : `; ${advice}`;
}
