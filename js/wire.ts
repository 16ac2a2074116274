// The format of the scratch area, through which arguments, results and errors cross. bindings/wire.cpp is its twin.
import { dtypeOfArray } from './dtypes';
import { describe, type ErrorCode } from './errors';
import { growHeap, heap } from './heap';
import { host, native } from './native';
import { relist } from './scope';
import { Slice } from './slice';
import { restore, Storage, touch } from './storage';
import { Tensor } from './tensor';

const enum Tag {
  None,
  Bool,
  Int,
  Float,
  BigInt,
  Text,
  Tensor,
  List,
  Slice,
}
const enum Kind {
  Tensor,
  List,
  ValuesAndIndices,
  False,
  True,
}
const enum DetailKind {
  Int,
  Float,
  Text,
  Ints,
  Parameter,
}

const ERROR_CODES: ErrorCode[] = ['index', 'shape', 'dtype', 'argument', 'memory', 'memory'];
const HEAP_FULL = 5;
const FRESH = -1;
const SMALL_SCRATCH = 4096;
const MAX_TEXT = 128;
const MAX_LIST = 1 << 21;
/** No value takes more, apart from the items of a list. */
const SLOTS_PER_VALUE = 40;

/** A refusal on its way to the caller, who knows the op. PARAMETER matches where the text names a parameter. */
export class Refusal {
  constructor(
    readonly code: ErrorCode,
    readonly text: string,
    /** How many bytes of heap were missing, if that was the cause. */
    readonly shortfall = 0,
  ) {}
}

export const PARAMETER = /\0(\d+)/g;
const parameter = (position: number) => `\0${position}`;

let address = 0;
let capacity = SMALL_SCRATCH;
let doubles: Float64Array;
let words: Int32Array;
let bytes: Uint8Array;
let next = 0;
/** The storages of the present call's tensors, in order. */
const inputs: (Storage | null)[] = [];
let inputCount = 0;

function viewScratch(at: number) {
  address = at;
  const slots = Math.min(Math.floor((heap.buffer.byteLength - at) / 8), 1 << 27);
  doubles = new Float64Array(heap.buffer, at, slots);
  words = new Int32Array(heap.buffer, at, 2 * slots);
  bytes = new Uint8Array(heap.buffer, at, 8 * slots);
}

const smallScratch = native.scratch(0);
viewScratch(smallScratch);

host.grow = (size) => {
  const hasGrown = growHeap(size);
  viewScratch(address);
  return hasGrown;
};

function growScratch(slots: number) {
  const at = native.scratch(slots);
  if (at === 0) throw new Refusal('memory', 'out of memory for the arguments', 8 * slots);
  capacity = slots;
  viewScratch(at);
}

/** Forgets the last call's values, which readies the area for the next. */
export function resetScratch(): void {
  next = 0;
  while (inputCount > 0) inputs[--inputCount] = null;
  if (address === smallScratch) return;
  capacity = SMALL_SCRATCH;
  viewScratch(native.scratch(0));
}

function writeHead(tag: Tag, extra: number) {
  words[2 * next] = tag;
  words[2 * next++ + 1] = extra;
}

/** Makes sure that a tensor's data is in the heap, and stays there until the call ends. */
export function bringIn(storage: Storage): void {
  if (touch(storage.block)) return;
  restore(storage);
  relist(storage);
}

function writeTensor(tensor: Tensor, position: number) {
  if (!tensor.scope?.isOpen) throw new Refusal('disposed', `${parameter(position)} is a disposed tensor`);
  const { storage, layout } = tensor;
  bringIn(storage);
  inputs[inputCount++] = storage;
  writeHead(Tag.Tensor, tensor.code | ((layout.length >> 1) << 8));
  writeHead(storage.block.address, storage.block.bytes);
  const target = doubles;
  const first = next;
  for (let i = 0; i < layout.length; i++) target[first + i] = layout[i];
  next = first + layout.length;
}

function writeText(text: string, position: number) {
  if (text.length > MAX_TEXT) refuseValue(text, position);
  writeHead(Tag.Text, text.length);
  // Every word that an op knows is ASCII, so the rest matters only in messages.
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    bytes[8 * next + i] = code < 127 && code > 0 ? code : 63;
  }
  next += (text.length + 7) >> 3;
}

function writeBigInt(value: bigint, position: number) {
  if (value < -(2n ** 63n) || value >= 2n ** 64n) {
    throw new Refusal('argument', `${parameter(position)} must fit in 64 bits, but is ${Number(value)}`);
  }
  writeHead(Tag.BigInt, 0);
  writeHead(Number(BigInt.asIntN(32, value)), Number(value >> 32n));
  doubles[next++] = Number(value);
}

