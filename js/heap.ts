// The WASM memory, and when it may grow.
import { platform } from './platform';

const PAGE = 65536;
const LIMITS = { initial: 64, maximum: 65536 };

function createSharedMemory() {
  try {
    return new WebAssembly.Memory({ ...LIMITS, shared: true });
  } catch {
    return undefined; // iOS refuses a large one.
  }
}

// Copying into shared memory is slower, so it is used only where threads can make up for that.
const sharedMemory = platform.startWorker && createSharedMemory();
export const memory = sharedMemory ?? new WebAssembly.Memory(LIMITS);

export const heap = {
  isShared: sharedMemory !== undefined,
  /** `memory.buffer`, which is slow to ask for. */
  buffer: memory.buffer as ArrayBufferLike,
  /** How many views of it users hold. Growing would empty them, unless it is shared. */
  loans: 0,
};

const BOUNCE_BYTES = 32 << 10;
let bounce: ArrayBuffer | undefined;

/** `target.set(source)`, for bytes on their way into or out of the heap. */
export function copyBytes(target: Uint8Array, source: Uint8Array): void {
  if (!heap.isShared || source.length < 1024 || (target.byteOffset - source.byteOffset) % 8 === 0)
    return target.set(source);
  // V8 copies shared memory byte by byte unless both sides are aligned alike, so this goes through a buffer that is.
  const shared = target.buffer === heap.buffer ? target : source;
  const aligned = new Uint8Array((bounce ??= new ArrayBuffer(BOUNCE_BYTES + 8)), shared.byteOffset % 8, BOUNCE_BYTES);
  for (let done = 0; done < source.length; done += BOUNCE_BYTES) {
    const piece = source.subarray(done, done + BOUNCE_BYTES);
    aligned.set(piece);
    target.set(aligned.subarray(0, piece.length), done);
  }
}

export const canGrow = () => heap.isShared || heap.loans === 0;

/** Grows to at least this size, and further if possible, because each growth has a fixed cost. */
export function growHeap(bytes: number): boolean {
  const pages = heap.buffer.byteLength / PAGE;
  const needed = Math.ceil(bytes / PAGE);
  for (const wanted of canGrow() ? [Math.min(needed + Math.min(needed, 4096), LIMITS.maximum), needed] : []) {
    try {
      memory.grow(wanted - pages);
      heap.buffer = memory.buffer;
      return true;
    } catch {
      // The smaller size may still fit.
    }
  }
  return false;
}
