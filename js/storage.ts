// Who holds each piece of the WASM heap, and the two ways in which an undisposed one is given back: a finalizer, and,
// because none runs inside a synchronous loop, parking it in an ArrayBuffer that the garbage collector can see.
import { cloneBytes, copyBytes } from './bytes';
import { heap } from './heap';
import { native } from './native';
import type { Claim } from './scope';

/** Time is counted in epochs: one passes whenever the heap that tensors hold has grown by this much. */
const EPOCH_BYTES = 32 << 20;
/** V8 collects after 64 MB of new buffers. Showing it that much every few epochs balances pauses against memory. */
const BALLAST_BYTES = 66 << 20;
const COLLECT_EVERY = 4;
/** How many epochs a block may lie unused before it is parked, unless it has proved to be in use. */
const PATIENCE = 16;
/** What a block's objects weigh besides its data, so that many small ones make epochs pass too. */
const OVERHEAD = 2048;

/** The data of a storage: at `address` in the heap, or `parked`, or neither once it is freed. */
export class Block {
  parked: Uint8Array | null = null;
  lastEpoch = 0;
  lastCall = 0;
  patience = PATIENCE;
  loans = 0;
  /** Set until a finalizer watches the storage. */
  owner: Storage | null = null;
  /** How many collections there had been when a finalizer began to watch it. */
  watchedSince = 0;
  /** The position in `young` or `watched`. */
  slot = 0;

  constructor(
    public address: number,
    readonly bytes: number,
  ) {}
}

/** What the tensors that share memory refer to. When the last of them is collected, so is this. */
export class Storage {
  /** How many tensors on it are not disposed. */
  references = 0;
  claim: Claim | null = null;
  readonly block: Block;

  constructor(address: number, bytes: number) {
    this.block = new Block(address, bytes);
    admit(this);
  }
}

// Blocks in the heap. Most die young, in the turn that made them, and so never pay for a finalizer.
const young: Block[] = [];
const watched: Block[] = [];
let isWatchScheduled = false;

let heldBytes = 0;
let epoch = 0;
let epochStart = 0;
let call = 0;

// The garbage collector does not see the heap, so it would let finalizers wait. As the heap fills, it is therefore shown
// buffers, which are never touched and so take no memory, until it has collected something.
const ballast: ArrayBuffer[] = [];
let epochsWeighed = 0;

let collections = 0;

/** Without a block, it only tells that a collection has happened. */
const finalizers = new FinalizationRegistry<Block | null>((block) => {
  if (block !== null) return free(block);
  ballast.length = 0;
  collections++;
});

/** Such a block is probably in use, and finalizers do run in this program, so it is parked only if the heap is full. */
const hasSurvivedCollection = (block: Block) => block.owner === null && block.watchedSince < collections;

function addBallast() {
  if (epoch - epochsWeighed < COLLECT_EVERY) return;
  epochsWeighed = epoch;
  finalizers.register({}, null);
  try {
    if (ballast.push(new ArrayBuffer(BALLAST_BYTES)) > 4) ballast.shift();
  } catch {
    // Without address space for it, parking still bounds the heap.
  }
}

const weight = () => heldBytes + (young.length + watched.length) * OVERHEAD;

function watchSurvivors() {
  isWatchScheduled = false;
  for (const block of young) {
    finalizers.register(block.owner as Storage, block, block);
    block.owner = null;
    block.watchedSince = collections;
    block.slot = watched.push(block) - 1;
  }
  young.length = 0;
  addBallast();
}

function admit(storage: Storage) {
  const { block } = storage;
  block.owner = storage;
  block.slot = young.push(block) - 1;
  block.lastEpoch = epoch;
  block.lastCall = call;
  heldBytes += block.bytes;
  if (isWatchScheduled) return;
  isWatchScheduled = true;
  void Promise.resolve().then(watchSurvivors);
}

function leaveHeap(block: Block) {
  const list = block.owner === null ? watched : young;
  const last = list.pop() as Block;
  if (last !== block) (list[block.slot] = last).slot = block.slot;
  if (block.owner === null) finalizers.unregister(block);
  native.release(block.address);
  block.owner = null;
  block.address = 0;
  heldBytes -= block.bytes;
  epochStart = Math.min(epochStart, weight());
}

function free(block: Block) {
  if (block.address !== 0) leaveHeap(block);
  block.parked = null;
}

/** Drops references to a storage, and frees it with the last. */
export function release(storage: Storage, count: number): void {
  storage.references -= count;
  if (storage.references === 0) free(storage.block);
}

/** Marks a block as an input of the present call. Returns false if it must first be restored. */
export function touch(block: Block): boolean {
  if (block.address === 0) return false;
  block.lastEpoch = epoch;
  block.lastCall = call;
  return true;
}

export function restore(storage: Storage): void {
  const { block } = storage;
  block.address = native.allocate(block.bytes) >>> 0;
  copyBytes(new Uint8Array(heap.buffer, block.address, block.bytes), block.parked as Uint8Array);
  block.parked = null;
  // It is in use after all: wait much longer next time, and do not count its return as growth.
  block.patience = Math.max(block.patience, 4 * (epoch - block.lastEpoch));
  epochStart += block.bytes + OVERHEAD;
  admit(storage);
}

function park(block: Block) {
  try {
    block.parked = cloneBytes(new Uint8Array(heap.buffer, block.address, block.bytes));
  } catch {
    return; // No memory outside the heap either.
  }
  leaveHeap(block);
}

const parkable = () => watched.concat(young).filter((block) => block.loans === 0 && block.lastCall !== call);

/** Parks at least this many bytes, those unused for longest, if there are as many. Returns whether it parked any. */
export function makeRoom(bytes: number): boolean {
  const before = heldBytes;
  for (const block of parkable().sort((a, b) => a.lastCall - b.lastCall)) {
    if (before - heldBytes >= bytes) break;
    park(block);
  }
  return heldBytes < before;
}

/** Ends a call. Returns true if an epoch has passed, and blocks may have been parked. */
export function endCall(): boolean {
  const growth = weight() - epochStart;
  if (growth >= EPOCH_BYTES) {
    for (const block of parkable()) {
      if (epoch - block.lastEpoch >= block.patience && !hasSurvivedCollection(block)) park(block);
    }
    epoch += Math.floor(growth / EPOCH_BYTES);
    epochStart = weight();
  }
  call = (call + 1) | 0;
  return growth >= EPOCH_BYTES;
}

/** `bytes` is the WASM heap that tensors hold. */
export function memory(): { bytes: number } {
  return { bytes: heldBytes };
}
