// Arguments and results cross as the C++ structs themselves. Sizes and positions are in 32-bit words.
import { Category, Kind, Origin, Outcome, OutcomeAt, TensorAt, ValueAt } from '../generated/constants';
import { dtypeOfArray } from '../tensor/dtypes';
import { describe } from './errors';
import { isGenerator, lendState } from '../random/generator-state';
import { growHeap, heap } from './heap';
import { host, native } from './native';
import { parameter, NativeError } from './native-error';
import { disposalHint, relist } from '../memory/scope';
import { NamedTuple } from '../tensor/named-tuple';
import { Slice } from '../tensor/slice';
import { restore, touch } from '../memory/block';
import { Storage } from '../memory/storage';
import { Tensor, withLayout } from '../tensor/tensor';

const SMALL_SCRATCH = 1 << 15;
const MAX_TEXT = 128;
const MAX_LIST = 1 << 21;

let words: Int32Array;
let doubles: Float64Array;

function viewHeap() {
  words = new Int32Array(heap.buffer);
  doubles = new Float64Array(heap.buffer);
  heap.view = new DataView(heap.buffer);
}

host.grow = (size) => {
  heap.isGrowing = true;
  const hasGrown = growHeap(size);
  viewHeap();
  heap.isGrowing = false;
  return hasGrown;
};

// The scratch area, which holds one call's arguments.
const smallScratch = native.allocate(4 * SMALL_SCRATCH) >>> 2;
let start = smallScratch;
let end = start + SMALL_SCRATCH;
let next = start;
viewHeap();

/** The storages of the present call's tensors, in order. */
const inputs: (Storage | null)[] = [];
let inputCount = 0;

// All else could be parked.
host.room = () => {
  let bytes = heap.maximum;
  for (const storage of new Set(inputs.slice(0, inputCount))) bytes -= (storage as Storage).block.bytes;
  return bytes;
};

/** Thrown to start the arguments over in a larger scratch area. */
const SCRATCH_FULL = Symbol();

function reserve(count: number): number {
  const at = next;
  next += count;
  if (next > end) throw SCRATCH_FULL;
  return at;
}

function forgetInputs() {
  while (inputCount > 0) inputs[--inputCount] = null;
}

/** Goes back to the small scratch area, and returns the address of the one that was in use. */
function leaveScratch() {
  const address = start << 2;
  start = smallScratch;
  end = start + SMALL_SCRATCH;
  return address;
}

/** Lets go of the last call's arguments. */
export function resetScratch(): void {
  forgetInputs();
  if (start !== smallScratch) native.release(leaveScratch());
}

/** The same for an unfinished call, which may yet go on writing until the present turn ends. */
export function abandonScratch(): void {
  forgetInputs();
  if (start !== smallScratch) void Promise.resolve(leaveScratch()).then((address) => native.release(address));
}

function growScratch() {
  const size = 2 * (next - start);
  resetScratch();
  start = native.allocate(4 * size) >>> 2;
  end = start + size;
}

/** Makes sure that a tensor's data is in the heap, and stays there until the call ends. */
export function bringIn(storage: Storage): void {
  if (touch(storage.block)) return;
  restore(storage);
  relist(storage);
}

const highWord = (value: number) => (value === (value | 0) ? value >> 31 : Math.floor(value / 2 ** 32));

function readInteger(source: Int32Array, at: number): number {
  const low = source[at];
  const high = source[at + 1];
  return high === low >> 31 ? low : high * 2 ** 32 + (low >>> 0);
}

