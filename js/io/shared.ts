// What the file formats have in common. A `label` starts each message: the function, and the entry if there are many.
import { strFromU8, strToU8 } from 'fflate';
import { copyBytes } from '../data/bytes';
import { isPlainObject } from '../runtime/checks';
import { readPacked, viewOf } from '../data/access';
import { type DType, toReal, widthOf } from '../tensor/dtypes';
import { describe, refuse, TensorError } from '../runtime/errors';
import { exportedAs } from '../data/exchange';
import { checkTensor, type Tensor } from '../tensor/tensor';

/** A whole file: a `Buffer`, any other view, or an `ArrayBuffer`. */
export type FileBytes = ArrayBufferLike | ArrayBufferView;

/** Tensors by name, as in a state dict. */
export type NamedTensors = Record<string, Tensor>;

const MAX_RANK = 16;

export function malformed(label: string, problem: string): never {
  refuse('format', label, problem);
}

/** The refusal of an entry that may be sound, but cannot be a tensor. */
export class Unsupported extends TensorError {}

export function unsupported(label: string, problem: string): never {
  throw new Unsupported('format', `${label}: ${problem}`);
}

/** Runs the work for one entry of a file, and adds its name to any refusal. */
export function forEntry<Result>(label: string, name: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof TensorError)) throw error;
    // Names of weights often differ only near their ends, so more of one is shown than `describe` would.
    refuse(error.code, label, `'${name.slice(0, 200)}'${error.message.slice(error.message.indexOf(':'))}`);
  }
}

export function checkRoom(label: string, what: string, needed: number, available: number): void {
  if (needed > available) malformed(label, `truncated: ${what} takes ${needed} bytes, but there are only ${available}`);
}

export const fieldsOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Decodes UTF-8. Browsers refuse to decode shared memory, and a decoder drops a byte order mark that comes first. */
export function textOf(bytes: Uint8Array): string {
  const padded = new Uint8Array(1 + bytes.length);
  padded.set(bytes, 1);
  return strFromU8(padded).slice(1);
}

/** Decoding replaces bad bytes without a word, which would change a name. */
export function exactText(label: string, what: string, bytes: Uint8Array): string {
  const text = textOf(bytes);
  if (text.includes('\ufffd') && strToU8(text).some((byte, i) => byte !== bytes[i]))
    malformed(label, `${what} is not UTF-8`);
  return text;
}

/** Makes big-endian elements little-endian. The two parts of a complex number keep their places. */
export function swapBytes(bytes: Uint8Array, dtype: DType): void {
  const width = widthOf(toReal(dtype));
  const fields = fieldsOf(bytes);
  const last = bytes.length - width;
  if (width === 2) for (let at = 0; at <= last; at += 2) fields.setUint16(at, fields.getUint16(at), true);
  if (width === 4) for (let at = 0; at <= last; at += 4) fields.setInt32(at, fields.getInt32(at), true);
  if (width === 8) for (let at = 0; at <= last; at += 8) fields.setBigInt64(at, fields.getBigInt64(at), true);
}

export const areSizes = (list: unknown): list is number[] =>
  Array.isArray(list) && list.every((size) => Number.isSafeInteger(size) && size >= 0);

/** How many bytes a declared tensor takes. A count too large to be exact is also larger than any file. */
export function declaredBytes(label: string, shape: unknown, dtype: DType): number {
  if (!areSizes(shape)) malformed(label, 'the shape is not a list of sizes');
  if (shape.length > MAX_RANK) unsupported(label, `the shape has ${shape.length} dims, and the limit is ${MAX_RANK}`);
  return shape.reduce((bytes, size) => bytes * size, widthOf(dtype));
}

export const byteCount = (tensor: Tensor) => tensor.numel() * widthOf(tensor.dtype);

export function namedTensors(label: string, tensors: unknown): [string, Tensor][] {
  if (!isPlainObject(tensors))
    refuse('argument', label, `expected an object from names to tensors, not ${describe(tensors)}`);
  return Object.entries(tensors).map(([name, value]) =>
    forEntry(label, name, () => [checkText(label, 'the name', name), checkTensor(label, value)]),
  );
}

/** Refuses what UTF-8 cannot hold. */
export function checkText(label: string, what: string, text: unknown): string {
  if (typeof text !== 'string') refuse('argument', label, `${what} must be a string, not ${describe(text)}`);
  if (/\p{Cs}/u.test(text)) refuse('argument', label, `${what} has half of a surrogate pair`);
  return text;
}

/** Runs `make`, and turns a failure to allocate outside the heap into a refusal. */
export function allocating<Result>(label: string, make: () => Result): Result {
  try {
    return make();
  } catch (error) {
    if ((error as Error).name !== 'RangeError') throw error;
    refuse('memory', label, 'the file does not fit in memory');
  }
}

/** A file of a header and then each tensor's elements, row-major and little-endian. */
export function joinFile(label: string, header: Uint8Array, tensors: Tensor[]): Uint8Array<ArrayBuffer> {
  const size = tensors.reduce((bytes, tensor) => bytes + byteCount(tensor), header.length);
  const file = allocating(label, () => new Uint8Array(size));
  file.set(header);
  let at = header.length;
  for (const tensor of tensors) {
    readPacked(label, tensor, exportedAs(tensor.dtype), (packed) =>
      copyBytes(file.subarray(at, at + byteCount(packed)), viewOf(label, packed, Uint8Array) as Uint8Array),
    );
    at += byteCount(tensor);
  }
  return file;
}
