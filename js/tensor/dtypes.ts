import { DTYPE_NAMES } from '../generated/constants';
import { describe, refuse } from '../runtime/errors';

/** The half types are stored as their bits, and the complex ones as pairs. */
const STORED_AS = {
  bool: Uint8Array,
  uint8: Uint8Array,
  int8: Int8Array,
  int16: Int16Array,
  int32: Int32Array,
  int64: BigInt64Array,
  float16: Uint16Array,
  bfloat16: Uint16Array,
  float32: Float32Array,
  float64: Float64Array,
  uint16: Uint16Array,
  uint32: Uint32Array,
  uint64: BigUint64Array,
  complex64: Float32Array,
  complex128: Float64Array,
};

/** The type of a tensor's elements. */
export type DType =
  | 'bool'
  | 'uint8'
  | 'int8'
  | 'int16'
  | 'int32'
  | 'int64'
  | 'float16'
  | 'bfloat16'
  | 'float32'
  | 'float64'
  | 'uint16'
  | 'uint32'
  | 'uint64'
  | 'complex64'
  | 'complex128';

/** The typed arrays that data goes in and out as. */
export type TypedArray =
  | Uint8Array
  | Uint8ClampedArray
  | Int8Array
  | Int16Array
  | Uint16Array
  | Int32Array
  | Uint32Array
  | BigInt64Array
  | BigUint64Array
  | Float16ArrayIfKnown
  | Float32Array
  | Float64Array;

/** `Float16Array`, in programs whose types have it. */
type Float16ArrayIfKnown = typeof globalThis extends { Float16Array: { prototype: infer Known } } ? Known : never;

/** The array that `toTypedArray` gives for a dtype. */
export type TypedArrayOf<Name extends DType> = {
  bool: Uint8Array<ArrayBuffer>;
  uint8: Uint8Array<ArrayBuffer>;
  int8: Int8Array<ArrayBuffer>;
  int16: Int16Array<ArrayBuffer>;
  int32: Int32Array<ArrayBuffer>;
  int64: BigInt64Array<ArrayBuffer>;
  float16: Float32Array<ArrayBuffer>;
  bfloat16: Float32Array<ArrayBuffer>;
  float32: Float32Array<ArrayBuffer>;
  float64: Float64Array<ArrayBuffer>;
  uint16: Uint16Array<ArrayBuffer>;
  uint32: Uint32Array<ArrayBuffer>;
  uint64: BigUint64Array<ArrayBuffer>;
  complex64: Float32Array<ArrayBuffer>;
  complex128: Float64Array<ArrayBuffer>;
}[Name];

export interface TypedArrayConstructor {
  new (source: TypedArray | number): TypedArray;
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): TypedArray;
  readonly BYTES_PER_ELEMENT: number;
}

/** In the order of their codes. */
export const DTYPES: readonly DType[] = DTYPE_NAMES;

export const arrayTypeOf = (dtype: DType) => STORED_AS[dtype] as TypedArrayConstructor;
export const isComplex = (dtype: DType) => dtype === 'complex64' || dtype === 'complex128';
/** The dtype of the two parts of a complex dtype. Any other stays as it is. */
export const toReal = (dtype: DType): DType =>
  dtype === 'complex64' ? 'float32' : dtype === 'complex128' ? 'float64' : dtype;
export const widthOf = (dtype: DType) => STORED_AS[dtype].BYTES_PER_ELEMENT * (isComplex(dtype) ? 2 : 1);
export const isHalf = (dtype: DType) => dtype === 'float16' || dtype === 'bfloat16';

export function checkDType(op: string, dtype: unknown): DType {
  if (DTYPES.includes(dtype as DType)) return dtype as DType;
  refuse('argument', op, `dtype must be the name of a dtype, such as 'float32', not ${describe(dtype)}`);
}

const BY_ARRAY_NAME = new Map<string | undefined, DType>([
  ...DTYPES.filter((dtype) => !isComplex(dtype)).map((dtype) => [STORED_AS[dtype].name, dtype] as const),
  ['Uint8ClampedArray', 'uint8'],
  ['Float16Array', 'float16'],
]);

// Unlike instanceof, this getter knows the typed arrays of every realm, and cannot be fooled.
const arrayName = Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Int8Array.prototype), Symbol.toStringTag)
  ?.get as (this: unknown) => string | undefined;

export const isClampedArray = (value: unknown) => arrayName.call(value) === 'Uint8ClampedArray';

/** The dtype of a TypedArray, and undefined for any other value. */
export const dtypeOfArray = (value: unknown) => BY_ARRAY_NAME.get(arrayName.call(value));