function writeTensor(tensor: Tensor, position: number): number {
  if (!tensor.scope.isOpen)
    throw new NativeError('disposed', `${parameter(position)} is a disposed tensor${disposalHint(tensor.claim)}`);
  const { storage, layout } = tensor;
  bringIn(storage);
  const at = reserve(TensorAt.End);
  const rank = layout.length >> 1;
  const target = words;
  target[at] = storage.block.address;
  target[at + TensorAt.Capacity] = storage.block.bytes;
  target[at + TensorAt.Origin] = inputCount;
  target[at + TensorAt.DType] = tensor.code;
  target[at + TensorAt.Offset] = layout[0];
  target[at + TensorAt.Offset + 1] = highWord(layout[0]);
  target[at + TensorAt.Rank] = target[at + TensorAt.StrideCount] = rank;
  for (let d = 1, slot = at; d <= rank; d++, slot += 2) {
    const size = layout[d];
    const stride = layout[d + rank];
    target[slot + TensorAt.Sizes] = size;
    target[slot + TensorAt.Sizes + 1] = highWord(size);
    target[slot + TensorAt.Strides] = stride;
    target[slot + TensorAt.Strides + 1] = highWord(stride);
  }
  inputs[inputCount++] = storage;
  return at << 2;
}

function writeNumber(at: number, category: Category, real: number, low: number, high: number) {
  const target = words;
  target[at] = Kind.Number;
  target[at + ValueAt.Category] = category;
  target[at + ValueAt.Integer] = low;
  target[at + ValueAt.Integer + 1] = high;
  doubles[(at + ValueAt.Real) >> 1] = real;
}

/** Its integer part saturates at the ends of int64. */
function writeOtherNumber(at: number, value: number) {
  const whole = Math.max(Math.trunc(value), -(2 ** 63));
  const category = Number.isSafeInteger(value) ? Category.Int : Category.Float;
  if (whole >= 2 ** 63) writeNumber(at, category, value, -1, 2 ** 31 - 1);
  else writeNumber(at, category, value, whole, highWord(whole));
}

function writeBigInt(at: number, value: bigint, position: number) {
  if (value < -(2n ** 63n) || value >= 2n ** 64n) {
    throw new NativeError('argument', `${parameter(position)} must fit in 64 bits, but is ${Number(value)}`);
  }
  writeNumber(at, Category.BigInt, Number(value), Number(BigInt.asIntN(32, value)), Number(value >> 32n));
}

function writeText(at: number, text: string, position: number) {
  const { length } = text;
  if (length > MAX_TEXT) refuseValue(text, position);
  const first = reserve(2 * ((length + 7) >> 3));
  const target = words;
  // Every word that an op knows is ASCII, so the rest matters only in messages.
  for (let i = 0, word = 0; i < length; i++) {
    const code = text.charCodeAt(i);
    word = (i & 3 ? word : 0) | ((code < 127 && code > 0 ? code : 63) << (8 * i));
    target[first + (i >> 2)] = word;
  }
  target[at] = Kind.Text;
  target[at + ValueAt.Text] = first << 2;
  target[at + ValueAt.Text + 1] = length;
}

function refuseValue(value: unknown, position: number): never {
  throw new NativeError('argument', `${parameter(position)} cannot be or hold ${describe(value)}`);
}

function writeList(at: number, kind: Kind, list: ArrayLike<unknown>, position: number, depth: number) {
  const { length } = list;
  if (!(length <= MAX_LIST) || depth > 1) refuseValue(list, position);
  const first = reserve(length * ValueAt.End);
  words[at] = kind;
  words[at + ValueAt.Items] = first << 2;
  words[at + ValueAt.ItemCount] = length;
  for (let i = 0; i < length; i++) {
    const item = list[i];
    // In a subscript, null adds an axis. An undefined there is a slip, which must not do the same.
    if (item === undefined && kind === Kind.List) refuseValue(item, position);
    writeValue(first + i * ValueAt.End, item, position, depth + 1);
  }
}

