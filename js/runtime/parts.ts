// Adds code to the running core: a part of the package at its first call, or a loop that fusion has emitted.
import { bytesOf, type Part } from './binary';
import { PART_BYTES } from '../generated/binary';
import { BytesOf, ModuleAt, ModulesAt } from '../generated/constants';
import { heap, memory } from './heap';
import { addSymbols, link, slotAt, tableOf } from './linker';
import { host, native } from './native';

const symbols = addSymbols({ memory }, native.wasmExports);

export const moduleList = native.moduleList();
/** Room for all parts is set aside, so that loading one cannot run out of memory. Untouched, it costs nothing. */
const partsAt = native.allocate(PART_BYTES) >>> 0;

const listView = () => new Uint32Array(memory.buffer, moduleList, ModulesAt.End);

/** Shows workers a module that this thread has linked. */
function publish(slot: number, bytes: number, size: number, memoryBase: number, tableBase: number, tableSize: number) {
  const [list, at] = [listView(), slotAt(slot)];
  // An interrupted load may have left a module here.
  Atomics.store(list, at + ModuleAt.Serial, 0);
  list[at + ModuleAt.Bytes] = bytes;
  list[at + ModuleAt.Size] = size;
  list[at + ModuleAt.MemoryBase] = memoryBase;
  list[at + ModuleAt.TableBase] = tableBase;
  list[at + ModuleAt.TableSize] = tableSize;
  Atomics.store(list, at + ModuleAt.Serial, list[ModulesAt.Version] + 1);
  Atomics.add(list, ModulesAt.Version, 1);
}

/** The address of each loaded part's table of ops. A part is entered last, so an interrupted load is done again. */
const opTables = new Map<Part | undefined, number>([[undefined, symbols.sw_ops_core as number]]);

function load(part: Part): number {
  // A part that has no binary was linked into the core.
  if (part.size > 0) {
    for (const needed of part.needs) opsOf(needed);
    const bytes = bytesOf(part, heap.isShared);
    const [memoryBase, tableBase] = [partsAt + part.offset, tableOf(symbols).length];
    const bytesAt = memoryBase + part.dataSize;
    const all = new Uint8Array(memory.buffer).fill(0, memoryBase, bytesAt);
    const exports = link(symbols, bytes, memoryBase, tableBase, part.tableSize);
    (exports.__wasm_apply_data_relocs as (() => void) | undefined)?.();
    if (heap.isShared) all.set(bytes, bytesAt);
    publish(part.slot, bytesAt, bytes.length, memoryBase, tableBase, part.tableSize);
  }
  const address = symbols[`sw_ops_${part.name}`] as number;
  opTables.set(part, address);
  return address;
}

/** The address of a part's table of ops, or without one of the core's. Loads the part if need be. */
export const opsOf = (part: Part | undefined): number => opTables.get(part) ?? load(part as Part);

export const addressOfOp = (part: Part | undefined, index: number): number => opsOf(part) + index * BytesOf.Op;

host.loadModule = (slot, address, size) => {
  const tableBase = listView()[slotAt(slot) + ModuleAt.TableBase] || tableOf(symbols).length;
  try {
    link(symbols, new Uint8Array(memory.buffer).slice(address, address + size), 0, tableBase, 1);
  } catch {
    // The host forbids compiling by now, as workerd does, or has no room for more code.
    return 0;
  }
  publish(slot, address, size, 0, tableBase, 1);
  return tableBase;
};
