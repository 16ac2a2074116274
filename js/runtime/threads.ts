import { checkNoKeywords } from './checks';
import { describe, refuse } from './errors';
import { heap, memory } from './heap';
import { host, native, stackCheck, wasmBinary } from './native';
import { moduleList } from './parts';
import { platform } from './platform';
import type { WorkerStart } from './worker';
import { WORKER_MAIN } from '../generated/worker';

/** Past this, ops that move memory gain nothing. */
const MOST_BY_DEFAULT = 16;
const START_TIMEOUT_MS = 10_000;

/** Where a worker leaves the text of its error. */
let failure: Uint16Array | undefined;

host.rethrow = () => {
  const text = String.fromCharCode(...(failure as Uint16Array)).replace(/\0+$/, '');
  throw new WebAssembly.RuntimeError(`in a worker thread: ${text}`);
};

const starting = new Set<Promise<void> | undefined>();

/** Falls to 1 once the platform has refused a worker. */
let mostThreads = heap.isShared ? Infinity : 1;

/** The count to go back to when the workers are up, set while they are overdue. A debugger or a suspend delays them. */
let postponed: number | undefined;

function onStart(isUp: boolean) {
  if (!isUp) native.setThreadCount((mostThreads = 1));
  if (postponed === undefined || starting.size > 0) return;
  native.setThreadCount(Math.min(postponed, mostThreads));
  postponed = undefined;
}

function onTimeout() {
  postponed ??= native.threadCount();
  native.setThreadCount(1);
}

/** The glue keeps its own to itself. V8 sees that the bytes are the same, and shares the compiled code. */
let compiled: WebAssembly.Module | undefined;

/** So that a full stack is not taken for a refusal. */
const checkStackForSpawning = stackCheck(128 << 10);

host.spawn = (thread, stackTop) => {
  try {
    checkStackForSpawning();
  } catch {
    return false;
  }
  try {
    compiled ??= new WebAssembly.Module(wasmBinary as BufferSource);
    failure ??= new Uint16Array(new SharedArrayBuffer(2048));
    const data: WorkerStart = { module: compiled, memory, modules: moduleList, failure, thread, stackTop };
    const started = platform
      .startWorker?.(WORKER_MAIN, data, () => native.stopWorkers())
      .then((isUp) => {
        starting.delete(started);
        onStart(isUp);
      });
    starting.add(started);
    return true;
  } catch {
    native.setThreadCount(thread);
    return false;
  }
};

if (heap.isShared) native.setThreadCount(Math.min(platform.cores(), MOST_BY_DEFAULT));

/** How many threads share a large op, the calling one included. */
export function getNumThreads(): number {
  checkNoKeywords('getNumThreads', arguments, 0);
  return native.threadCount();
}

/**
 * Sets how many threads share a large op, up to 64. Resolves once they are ready, or as many as the platform allows.
 * Results are the same at any count.
 */
export async function setNumThreads(count: number): Promise<void> {
  checkNoKeywords('setNumThreads', arguments, 1);
  if (!Number.isInteger(count) || count < 1) {
    refuse('argument', 'setNumThreads', `count must be a positive integer, not ${describe(count)}`);
  }
  const allowed = Math.min(count, mostThreads, 2 ** 16);
  if (postponed !== undefined) return void (postponed = allowed);
  native.setThreadCount(allowed);
  native.startWorkers();
  if (starting.size === 0) return;
  // The timer also keeps Node alive while it waits, which the workers never do.
  let timer;
  const timeout = new Promise((resolve) => (timer = setTimeout(resolve, START_TIMEOUT_MS))).then(onTimeout);
  await Promise.race([Promise.all(starting), timeout]);
  clearTimeout(timer);
}
