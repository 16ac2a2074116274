// Nested arrays of numbers to tensors.
import * as schemas from '../generated/schemas';
import { call } from '../runtime/call';
import { labelled, lend, newTensor } from './access';
import { type DType, dtypeOfArray, type TypedArray } from '../tensor/dtypes';
import { describe, refuse } from '../runtime/errors';
import { scope } from '../memory/lifetime';
import { checkTensor, Tensor } from '../tensor/tensor';

const MAX_RANK = 16;
const catOp = labelled(schemas.cat, { tensors: 'data' });
const fromNumbersOp = labelled(schemas.fromNumbers, { numbers: 'data' });

type Row = ArrayLike<unknown>;
type Leaf = number | bigint | boolean;

/** Writes a row of `length` values at `start`. Returns false to give up. */
type RowWriter<View> = (view: View, start: number, row: Row, length: number) => boolean;

const isRow = (value: unknown): value is Row =>
  typeof value === 'object' && (Array.isArray(value) || dtypeOfArray(value) !== undefined);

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

const isRowOf = (kind: DType | 'plain', row: Row) =>
  kind === 'plain' ? Array.isArray(row) : dtypeOfArray(row) === kind;

/** A new tensor filled row by row, or undefined if `write` gave up or a row is not of the kind `only`. */
function fillRows<View>(
  label: string,
  data: unknown,
  shape: number[],
  dtype: DType,
  write: RowWriter<View>,
  only?: DType | 'plain',
) {
  const tensor = newTensor(label, shape, dtype);
  let start = 0;
  const visit = (view: View, value: unknown, dim: number): boolean => {
    const size = shape[dim];
    if (!isRow(value) || value.length !== size) {
      if (value instanceof Tensor) checkLeaf(label, value);
      refuse(
        'shape',
        label,
        `the array is ragged: expected length ${size} at dim ${dim}, but found ${describe(value)}`,
      );
    }
    if (dim === shape.length - 1)
      return (only === undefined || isRowOf(only, value)) && write(view, (start += size) - size, value, size);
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

/** Whether a value is whole, as Python's `int` is here, and float32 would round it. */
function isRoundedWhole(value: Leaf): boolean {
  if (typeof value === 'bigint') return BigInt(Math.fround(Number(BigInt.asIntN(65, value)))) !== value;
  return Number.isSafeInteger(value) && Math.fround(value as number) !== value;
}

// Each of these loops sees one type of array, which keeps it fast.
const writeFloats: RowWriter<Float32Array> = (view, start, row, length) => {
  let i = 0;
  for (; i < length; i++) {
    const value = row[i];
    if (typeof value !== 'number' || Math.fround(value) !== value) break;
    view[start + i] = value;
  }
  // The first value that is rounded is a float, after which all may be, or a whole number, which may be refused.
  if (i < length && Number.isSafeInteger(row[i])) return false;
  for (; i < length; i++) {
    const value = row[i];
    if (typeof value !== 'number') return false;
    view[start + i] = value;
  }
  return true;
};

const writeDoubles: RowWriter<Float64Array> = (view, start, row, length) => {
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

function checkLeaf(label: string, value: unknown): Leaf {
  if (typeof value === 'number' || typeof value === 'bigint' || typeof value === 'boolean') return value;
  if (isRow(value)) refuse('shape', label, `the array is ragged: expected a number, but found ${describe(value)}`);
  if (value instanceof Tensor) refuse('argument', label, 'this array cannot hold tensors; join them with stack()');
  refuse('argument', label, `expected numbers, bigints or booleans, but found ${describe(value)}`);
}

function onlyElement(label: string, tensor: Tensor): Leaf {
  if (checkTensor(label, tensor).numel() !== 1) {
    const shape = tensor.shape.join(', ');
    refuse('shape', label, `a tensor in an array must have one element, not shape [${shape}]; join them with stack()`);
  }
  return tensor.dtype.endsWith('int64') ? tensor.toTypedArray()[0] : tensor.item();
}

/** What mixed data holds, which decides its dtype. */
class Mix {
  /** Of the TypedArrays and tensors. */
  readonly dtypes = new Set<DType>();
  hasWhole = false;
  hasFloat = false;
  hasPlainBigInt = false;
  hasBigInt = false;
  /** A whole number that float32 would round. */
  rounded: Leaf | undefined = undefined;
  /** A plain number with a fraction. */
  fraction: number | undefined = undefined;

  constructor(private readonly label: string) {}

  /** Takes any values, and notes what they are. */
  writer(convert: (value: Leaf) => number | bigint): RowWriter<TypedArray> {
    return (view, start, row, length) => {
      const stored = dtypeOfArray(row);
      if (stored !== undefined) this.dtypes.add(stored);
      for (let i = 0; i < length; i++) view[start + i] = convert(this.note(row[i], stored === undefined));
      return true;
    };
  }

  private note(entry: unknown, isPlain: boolean): Leaf {
    const isTensor = entry instanceof Tensor;
    const value = isTensor ? onlyElement(this.label, entry) : checkLeaf(this.label, entry);
    if (isTensor) this.dtypes.add(entry.dtype);
    else if (isPlain && typeof value === 'number') {
      if (Number.isSafeInteger(value)) this.hasWhole = true;
      else this.hasFloat = true;
      if (Math.abs(value % 1) > 0) this.fraction ??= value;
    } else if (isPlain && typeof value === 'bigint') this.hasPlainBigInt = true;
    if (typeof value === 'bigint') this.hasBigInt = true;
    if (isPlain && this.rounded === undefined && isRoundedWhole(value)) this.rounded = value;
    return value;
  }

  dtype(): DType {
    const { label, rounded } = this;
    if (this.dtypes.size === 0) {
      if (this.hasWhole && !this.hasFloat && rounded !== undefined) {
        refuse(
          'dtype',
          label,
          `whole numbers are ambiguous here, because float32 would round ${rounded}; ` +
            `write bigints (${rounded}n) or { dtype: 'int64' } for Python's int, or { dtype: 'float32' } for its float`,
        );
      }
      return this.hasWhole || this.hasFloat ? 'float32' : 'int64';
    }
    // Beside typed data, plain numbers are Python's int and float.
    const dtypes = new Set(this.dtypes);
    if (this.hasWhole || this.hasPlainBigInt) dtypes.add('int64');
    if (this.hasFloat) dtypes.add('float32');
    // Joining empty tensors asks the C++, which has the rules of promotion.
    return scope(() => (call(catOp(label), [[...dtypes].map((dtype) => newTensor(label, 0, dtype))]) as Tensor).dtype);
  }
}

function exactInteger(label: string, value: Leaf, dtype: DType): bigint {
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

/**
 * A tensor of a scalar or nested arrays. Numbers default to float32, bigints to int64 and booleans to bool. Only a dtype
 * that the caller has named may cut a fraction off.
 */
export function fromNested(label: string, data: unknown, wanted?: DType, isNamed = true): Tensor {
  const { shape, first, row } = probe(label, data);
  const stored = Array.isArray(row) ? undefined : dtypeOfArray(row);
  const given = wanted ?? stored;
  const fill = <View>(dtype: DType, write: RowWriter<View>) =>
    fillRows(label, data, shape, dtype, write, wanted === undefined ? (stored ?? 'plain') : undefined);
  let uniform: Tensor | undefined;
  if (typeof first === 'boolean') uniform = fill('bool', writeBooleans);
  else if (given === undefined || given === 'float32') uniform = fill('float32', writeFloats);
  else if (given.includes('int')) uniform = fill('int32', writeIntegers);
  else uniform = fill('float64', writeDoubles);
  return uniform === undefined
    ? fromMixed(label, data, shape, wanted, isNamed)
    : narrowOwned(label, uniform, given ?? uniform.dtype);
}

function fromMixed(label: string, data: unknown, shape: number[], wanted: DType | undefined, isNamed: boolean): Tensor {
  const mix = new Mix(label);
  return scope(() => {
    const numbers = fillRows(label, data, shape, 'float64', mix.writer(Number)) as Tensor;
    const dtype = wanted ?? mix.dtype();
    if (!isNamed && mix.fraction !== undefined && dtype.includes('int')) {
      const advice = `Convert the tensor with .float() first, or write ${Math.trunc(mix.fraction)} to cut it`;
      refuse('dtype', label, `${mix.fraction} would lose its fraction in ${dtype}. ${advice}`);
    }
    if (!mix.hasBigInt || !dtype.endsWith('int64')) return narrowOwned(label, numbers, dtype);
    numbers.dispose();
    return fillRows(
      label,
      data,
      shape,
      dtype,
      mix.writer((value) => exactInteger(label, value, dtype)),
    ) as Tensor;
  });
}

/** A subscript's array as a tensor: a mask if it holds only booleans, and else indices. */
export function indicesFromNested(label: string, data: unknown): Tensor {
  const { shape, first } = probe(label, data);
  const writeIndices: RowWriter<BigInt64Array> = (view, start, row, length) => {
    for (let i = 0; i < length; i++) {
      const value = checkLeaf(label, row[i]);
      if (typeof value === 'number' && !Number.isInteger(value))
        refuse('argument', label, `an index must be an integer, not ${value}`);
      view[start + i] = exactInteger(label, value, 'int64');
    }
    return true;
  };
  const uniform =
    typeof first === 'boolean'
      ? fillRows(label, data, shape, 'bool', writeBooleans)
      : fillRows(label, data, shape, 'int32', writeIntegers);
  return uniform ?? (fillRows(label, data, shape, 'int64', writeIndices) as Tensor);
}
