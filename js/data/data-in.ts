// Copying JavaScript data into new tensors.
import * as schemas from '../generated/schemas';
import { copyBytes } from './bytes';
import { call } from '../runtime/call';
import { checkKeywords, checkNoKeywords } from '../runtime/checks';
import { convertOwned, labelled, newTensor, viewOf } from './access';
import { checkDType, type DType, dtypeOfArray, isComplex, widthOf } from '../tensor/dtypes';
import { describe, refuse } from '../runtime/errors';
import { fromNested } from './nested';
import { checkTensor, Tensor } from '../tensor/tensor';
import type { NumberList, TensorData } from '../tensor/types';

/** The keywords of `tensor` and `fromBytes`. */
export interface DataOptions {
  /** One size may be -1. */
  shape?: NumberList;
  dtype?: DType;
}

const KEYWORDS = ['shape', 'dtype'];
const reshapeOp = labelled(schemas.reshape, { input: 'data' });

function reshapeOwned(label: string, tensor: Tensor, shape: unknown): Tensor {
  if (shape === undefined || shape === null) return tensor;
  try {
    // The result is a view of the same storage, so the tensor can simply take its layout.
    return call(reshapeOp(label), [tensor, shape], undefined, tensor) as Tensor;
  } catch (error) {
    tensor.dispose();
    throw error;
  }
}

/** The bytes of a buffer or of a view of one, from any realm. */
export function bytesOf(label: string, source: unknown): Uint8Array {
  const isView = ArrayBuffer.isView(source);
  try {
    const { buffer, byteOffset, byteLength } = isView ? source : new DataView(source as ArrayBuffer);
    return new Uint8Array(buffer, byteOffset, byteLength);
  } catch {
    const isBuffer = isView || describe(source) === 'an ArrayBuffer';
    refuse(
      'argument',
      label,
      isBuffer ? 'the buffer is detached' : `expected an ArrayBuffer or a view of one, not ${describe(source)}`,
    );
  }
}

/** A new tensor with a copy of these bytes. It is 1-D without a shape. */
export function copyIn(label: string, bytes: Uint8Array, dtype: DType, shape?: unknown): Tensor {
  const count = bytes.length / widthOf(dtype);
  if (!Number.isInteger(count))
    refuse('shape', label, `${bytes.length} bytes are not a whole number of ${dtype} elements`);
  const tensor = reshapeOwned(label, newTensor(label, count, dtype), shape);
  copyBytes(viewOf(label, tensor, Uint8Array) as Uint8Array, bytes);
  return tensor;
}

function fromData(label: string, data: unknown, dtype: unknown, shape?: unknown, isNamed = true): Tensor {
  const wanted = dtype === undefined || dtype === null ? undefined : checkDType(label, dtype);
  if (Tensor.is(data)) {
    const copy = checkTensor(label, data).to(wanted ?? data.dtype, { copy: true, memoryFormat: 'contiguous' });
    return reshapeOwned(label, copy, shape);
  }
  const stored = Array.isArray(data) ? undefined : dtypeOfArray(data);
  if (stored === undefined) return reshapeOwned(label, fromNested(label, data, wanted, isNamed), shape);
  if (wanted !== undefined && isComplex(wanted))
    refuse(
      'dtype',
      label,
      'a TypedArray is ambiguous as complex data; use fromBytes for pairs, or .cfloat() for real parts',
    );
  return convertOwned(label, copyIn(label, bytesOf(label, data), stored, shape), wanted ?? stored);
}

/**
 * A new tensor with a copy of a scalar, nested arrays, a TypedArray or a tensor. Without a `dtype`, the last two keep
 * their type, numbers become float32, bigints int64 and booleans bool, and a mix of them is promoted.
 */
export function tensor(data: TensorData, options?: DataOptions): Tensor {
  const { shape, dtype } = checkKeywords('tensor', options, KEYWORDS);
  return fromData('tensor', data, dtype, shape);
}

/** As `tensor`, but a tensor that already has the dtype gives a view of itself. A TypedArray is still copied. */
export function asTensor(data: TensorData, dtype?: DType | null | { dtype?: DType | null }): Tensor {
  checkNoKeywords('asTensor', arguments, 2);
  const wanted =
    typeof dtype === 'object' && dtype !== null ? checkKeywords('asTensor', dtype, ['dtype']).dtype : dtype;
  if (!Tensor.is(data)) return fromData('asTensor', data, wanted);
  return checkTensor('asTensor', data).to(checkDType('asTensor', wanted ?? data.dtype));
}

export function newTensorLike(model: Tensor, data: unknown, keywords?: { dtype?: DType }): Tensor {
  const { dtype } = checkKeywords('newTensor', keywords, ['dtype']);
  return fromData('newTensor', data, dtype ?? checkTensor('newTensor', model).dtype, undefined, dtype != null);
}

/** A new tensor with a copy of raw little-endian bytes. It is uint8 without a `dtype`, and 1-D without a `shape`. */
export function fromBytes(bytes: ArrayBufferLike | ArrayBufferView, options?: DataOptions): Tensor {
  const { shape, dtype } = checkKeywords('fromBytes', options, KEYWORDS);
  return copyIn('fromBytes', bytesOf('fromBytes', bytes), checkDType('fromBytes', dtype ?? 'uint8'), shape);
}
