// Starts the WASM module, synchronously, so that users need no init call.
import { bytesOf } from './binary';
import { CORE } from '../generated/binary';
import createModule from '../generated/glue';
import { growHeap, heap, memory } from './heap';

/** What bindings/host.js calls. */
interface Host {
  isShared: boolean;
  grow(bytes: number): boolean;
  loadModule?(slot: number, address: number, size: number): number;
  rethrow?(): never;
  raise?(code: number, format: number, details: number): never;
  spawn?(thread: number, stackTop: number): boolean;
  room?(): number;
  checkStack?(): void;
}

/** What bindings/module.cpp exposes. */
interface Native {
  invoke(op: number, form: number, values: number): number;
  endCall(): void;
  abandonCall(): void;
  /** Addresses above 2 GB come back negative. */
  allocate(bytes: number): number;
  release(address: number): void;
  moduleList(): number;
  fusionState(): number;
  prepareWrite: (address: number) => void;
  settleScope: (scope: number) => void;

  setThreadCount(count: number): void;
  threadCount(): number;
  startWorkers(): void;
  stopWorkers(): void;
  takeStrategy(strategy: number): boolean;
  allocatedBytes(): number;
  chunksRunByWorkers(): number;
  wasmExports: WebAssembly.Exports;
  stackSave(): number;
  stackRestore(pointer: number): void;
}

export const host: Host = { isShared: heap.isShared, grow: growHeap };

export const wasmBinary = bytesOf(CORE, heap.isShared);

const glue = createModule({ wasmBinary, wasmMemory: memory, host }) as Native;
const { sw_invoke: invoke, sw_release: release } = glue.wasmExports;

// V8 keeps the module's own object as a dictionary, which each call would search. A copy has fixed fields.
export const native = { ...glue, invoke, release } as Native;

const stackTop = native.stackSave();

/** Cleans up after an exception or an interruption has passed through the C++, which they do without unwinding. */
export function abandonCall(): void {
  // Workers may still read the job from the stack, so that is given up last.
  native.abandonCall();
  native.stackRestore(stackTop);
  heap.isComputing = false;
  // The memory may have grown without its views.
  if (heap.isGrowing) host.grow(0);
}

/** A function that throws the engine's own error unless this much of its stack is left. Arguments take 8 bytes each. */
export function stackCheck(bytes: number): () => void {
  let padding: number[] | undefined;
  return () => void Reflect.apply(Boolean, undefined, (padding ??= new Array<number>(bytes / 8).fill(0)));
}
