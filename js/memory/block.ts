// The pieces of the WASM heap that tensors hold, and the two ways in which an undisposed one is given back: a finalizer, and,
// because none runs inside a synchronous loop, parking it in ArrayBuffers that the garbage collector can see.
//
// A timeout or a stack overflow can stop this code at any call. So a block leaves the records before its memory is
// freed: stopping in between leaks it, but never frees it twice.
import { cloneBytes, copyBytes } from '../data/bytes';
import { checkNoKeywords } from '../runtime/checks';
import { heap } from '../runtime/heap';
import { native } from '../runtime/native';
import { settle, settleScope } from './fusion';

/** Blocks to park are looked for whenever the heap has grown by this much. */
const SWEEP_BYTES = 16 << 20;
/** A block is idle once this many bytes, or twice its size, were made and not disposed since its last use. */
const PATIENCE = 64 << 20;
/** The same for a block that a scope is going to free. The temporaries of a 4K frame fit. */
const SCOPED_PATIENCE = 640 << 20;
/** So much of each scope is never idle, since a request may wait while many others run. */
const SCOPE_ALLOWANCE = 512 << 20;
/** The patience for the blocks of a file of which nothing was used yet. It is likely a shard, which waits for the others. */
const LOADED_PATIENCE = 2560 * 2 ** 20;
/** V8 does some collecting for each new buffer. With few large ones, it falls far behind in a large JavaScript heap. */
const PIECE_BYTES = 32 << 10;
/** What a block's objects weigh besides its data, so that many small ones count too. */
const OVERHEAD = 1024;

export let blocksMade = 0;

/** The reading of one file. */
interface Load {
  /** The call that its blocks count as last used by, once it has ended. */
  call: number;
  isUsed: boolean;
}

/** What keeps a block alive. */
interface Owner {
  readonly block: Block;
}

/** The data of a storage: at `address` in the heap, or `parked`, or neither once it is freed. */
export class Block {
  parked: Uint8Array[] | null = null;
  /** The `clock` at its last use. */
  lastUse = 0;
  lastCall = 0;
  patience = PATIENCE;
  loans = 0;
  /** The version of the deferred tensors when it last had no part in any. */
  settledAt = 0;
  /** The number of the scope that is going to free it, or 0 once it has had a tensor outside all scopes. */
  scope = -1;
  readonly load = loading;
  /** Set until a finalizer watches the storage. */
  owner: Owner | null = null;
  /** The position in `young` or `watched`. */
  slot = 0;
  /** How many blocks were made before it. */
  readonly serial = blocksMade++;

  constructor(
    public address: number,
    readonly bytes: number,
  ) {}
}

// Blocks in the heap. Most die young, in the turn that made them, and so never pay for a finalizer.
const young: Block[] = [];
const watched: Block[] = [];
let isEndScheduled = false;

let heldBytes = 0;
/** The weight of all blocks that were made and not disposed. A program that cleans up does not advance it. */
let clock = 0;
/** The weight outside scopes that the heap has had to hold. The heap never shrinks, so parking below it saves nothing. */
let highWater = 0;
let sweepAt = SWEEP_BYTES;
let call = 0;
let loading: Load | null = null;

const weightOf = (block: Block) => block.bytes + OVERHEAD;
const heldWeight = () => heldBytes + (young.length + watched.length) * OVERHEAD;

const finalizers = new FinalizationRegistry<Block>(free);

/** Runs in a microtask, where any load that has not ended was interrupted. */
function endTurn() {
  isEndScheduled = false;
  loading = null;
  for (let block; (block = young.pop());) {
    const owner = block.owner as Owner;
    block.owner = null;
    block.slot = watched.push(block) - 1;
    finalizers.register(owner, block, block);
  }
}

function scheduleEndOfTurn() {
  void Promise.resolve().then(endTurn);
  isEndScheduled = true;
}

function admit(owner: Owner, address: number) {
  const { block } = owner;
  block.address = address;
  block.owner = owner;
  block.slot = young.push(block) - 1;
  block.lastUse = clock;
  block.lastCall = call;
  heldBytes += block.bytes;
  if (!isEndScheduled) scheduleEndOfTurn();
}

/** Enters the block of a new storage into the records. */
export function register(owner: Owner): void {
  clock += weightOf(owner.block);
  admit(owner, owner.block.address);
}

function leaveHeap(block: Block) {
  const { address, owner } = block;
  const list = owner === null ? watched : young;
  const last = list.pop() as Block;
  if (last !== block) (list[block.slot] = last).slot = block.slot;
  block.owner = null;
  block.address = 0;
  heldBytes -= block.bytes;
  native.release(address);
  if (owner === null) finalizers.unregister(block);
}

function free(block: Block) {
  block.parked = null;
  if (block.address !== 0) leaveHeap(block);
}

/** Frees a block that its program has cleaned up. */
export function dispose(block: Block): void {
  clock -= weightOf(block);
  free(block);
}

/** Marks a block as an input of the present call. Returns false if it must first be restored. */
export function touch(block: Block): boolean {
  if (block.address === 0) return false;
  block.lastUse = clock;
  block.lastCall = call;
  return true;
}

