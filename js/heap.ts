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
