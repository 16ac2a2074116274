import { describe, refuse } from './errors';
import { heap, memory } from './heap';
import { host, native, type ThreadStart } from './native';
import { platform } from './platform';

/** Past this, ops that move memory gain nothing. */
const MOST_BY_DEFAULT = 16;
const START_TIMEOUT_MS = 10_000;

// Runs one pthread to its end. It is text, so that no bundler can add references to helpers that the worker lacks.
// Kernels call no imports, so stubs serve for all but the memory.
const THREAD_MAIN = `(start, ready) => {
  const env = new Proxy(start, { get: (_, name) => (name === 'memory' ? start.memory : () => 0) });
  const wasm = new WebAssembly.Instance(start.module, { env, wasi_snapshot_preview1: env }).exports;
  wasm.emscripten_stack_set_limits(start.stackTop, start.stackTop - start.stackSize);
  wasm._emscripten_stack_restore(start.stackTop);
  wasm._emscripten_thread_init(start.thread, 0, 0, 1, 0, 0);
  wasm._emscripten_tls_init();
  ready();
  wasm._emscripten_thread_exit(wasm.__indirect_function_table.get(start.routine)(start.argument));
}`;

const starting = new Set<Promise<void> | undefined>();

/** Falls to 1 once the platform has refused a worker. */
let mostThreads = heap.isShared ? Infinity : 1;

function giveUp() {
  mostThreads = 1;
  native.setThreadCount(1);
}

host.spawn = (start: ThreadStart) => {
  try {
    const started = platform.startWorker?.(THREAD_MAIN, { ...start, memory }).then((isUp) => {
      starting.delete(started);
      if (!isUp) giveUp();
    });
    starting.add(started);
    return true;
  } catch {
    return false;
  }
};

if (heap.isShared) native.setThreadCount(Math.min(platform.cores(), MOST_BY_DEFAULT));

/** How many threads share a large op, the calling one included. */
export function getNumThreads(): number {
  return native.threadCount();
}

/**
 * Sets how many threads share a large op, up to 64. Resolves once they are ready, or as many as the platform allows.
 * Results are the same at any count.
 */
export async function setNumThreads(count: number): Promise<void> {
  if (!Number.isInteger(count) || count < 1) {
    refuse('argument', 'setNumThreads', `count must be a positive integer, not ${describe(count)}`);
  }
  native.setThreadCount(Math.min(count, mostThreads, 2 ** 16));
  native.startWorkers();
  if (starting.size === 0) return;
  // The timer also keeps Node alive while it waits, which the workers never do.
  let timer;
  const timeout = new Promise((resolve) => (timer = setTimeout(resolve, START_TIMEOUT_MS))).then(giveUp);
  await Promise.race([Promise.all(starting), timeout]);
  clearTimeout(timer);
}