/** Treats the blocks that a scope made and returned as if one call had just made them, as one block. */
export function renew(tensors: readonly { storage: Owner }[], firstSerial: number): void {
  let bytes = 0;
  call = (call + 1) | 0;
  for (const { storage } of tensors) {
    const { block } = storage;
    // Several views of one block count once.
    if (block.serial >= firstSerial && block.lastCall !== call && touch(block)) bytes += block.bytes;
  }
  for (const { storage } of tensors) {
    const { block } = storage;
    if (block.lastCall !== call) continue;
    block.patience = Math.max(block.patience, 2 * bytes);
    if (block.load !== null && block.serial >= firstSerial) block.load.call = call;
  }
  sweepAt -= bytes;
}

export function restore(owner: Owner): void {
  const { block } = owner;
  const address = native.allocate(block.bytes) >>> 0;
  (block.parked as Uint8Array[]).forEach((piece, i) =>
    copyBytes(new Uint8Array(heap.buffer, address + i * PIECE_BYTES, piece.length), piece),
  );
  // It is in use after all, so wait longer next time.
  block.patience = Math.max(block.patience, 2 * (clock - block.lastUse));
  admit(owner, address);
  block.parked = null;
}

function park(block: Block) {
  settle(block);
  const pieces: Uint8Array[] = [];
  try {
    for (let done = 0; done < block.bytes; done += PIECE_BYTES) {
      const size = Math.min(PIECE_BYTES, block.bytes - done);
      pieces.push(cloneBytes(new Uint8Array(heap.buffer, block.address + done, size)));
    }
  } catch {
    return; // No memory outside the heap either.
  }
  block.parked = pieces;
  leaveHeap(block);
}

const isParkable = (block: Block) => block.loans === 0 && block.lastCall !== call;

/** Tells, once for each of these blocks, whether it is idle. Each scope keeps its allowance, whatever others make. */
function idlenessAmong(blocks: Block[]): (block: Block) => boolean {
  const heldByScope = new Map<number, number>();
  for (const block of blocks) {
    if (block.scope !== 0) heldByScope.set(block.scope, (heldByScope.get(block.scope) ?? 0) + weightOf(block));
    if (block.load !== null && block.lastCall !== block.load.call) block.load.isUsed = true;
  }
  return ({ scope, load, lastUse, patience, bytes }) => {
    const held = heldByScope.get(scope) ?? Infinity;
    const least = load?.isUsed === false ? LOADED_PATIENCE : scope !== 0 ? SCOPED_PATIENCE : 0;
    if (held < SCOPE_ALLOWANCE || clock - lastUse < Math.max(patience, 2 * bytes, least)) return false;
    heldByScope.set(scope, held - bytes);
    return true;
  };
}

/** Parks at least this many bytes, those unused for longest, if there are as many. Returns whether it parked any. */
export function makeRoom(bytes: number): boolean {
  // Deferred tensors keep what they read in the heap, even if it is disposed.
  if (settleScope(0)) return true;
  const before = heldBytes;
  const blocks = watched.concat(young).filter(isParkable);
  for (const block of blocks.sort((a, b) => a.lastCall - b.lastCall)) {
    if (before - heldBytes >= bytes) break;
    park(block);
  }
  return heldBytes < before;
}

/**
 * Parks idle blocks to make up for the heap's growth, and no more. The newest go first: those are the temporaries of
 * the loop that is growing it, where an old block is more likely a table.
 */
function sweep() {
  const idle: Block[] = [];
  let scoped = 0;
  const blocks = watched.concat(young);
  const isIdle = idlenessAmong(blocks);
  for (const block of blocks) {
    if (isParkable(block) && isIdle(block)) idle.push(block);
    else if (block.scope !== 0) scoped += weightOf(block);
  }
  const excess = () => heldWeight() - scoped - highWater;
  if (excess() >= SWEEP_BYTES) {
    for (const block of idle.sort((a, b) => b.lastUse - a.lastUse)) if (weightOf(block) <= excess()) park(block);
    // An idle block that is larger than the excess waits for the excess to add up.
    if (idle.every((block) => block.address === 0)) highWater += Math.max(excess(), 0);
  }
  // A sweep visits every block, so with many of them it comes less often.
  const interval = Math.max(SWEEP_BYTES, ((young.length + watched.length) * OVERHEAD) / 8);
  sweepAt = Math.max(highWater + scoped, heldWeight()) + interval;
}

/** Runs `load`, which reads a file and keeps all that it makes, with no sweep. */
export function asLoad<Result>(load: () => Result): Result {
  const outer = loading;
  loading ??= { call, isUsed: false };
  if (!isEndScheduled) scheduleEndOfTurn();
  try {
    return load();
  } finally {
    loading = outer;
  }
}

/** Ends a call. Returns true if blocks may have been parked. */
export function endCall(): boolean {
  const isDue = heldWeight() >= sweepAt && loading === null;
  if (isDue) sweep();
  call = (call + 1) | 0;
  return isDue;
}

/** `bytes` is the WASM heap that tensors hold. */
export function memory(): { bytes: number } {
  checkNoKeywords('memory', arguments, 0);
  return { bytes: heldBytes };
}