function refuseValue(value: unknown, position: number): never {
  throw new Refusal('argument', `${parameter(position)} cannot be or hold ${describe(value)}`);
}

function writeList(tag: Tag, list: ArrayLike<unknown>, position: number, depth: number) {
  const { length } = list;
  if (!(length <= MAX_LIST) || depth > 1) refuseValue(list, position);
  writeHead(tag, length);
  for (let i = 0; i < length; i++) writeValue(list[i], position, depth + 1);
}

/** Appends the argument for the parameter at `position`. */
export function writeValue(value: unknown, position: number, depth = 0): void {
  if (next + SLOTS_PER_VALUE > capacity) growScratch(4 * capacity);
  if (typeof value === 'number') {
    writeHead(Number.isSafeInteger(value) ? Tag.Int : Tag.Float, 0);
    doubles[next++] = value;
  } else if (value === undefined || value === null) writeHead(Tag.None, 0);
  else if (value instanceof Tensor) writeTensor(value, position);
  else if (typeof value === 'string') writeText(value, position);
  else if (typeof value === 'boolean') writeHead(Tag.Bool, +value);
  else if (typeof value === 'bigint') writeBigInt(value, position);
  else if (Array.isArray(value) || dtypeOfArray(value))
    writeList(Tag.List, value as ArrayLike<unknown>, position, depth);
  else if (value instanceof Slice) writeList(Tag.Slice, [value.start, value.stop, value.step], position, depth);
  else refuseValue(value, position);
}

/** Reads the next result: into `target` if it is the tensor that was written, and else as a new tensor. */
function readTensor(target: Tensor | undefined, made?: Map<number, Storage>): Tensor {
  const origin = words[2 * next];
  const head = words[2 * next + 1];
  const at = words[2 * next + 2] >>> 0;
  const size = words[2 * next + 3] >>> 0;
  const length = 1 + 2 * (head >> 8);
  const layout = new Array<number>(length);
  const source = doubles;
  const first = next + 2;
  for (let i = 0; i < length; i++) layout[i] = source[first + i];
  next = first + length;
  if (target !== undefined) return target.withLayout(layout);
  const storage = origin === FRESH ? (made?.get(at) ?? new Storage(at, size)) : (inputs[origin] as Storage);
  made?.set(at, storage);
  return new Tensor(storage, head & 0xff, layout);
}

/** Reads what a call returned. `target` is the tensor or tensors that it wrote to, if any. */
export function readResults(at: number, target: unknown): unknown {
  if (at !== address) viewScratch(at);
  next = 1;
  const kind = words[0] as Kind;
  if (kind === Kind.Tensor) return readTensor(target as Tensor | undefined);
  if (kind >= Kind.False) return kind === Kind.True;
  const made = new Map<number, Storage>();
  const tensors: Tensor[] = [];
  for (let i = 0; i < words[1]; i++) tensors.push(readTensor((target as Tensor[] | undefined)?.[i], made));
  return kind === Kind.List ? tensors : Object.assign(tensors, { values: tensors[0], indices: tensors[1] });
}

function readText(at: number, length?: number) {
  const text = new Uint8Array(heap.buffer, at, length ?? 512);
  return String.fromCharCode(...text.subarray(0, length ?? text.indexOf(0)));
}

function readDetail(view: DataView, at: number): string {
  const size = view.getUint32(at + 4, true);
  const pointer = view.getUint32(at + 8, true);
  switch (view.getUint32(at, true) as DetailKind) {
    case DetailKind.Int:
      return String(view.getBigInt64(at + 8, true));
    case DetailKind.Float:
      return String(view.getFloat64(at + 8, true));
    case DetailKind.Text:
      return readText(pointer, size);
    case DetailKind.Ints:
      return `[${new BigInt64Array(heap.buffer, pointer, Math.min(size, 32)).join(', ')}${size > 32 ? ', ...' : ''}]`;
    case DetailKind.Parameter:
      return parameter(pointer);
  }
}

host.raise = (code, format, details) => {
  const view = new DataView(heap.buffer);
  let count = 0;
  const text = readText(format).replace(/{}/g, () => readDetail(view, details + 16 * count++));
  throw new Refusal(ERROR_CODES[code], text, code === HEAP_FULL ? 1 + Number(readDetail(view, details)) : 0);
};
