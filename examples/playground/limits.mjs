// A half-typed subscript can ask for gigabytes, so each result is sized before it is computed.
import * as sw from 'stridewise';

const MOST_ELEMENTS = 2 ** 24;
export const MOST_CHARACTERS = 10_000;
export const MOST_DEPTH = 100;
export const MOST_MILLISECONDS = 3000;

export function checkLength({ length }) {
  if (length <= MOST_CHARACTERS) return;
  const [given, most] = [length, MOST_CHARACTERS].map((number) => number.toLocaleString('en'));
  throw new RangeError(`This has ${given} characters. This page reads up to ${most}.`);
}

export const numelOf = (shape) => shape.reduce((product, size) => product * size, 1);

export function checkCount(count, what) {
  if (count <= MOST_ELEMENTS) return;
  const [asked, most] = [count, MOST_ELEMENTS].map((number) => number.toLocaleString('en'));
  throw new RangeError(`${what} would have ${asked} elements. This page takes up to ${most}.`);
}

const shapeOf = (value) => (Array.isArray(value) ? [value.length, ...shapeOf(value[0])] : (value?.shape ?? []));

/** Shapes that do not broadcast count as empty, which leaves the error to stridewise. */
function broadcastCount(shapes) {
  const sizes = [];
  for (const shape of shapes) {
    for (const [dim, size] of [...shape].reverse().entries()) {
      if ((sizes[dim] ?? 1) === 1) sizes[dim] = size;
      else if (size !== 1 && size !== sizes[dim]) return 0;
    }
  }
  return numelOf(sizes);
}

export const checkOperands = (operands) => checkCount(broadcastCount(operands.map(shapeOf)), 'The operation');

/** How many dims a list or tensor indexes, and the shape that it puts in their place. */
function extentOf(index) {
  const shape = shapeOf(index);
  if (index.dtype === 'bool') return { dims: shape.length, shape: [index.sum().item()] };
  const leaves = Array.isArray(index) ? index.flat(Infinity) : [];
  if (typeof leaves[0] === 'boolean') return { dims: shape.length, shape: [leaves.filter(Boolean).length] };
  return { dims: 1, shape };
}

export function checkSubscript(tensor, indices) {
  const shapes = [];
  const basic = indices.flatMap((index) => {
    if (!Array.isArray(index) && !(index instanceof sw.Tensor)) return [index];
    const { dims, shape } = extentOf(index);
    shapes.push(shape);
    return Array(dims).fill(':1');
  });
  checkCount(tensor.get(...basic).numel() * broadcastCount(shapes), 'The result');
}
