// torch.testing.
import { checkKeywords } from '../runtime/checks';
import { type DType, isComplex, toReal, type TypedArray } from './dtypes';
import { describe, refuse } from '../runtime/errors';
import { checkTensor, type Tensor } from './tensor';

/** The keywords of `assertClose`. */
export interface CloseOptions {
  /** Give both tolerances or neither. The defaults depend on the dtype, and are 0 for integers. */
  rtol?: number;
  atol?: number;
  /** Whether NaN matches NaN. False by default. */
  equalNan?: boolean;
  /** Whether the dtypes must match. True by default. */
  checkDtype?: boolean;
}

const LABEL = 'assertClose';
const KEYWORDS = ['rtol', 'atol', 'equalNan', 'checkDtype'];

const TOLERANCES: Partial<Record<DType, [rtol: number, atol: number]>> = {
  float16: [1e-3, 1e-5],
  bfloat16: [1.6e-2, 1e-5],
  float32: [1.3e-6, 1e-5],
  float64: [1e-7, 1e-7],
};

function checkOptions(options: CloseOptions | undefined): CloseOptions {
  const { rtol, atol, equalNan = false, checkDtype = true } = checkKeywords(LABEL, options, KEYWORDS);
  if ((rtol === undefined) !== (atol === undefined)) refuse('argument', LABEL, 'give both rtol and atol, or neither');
  for (const tolerance of [rtol, atol]) {
    if (tolerance !== undefined && !(typeof tolerance === 'number' && tolerance >= 0))
      refuse('argument', LABEL, `a tolerance must be a number of at least 0, not ${describe(tolerance)}`);
  }
  for (const flag of [equalNan, checkDtype]) {
    if (typeof flag !== 'boolean') refuse('argument', LABEL, `expected a boolean, not ${describe(flag)}`);
  }
  return { rtol, atol, equalNan, checkDtype };
}

/** The values, exactly: 64-bit integers stay bigints. */
const valuesOf = (tensor: Tensor) =>
  tensor.dtype.endsWith('int64') ? tensor.toTypedArray() : tensor.toTypedArray('float64');

/** The distance between two elements. It is 0 for equal infinities, and with `equalNan` for two NaNs. */
type Gap = (left: TypedArray, right: TypedArray, position: number, equalNan?: boolean) => number;

const realGap: Gap = (left, right, position, equalNan) => {
  const a = left[position];
  const b = right[position];
  if (a === b || (equalNan && Number.isNaN(a) && Number.isNaN(b))) return 0;
  return Math.abs(typeof a === 'bigint' && typeof b === 'bigint' ? Number(a - b) : Number(a) - Number(b));
};

const complexGap: Gap = (left, right, position, equalNan) => {
  const at = 2 * position;
  const isNan = (pairs: TypedArray) => Number.isNaN(pairs[at]) || Number.isNaN(pairs[at + 1]);
  if (equalNan && isNan(left) && isNan(right)) return 0;
  return Math.hypot(realGap(left, right, at), realGap(left, right, at + 1));
};

function unravel(position: number, shape: readonly number[]): number[] {
  const index = [...shape];
  for (let d = shape.length - 1, rest = position; d >= 0; rest = Math.floor(rest / shape[d--]))
    index[d] = rest % shape[d];
  return index;
}

/** The greatest difference so far. NaN counts as the greatest of all. */
class Worst {
  difference = -1;
  position = 0;

  note(difference: number, position: number) {
    if (Number.isNaN(this.difference) || difference <= this.difference) return;
    this.difference = difference;
    this.position = position;
  }

  report(kind: string, shape: readonly number[], allowed: number): string {
    const index = unravel(this.position, shape).join(', ');
    return `Greatest ${kind} difference: ${this.difference} at index [${index}] (up to ${allowed} allowed)`;
  }
}

/**
 * Throws a `TensorError` unless the shapes and dtypes match, and `|actual - expected| <= atol + rtol * |expected|`
 * in every element. It reports how many elements differ, and the worst.
 */
export function assertClose(actual: Tensor, expected: Tensor, options?: CloseOptions): void {
  const { shape, dtype } = checkTensor(LABEL, actual);
  checkTensor(LABEL, expected);
  const [ours, theirs] = [dtype, expected.dtype].map((name) => TOLERANCES[toReal(name)] ?? [0, 0]);
  const {
    rtol = Math.max(ours[0], theirs[0]),
    atol = Math.max(ours[1], theirs[1]),
    equalNan,
    checkDtype,
  } = checkOptions(options);
  if (shape.join() !== expected.shape.join())
    refuse('shape', LABEL, `the shape is [${shape.join(', ')}], but [${expected.shape.join(', ')}] is expected`);
  if (checkDtype && dtype !== expected.dtype)
    refuse('dtype', LABEL, `the dtype is ${dtype}, but ${expected.dtype} is expected`);

  const hasPairs = isComplex(dtype) || isComplex(expected.dtype);
  const [left, right] = [actual, expected].map((tensor) =>
    hasPairs ? tensor.toTypedArray('complex128') : valuesOf(tensor),
  );
  const count = actual.numel();
  const gapAt = hasPairs ? complexGap : realGap;
  const [absolute, relative] = [new Worst(), new Worst()];
  let mismatched = 0;
  for (let i = 0; i < count; i++) {
    const difference = gapAt(left, right, i, equalNan);
    if (difference === 0) continue;
    const size = hasPairs ? Math.hypot(Number(right[2 * i]), Number(right[2 * i + 1])) : Math.abs(Number(right[i]));
    if (Number.isFinite(difference) && difference <= atol + rtol * size) continue;
    mismatched++;
    absolute.note(difference, i);
    relative.note(difference / size, i);
  }
  if (mismatched === 0) return;
  refuse(
    'argument',
    LABEL,
    [
      'the tensors are not close',
      `Mismatched elements: ${mismatched} / ${count} (${((100 * mismatched) / count).toFixed(1)}%)`,
      absolute.report('absolute', shape, atol),
      relative.report('relative', shape, rtol),
    ].join('\n'),
  );
}