function writeValue(at: number, value: unknown, position: number, depth: number): void {
  const target = words;
  target[at] = Kind.None;
  target[at + ValueAt.Position] = position;
  target[at + ValueAt.Text + 1] = target[at + ValueAt.Tensor] = target[at + ValueAt.ItemCount] = 0;
  if (value === undefined || value === null) return;
  if (typeof value === 'number') {
    if (value === (value | 0)) writeNumber(at, Category.Int, value, value, value >> 31);
    else writeOtherNumber(at, value);
  } else if (typeof value === 'string') writeText(at, value, position);
  else if (typeof value === 'boolean') writeNumber(at, Category.Bool, +value, +value, 0);
  else if (Array.isArray(value)) writeList(at, Kind.List, value, position, depth);
  else if (Tensor.is(value)) {
    const address = writeTensor(value, position);
    words[at] = Kind.Tensor;
    words[at + ValueAt.Tensor] = address;
  } else if (typeof value === 'bigint') writeBigInt(at, value, position);
  else if (dtypeOfArray(value)) writeList(at, Kind.List, value as ArrayLike<unknown>, position, depth);
  else if (value instanceof Slice) writeList(at, Kind.Slice, [value.start, value.stop, value.step], position, depth);
  else if (isGenerator(value)) {
    target[at] = Kind.Generator;
    target[at + ValueAt.Text] = lendState(value);
  } else refuseValue(value, position);
}

/** Writes `count` arguments, of which the last may be left out, and then `out`. Returns their address. */
export function writeArguments(values: readonly unknown[], count: number, out?: unknown): number {
  for (;;) {
    try {
      next = start + (count + 1) * ValueAt.End;
      for (let i = 0; i < count; i++)
        writeValue(start + i * ValueAt.End, i < values.length ? values[i] : undefined, i, 0);
      if (out !== undefined) writeValue(start + count * ValueAt.End, out, count, 0);
      // A getter among the arguments may have disposed an earlier one.
      for (let i = 0; i < inputCount; i++) {
        if ((inputs[i] as Storage).block.address === 0)
          throw new NativeError('disposed', 'an argument was disposed during the call');
      }
      return start << 2;
    } catch (error) {
      if (error !== SCRATCH_FULL) throw error;
      growScratch();
    }
  }
}

/** Reads a result: into `target` if it is the tensor that was written, and else as a new tensor. */
function readTensor(at: number, target: Tensor | undefined, earlier?: Tensor[]): Tensor {
  const source = words;
  const rank = source[at + TensorAt.Rank];
  const layout = new Array<number>(1 + 2 * rank);
  layout[0] = readInteger(source, at + TensorAt.Offset);
  for (let d = 1, slot = at; d <= rank; d++, slot += 2) {
    layout[d] = readInteger(source, slot + TensorAt.Sizes);
    layout[d + rank] = readInteger(source, slot + TensorAt.Strides);
  }
  const origin = source[at + TensorAt.Origin];
  if (target !== undefined && origin >= 0) return withLayout(target, layout);
  const address = source[at] >>> 0;
  let storage: Storage;
  if (origin >= 0) storage = inputs[origin] as Storage;
  else if (origin === Origin.Fresh) storage = new Storage(address, source[at + TensorAt.Capacity] >>> 0);
  else storage = (earlier as Tensor[])[Origin.Shared - origin].storage;
  if (target === undefined) return new Tensor(storage, source[at + TensorAt.DType] & 0xff, layout);
  Tensor.adopt(target, storage);
  return withLayout(target, layout);
}

/** Reads what a call returned. `target` is the tensor or tensors that it wrote to, if any. */
export function readResults(address: number, fields: readonly string[] | undefined, target: unknown): unknown {
  const at = address >>> 2;
  const kind = words[at] as Outcome;
  const first = words[at + OutcomeAt.Tensors] >>> 2;
  if (kind === Outcome.Tensor) return readTensor(first, target as Tensor | undefined);

  const count = words[at + OutcomeAt.Count];
  const tensors: Tensor[] = fields === undefined ? [] : new NamedTuple(count);
  for (let i = 0; i < count; i++)
    tensors[i] = readTensor(first + i * TensorAt.End, (target as Tensor[] | undefined)?.[i], tensors);
  native.endCall();
  if (kind === Outcome.Number) return doubles[(at + OutcomeAt.Number) >> 1];
  if (kind !== Outcome.List) return kind === Outcome.True;
  for (let i = 0; fields !== undefined && i < fields.length; i++)
    (tensors as unknown as Record<string, Tensor>)[fields[i]] = tensors[i];
  return tensors;
}
