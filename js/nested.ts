// Nested arrays of numbers to tensors.
import { call } from './call';
import { labelled, lend, newTensor } from './data';
import { type DType, dtypeOfArray, type TypedArray } from './dtypes';
import { describe, refuse } from './errors';
import type { Tensor } from './tensor';

const MAX_RANK = 16;
const fromNumbersOp = labelled('fromNumbers', ['data', 'dtype']);

type Row = ArrayLike<unknown>;

/** Writes a row of `length` values at `start`. Returns false to give up. */
type RowWriter<View> = (view: View, start: number, row: Row, length: number) => boolean;

const isRow = (value: unknown): value is Row => Array.isArray(value) || dtypeOfArray(value) !== undefined;

/** The shape that the first entries imply, and the very first value and row. */
function probe(label: string, data: unknown) {
  const shape: number[] = [];
  let first = data;
  let row: unknown;
  for (; isRow(first); first = first[0]) {
    if (shape.push(first.length) > MAX_RANK) refuse('shape', label, `the array is nested more than ${MAX_RANK} deep`);
    row = first;
  }
  if (shape.reduce((count, size) => count * (size || 1), 1) >= 2 ** 32) {
    refuse('memory', label, `an array of shape [${shape.join(', ')}] is too large`);
  }
  return { shape, first, row };
}

/** A new tensor filled row by row, or undefined if `write` gave up. */
function fillRows<View>(label: string, data: unknown, shape: number[], dtype: DType, write: RowWriter<View>) {
  const tensor = newTensor(label, shape, dtype);
  let start = 0;
  const visit = (view: View, value: unknown, dim: number): boolean => {
    const size = shape[dim];
    if (!isRow(value) || value.length !== size) {
      refuse(
        'shape',
        label,
        `the array is ragged: expected length ${size} at dim ${dim}, but found ${describe(value)}`,
      );
    }
    if (dim === shape.length - 1) return write(view, (start += size) - size, value, size);
    for (let i = 0; i < size; i++) if (!visit(view, value[i], dim + 1)) return false;
    return true;
  };
  let isFilled = false;
  try {
    isFilled = lend(label, tensor, (view) =>
      shape.length > 0 ? visit(view as View, data, 0) : write(view as View, 0, [data], 1),
    );
  } finally {
    if (!isFilled) tensor.dispose();
  }
  return isFilled ? tensor : undefined;
}

// Each of these loops sees one type of array, which keeps it fast.
const writeFloats: RowWriter<Float32Array> = (view, start, row, length) => {
  for (let i = 0; i < length; i++) {
    const value = row[i];
    if (typeof value !== 'number') return false;
    view[start + i] = value;
  }
  return true;
};

const writeIntegers: RowWriter<Int32Array> = (view, start, row, length) => {
  for (let i = 0; i < length; i++) {
    const value = row[i];
    if (typeof value !== 'number' || (value | 0) !== value) return false;
    view[start + i] = value;
  }
  return true;
};

const writeBooleans: RowWriter<Uint8Array> = (view, start, row, length) => {
  for (let i = 0; i < length; i++) {
    const value = row[i];
    if (typeof value !== 'boolean') return false;
    view[start + i] = +value;
  }
  return true;
};

/** Takes any mix of numbers, bigints and booleans, and notes which it has seen. */
function mixedWriter(
  label: string,
  seen: Set<string>,
  convert: (value: number | bigint | boolean) => number | bigint,
): RowWriter<TypedArray> {
  let last = '';
  return (view, start, row, length) => {
    for (let i = 0; i < length; i++) {
      const value = row[i];
      if (typeof value !== 'number' && typeof value !== 'bigint' && typeof value !== 'boolean') {
        if (isRow(value))
          refuse('shape', label, `the array is ragged: expected a number, but found ${describe(value)}`);
        refuse('argument', label, `expected numbers, bigints or booleans, but found ${describe(value)}`);
      }
      if (typeof value !== last) seen.add((last = typeof value));
      view[start + i] = convert(value);
    }
    return true;
  };
}

function exactInteger(label: string, value: number | bigint | boolean, dtype: DType): bigint {
  const whole = typeof value === 'number' ? Math.trunc(value) : value;
  const integer = typeof whole !== 'number' || Number.isFinite(whole) ? BigInt(whole) : undefined;
  if (integer !== undefined && (dtype === 'int64' ? BigInt.asIntN : BigInt.asUintN)(64, integer) === integer)
    return integer;
  refuse('argument', label, `${value} does not fit in ${dtype}`);
}

function narrowOwned(label: string, numbers: Tensor, dtype: DType): Tensor {
  if (numbers.dtype === dtype) return numbers;
  try {
    return call(fromNumbersOp(label), [numbers, dtype]) as Tensor;
  } finally {
    numbers.dispose();
  }
}

/** A tensor of a scalar or nested arrays. Numbers default to float32, bigints to int64 and booleans to bool. */
export function fromNested(label: string, data: unknown, wanted?: DType): Tensor {
  const { shape, first, row } = probe(label, data);
  const given = wanted ?? dtypeOfArray(row);
  const fill = <View>(dtype: DType, write: RowWriter<View>) => fillRows(label, data, shape, dtype, write);
  let uniform: Tensor | undefined;
  if (typeof first === 'boolean') uniform = fill('bool', writeBooleans);
  else if (given === undefined || given === 'float32') uniform = fill('float32', writeFloats);
  else if (given.includes('int')) uniform = fill('int32', writeIntegers);
  if (uniform !== undefined) return narrowOwned(label, uniform, given ?? uniform.dtype);

  const seen = new Set<string>();
  const numbers = fill('float64', mixedWriter(label, seen, Number)) as Tensor;
  const dtype = given ?? (seen.has('number') ? 'float32' : 'int64');
  if (!seen.has('bigint') || (dtype !== 'int64' && dtype !== 'uint64')) return narrowOwned(label, numbers, dtype);
  numbers.dispose();
  return fill(
    dtype,
    mixedWriter(label, seen, (value) => exactInteger(label, value, dtype)),
  ) as Tensor;
}

/** A subscript's array as a tensor: a mask if it holds only booleans, and else indices. */
export function indicesFromNested(label: string, data: unknown): Tensor {
  const { shape, first } = probe(label, data);
  const toIndex = (value: number | bigint | boolean) => {
    if (typeof value === 'number' && !Number.isInteger(value))
      refuse('argument', label, `an index must be an integer, not ${value}`);
    return exactInteger(label, value, 'int64');
  };
  const uniform =
    typeof first === 'boolean'
      ? fillRows(label, data, shape, 'bool', writeBooleans)
      : fillRows(label, data, shape, 'int32', writeIntegers);
  return uniform ?? (fillRows(label, data, shape, 'int64', mixedWriter(label, new Set(), toIndex)) as Tensor);
}
