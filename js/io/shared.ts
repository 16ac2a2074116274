// What the file formats have in common. A `label` starts each message: the function, and the entry if there are many.
import { copyBytes } from '../bytes';
import { isPlainObject } from '../checks';
import { readPacked, viewOf } from '../data';
import { type DType, widthOf } from '../dtypes';
import { describe, refuse, TensorError } from '../errors';
import { exportedAs } from '../exchange';
import { checkTensor, type Tensor } from '../tensor';

/** A whole file: a `Buffer`, any other view, or an `ArrayBuffer`. */
export type FileBytes = ArrayBufferLike | ArrayBufferView;

export type NamedTensors = Record<string, Tensor>;

const MAX_RANK = 16;

export function malformed(label: string, problem: string): never {
  refuse('format', label, problem);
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

export const areSizes = (list: unknown): list is number[] =>
  Array.isArray(list) && list.every((size) => Number.isSafeInteger(size) && size >= 0);

/** How many bytes a declared tensor takes. A count too large to be exact is also larger than any file. */
export function declaredBytes(label: string, shape: unknown, dtype: DType): number {
  if (!areSizes(shape)) malformed(label, 'the shape is not a list of sizes');
  if (shape.length > MAX_RANK) malformed(label, `the shape has ${shape.length} dims, and the limit is ${MAX_RANK}`);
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
