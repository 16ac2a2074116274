// Python's subscripts on a Reference, one element at a time.
const { broadcastShapes, forEachIndex, Reference } = require('./reference');

/** The indices that `start:stop:step` picks from a dim, as Python's `range(size)[start:stop:step]`. */
function sliceIndices(size, start, stop, step) {
  step ??= 1;
  const [low, high] = step > 0 ? [0, size] : [-1, size - 1];
  const place = (end, open) => (end === null ? open : Math.min(Math.max(end < 0 ? end + size : end, low), high));
  const last = place(stop, step > 0 ? high : low);
  const picked = [];
  for (let i = place(start, step > 0 ? low : high); step > 0 ? i < last : i > last; i += step) picked.push(i);
  return picked;
}

/** One index Reference for each dim of a mask. */
function coordinatesOf(mask) {
  const found = [];
  forEachIndex(mask.shape, (index, position) => mask.data[position] && found.push([...index]));
  return mask.shape.map((_, dim) => Reference.from('int32', [found.length], ([i]) => found[i][dim]));
}

/** ATen's `index`: each entry is null, a Reference of indices, or a mask. */
function index(x, entries) {
  const indices = entries.flatMap((entry) => (entry?.dtype === 'bool' ? coordinatesOf(entry) : [entry]));
  const dims = x.shape.map((_, dim) => dim);
  const [indexed, whole] = [dims.filter((dim) => indices[dim]), dims.filter((dim) => !indices[dim])];
  const block = broadcastShapes(...indexed.map((dim) => indices[dim].shape));
  const start = indexed.at(-1) - indexed[0] === indexed.length - 1 ? indexed[0] : 0;
  const shape = whole.map((dim) => x.shape[dim]).toSpliced(start, 0, ...block);
  const source = [...dims];
  return Reference.from(x.dtype, shape, (at) => {
    const inBlock = at.slice(start, start + block.length);
    whole.forEach((dim, i) => (source[dim] = at[i < start ? i : i + block.length]));
    for (const dim of indexed) source[dim] = (Number(indices[dim].at(inBlock)) + x.shape[dim]) % x.shape[dim];
    return x.at(source);
  });
}

/** `x[items]`, where an item is an integer, null, `[start, stop, step]`, or a Reference of indices or a mask. */
function get(x, items) {
  const entries = [];
  for (const item of items) {
    const dim = entries.reduce((count, entry) => count + (entry?.dtype === 'bool' ? entry.shape.length : 1), 0);
    const along = (indices) => index(x, [...new Array(dim).fill(null), indices]);
    if (item === null) x = new Reference(x.dtype, x.shape.toSpliced(dim, 0, 1), x.data);
    else if (typeof item === 'number') x = along(new Reference('int32', [], [item]));
    else if (Array.isArray(item)) {
      const picked = sliceIndices(x.shape[dim], ...item);
      x = along(new Reference('int32', [picked.length], picked));
    }
    if (typeof item !== 'number') entries.push(item instanceof Reference ? item : null);
  }
  return index(x, entries);
}

module.exports = { get, index, sliceIndices };
