// The WASM memory, and when it may grow.
import { initialPages } from '../generated/binary';
import { platform } from './platform';

const PAGE = 65536;
/** From 4 GB down to 256 MB. A memory reserves its maximum, and iOS refuses a large one. */
const MAXIMUM_PAGES = [65536, 32768, 16384, 8192, 4096];

function createMemory() {
  let cause: unknown;
  // Copying into shared memory is slower, so it is used only where threads can make up for that.
  for (const shared of platform.startWorker ? [true, false] : [false]) {
    for (const maximum of MAXIMUM_PAGES) {
      try {
        return { memory: new WebAssembly.Memory({ initial: initialPages, maximum, shared }), maximum, shared };
      } catch (error) {
        cause = error;
      }
    }
  }
  throw new Error(
    'stridewise cannot load, because this runtime refused it a WebAssembly memory. ' +
      'Free some memory, or raise the limit on address space (ulimit -v).',
    { cause },
  );
}

const created = createMemory();
export const { memory } = created;

export const heap = {
  isShared: created.shared,
  /** The bytes that it may grow to. */
  maximum: created.maximum * PAGE,
  /** `memory.buffer`, which is slow to ask for. */
  buffer: memory.buffer as ArrayBufferLike,
  /** All of it, for single elements. */
  view: new DataView(memory.buffer as ArrayBufferLike),
  /** How many views of it users hold. Growing would empty them, unless it is shared. */
  loans: 0,
  /** Set from when it grows until all views of it are renewed. */
  isGrowing: false,
  /** Set while deferred tensors are computed outside any call. */
  isComputing: false,
};

export const canGrow = () => heap.isShared || heap.loans === 0;

/**
 * Engines count unshared memory towards their next collection, but not shared memory, so the heaps of dropped runtimes,
 * such as Jest's, would pile up. A buffer that is never touched counts the same, and takes no memory.
 */
function reportGrowth(bytes: number) {
  try {
    new ArrayBuffer(bytes);
  } catch {
    // It is only a hint.
  }
}

/** Grows to at least this size, and further if possible, because each growth has a fixed cost. */
export function growHeap(bytes: number): boolean {
  const pages = (heap.buffer = memory.buffer).byteLength / PAGE;
  const needed = Math.ceil(bytes / PAGE);
  if (needed <= pages) return true;
  const ample = Math.max(needed, Math.min(needed + Math.min(needed, 4096), created.maximum));
  for (const wanted of canGrow() ? [ample, needed] : []) {
    try {
      memory.grow(wanted - pages);
    } catch {
      continue; // The smaller size may still fit.
    }
    heap.buffer = memory.buffer;
    if (heap.isShared) reportGrowth((wanted - pages) * PAGE);
    return true;
  }
  return false;
}
