// Starts the WASM module, synchronously, so that users need no init call.
import { moduleBytes } from './binary';
import createModule from './generated/glue';
import { growHeap, heap, memory } from './heap';

/** A pthread that Emscripten has laid out in memory, and that needs a worker to run on. */
export interface ThreadStart {
  module: WebAssembly.Module;
  thread: number;
  routine: number;
  argument: number;
  stackTop: number;
  stackSize: number;
}

/** What bindings/host.js calls. */
interface Host {
  grow(bytes: number): boolean;
  raise?(code: number, format: number, details: number): never;
  spawn?(start: ThreadStart): boolean;
}

/** What bindings/module.cpp exposes. */
interface Native {
  findOp(name: number, parameters: number): number;
  invoke(op: number, form: number, values: number): number;
  endCall(): void;
  /** Addresses above 2 GB come back negative. */
  allocate(bytes: number): number;
  release(address: number): void;

  setThreadCount(count: number): void;
  threadCount(): number;
  startWorkers(): void;
  stackSave(): number;
  stackRestore(pointer: number): void;
}

export const host: Host = { grow: growHeap };

export const native = createModule({ wasmBinary: moduleBytes(heap.isShared), wasmMemory: memory, host }) as Native;

const stackTop = native.stackSave();

/** Cleans up after an exception has passed through the C++, which it does without unwinding. */
export function abandonCall(): void {
  native.stackRestore(stackTop);
  native.endCall();
}
