// Copying JavaScript data into new tensors.
import { copyBytes } from './bytes';
import { call } from './call';
import { checkKeywords } from './checks';
import { convertOwned, labelled, newTensor, viewOf } from './data';
import { checkDType, type DType, dtypeOfArray, type TypedArray, widthOf } from './dtypes';
import { describe, refuse } from './errors';

import { fromNested } from './nested';
import type { Tensor } from './tensor';
import type { NestedArray, Scalar, Shape } from './types';

export interface DataOptions {
  /** One size may be -1. */
  shape?: Shape;
  dtype?: DType;
}

const KEYWORDS = ['shape', 'dtype'];
const reshapeOp = labelled('reshape', ['data', 'shape']);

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

/**
 * A new tensor with a copy of a scalar, nested arrays or a TypedArray. Without a `dtype`, a TypedArray keeps its type,
 * numbers become float32, bigints int64 and booleans bool.
 */
export function tensor(data: Scalar | NestedArray | TypedArray, options?: DataOptions): Tensor {
  const { shape, dtype } = checkKeywords('tensor', options, KEYWORDS);
  const wanted = dtype === undefined || dtype === null ? undefined : checkDType('tensor', dtype);
  const stored = dtypeOfArray(data);
  if (stored === undefined) return reshapeOwned('tensor', fromNested('tensor', data, wanted), shape);
  return convertOwned('tensor', copyIn('tensor', bytesOf('tensor', data), stored, shape), wanted ?? stored);
}

/** A new tensor with a copy of raw little-endian bytes. It is uint8 without a `dtype`, and 1-D without a `shape`. */
export function fromBytes(bytes: ArrayBufferLike | ArrayBufferView, options?: DataOptions): Tensor {
  const { shape, dtype } = checkKeywords('fromBytes', options, KEYWORDS);
  return copyIn('fromBytes', bytesOf('fromBytes', bytes), checkDType('fromBytes', dtype ?? 'uint8'), shape);
}
