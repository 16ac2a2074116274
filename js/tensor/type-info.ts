// The limits of each dtype.
import { checkNoKeywords } from '../runtime/checks';
import { checkDType, type DType, toReal, widthOf } from './dtypes';
import { refuse } from '../runtime/errors';

/** What `finfo` gives. */
export interface FloatInfo {
  readonly dtype: DType;
  readonly bits: number;
  /** The distance from 1 to the next value. */
  readonly eps: number;
  readonly max: number;
  readonly min: number;
  readonly smallestNormal: number;
  /** The same as `smallestNormal`. */
  readonly tiny: number;
  /** The power of ten that the dtype resolves near 1. */
  readonly resolution: number;
}

/** What `iinfo` gives. */
export interface IntegerInfo<Value extends number | bigint = number | bigint> {
  readonly dtype: DType;
  readonly bits: number;
  readonly max: Value;
  readonly min: Value;
}

const FLOATS: Partial<Record<DType, [fractionBits: number, maxExponent: number, resolution: number]>> = {
  float16: [10, 15, 1e-3],
  bfloat16: [7, 127, 1e-2],
  float32: [23, 127, 1e-6],
  float64: [52, 1023, 1e-15],
};

/** The limits of a floating-point dtype, float32 by default. A complex dtype has those of its parts. */
export function finfo(dtype: DType = 'float32'): FloatInfo {
  checkNoKeywords('finfo', arguments, 1);
  dtype = toReal(checkDType('finfo', dtype));
  const [fractionBits, maxExponent, resolution] =
    FLOATS[dtype] ?? refuse('dtype', 'finfo', `${dtype} is not floating-point; use iinfo`);
  const eps = 2 ** -fractionBits;
  const max = (2 - eps) * 2 ** maxExponent;
  const tiny = 2 ** (1 - maxExponent);
  return { dtype, bits: 8 * widthOf(dtype), eps, max, min: -max, smallestNormal: tiny, tiny, resolution };
}

/** The limits of a 64-bit integer dtype, as bigints. */
export function iinfo(dtype: 'int64' | 'uint64'): IntegerInfo<bigint>;
/** The limits of a narrower integer dtype. */
export function iinfo(dtype: Exclude<DType, 'int64' | 'uint64'>): IntegerInfo<number>;
/** The limits of an integer dtype. */
export function iinfo(dtype: DType): IntegerInfo;
export function iinfo(dtype: DType): IntegerInfo {
  checkNoKeywords('iinfo', arguments, 1);
  if (!checkDType('iinfo', dtype).includes('int'))
    refuse('dtype', 'iinfo', `${dtype} is not an integer dtype${dtype === 'bool' ? '' : '; use finfo'}`);
  const bits = 8 * widthOf(dtype);
  const min = dtype.startsWith('u') ? 0n : -(2n ** BigInt(bits - 1));
  const max = min + 2n ** BigInt(bits) - 1n;
  return bits === 64 ? { dtype, bits, max, min } : { dtype, bits, max: Number(max), min: Number(min) };
}
