// A worker's whole life. The build makes text of this file, so that no bundler can add references to helpers that the
// worker lacks.
import { ModuleAt, ModulesAt, WorkerEntry } from '../generated/constants';
import { addSymbols, link, type Symbols } from './linker';

export interface WorkerStart {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  /** The address of the list of modules. */
  modules: number;
  /** Shared room for the text of an error, which the thread that made the job throws. */
  failure: Uint16Array;
  thread: number;
  stackTop: number;
}

type RunWorker = (thread: number, stackTop: number, version: number, entry: WorkerEntry) => number;

export function main({ module, memory, modules, failure, thread, stackTop }: WorkerStart, ready: () => void): void {
  const list = new Uint32Array(memory.buffer, modules, ModulesAt.End);
  let symbols: Symbols = {};
  let serials: number[] = [];
  let pages = -1;

  function catchUp() {
    if (pages !== list[ModulesAt.Pages]) {
      pages = list[ModulesAt.Pages];
      // Kernels call no imports, so stubs serve for all but the memory.
      const env = new Proxy({}, { get: (_, name) => (name === 'memory' ? memory : () => 0) });
      symbols = addSymbols({ memory }, new WebAssembly.Instance(module, { env, wasi_snapshot_preview1: env }).exports);
      serials = [];
    }
    for (let at = ModulesAt.Slots; at < ModulesAt.End; at += ModuleAt.End) {
      const serial = Atomics.load(list, at + ModuleAt.Serial);
      if (serial === 0 || serial === serials[at]) continue;
      const slot = list.slice(at, at + ModuleAt.End);
      const bytes = new Uint8Array(memory.buffer).slice(
        slot[ModuleAt.Bytes],
        slot[ModuleAt.Bytes] + slot[ModuleAt.Size],
      );
      // If it was replaced meanwhile, the version changes too, and its successor is linked then.
      if (Atomics.load(list, at + ModuleAt.Serial) !== serial) continue;
      link(symbols, bytes, slot[ModuleAt.MemoryBase], slot[ModuleAt.TableBase], slot[ModuleAt.TableSize]);
      serials[at] = serial;
    }
  }

  catchUp();
  ready();
  for (let entry = WorkerEntry.First, version = 0; ;) {
    // After a trap the job's caller is waiting, so nothing that could fail comes first.
    if (entry !== WorkerEntry.Trapped) {
      version = Atomics.load(list, ModulesAt.Version);
      catchUp();
    }
    try {
      if (!(symbols.run_worker as RunWorker)(thread, stackTop, version, entry)) return;
      entry = WorkerEntry.Linked;
    } catch (error) {
      const text = `${String(error)}\n${(error as Error).stack}`.slice(0, failure.length);
      failure.fill(0).set(Array.from(text, (letter) => letter.charCodeAt(0)));
      entry = WorkerEntry.Trapped;
    }
  }
}
