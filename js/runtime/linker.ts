// Links the modules of src/runtime/modules.h to one thread's instance of the core. Parts follow WebAssembly's convention
// for dynamic linking. Workers run this file too, so it imports only constants.
import { ModuleAt, ModulesAt } from '../generated/constants';

/** What the modules so far export: functions, the core's table and globals, and the addresses of data. */
export type Symbols = Record<string, unknown>;

/** Where the words of a slot start, among those of the list. */
export const slotAt = (slot: number) => ModulesAt.Slots + slot * ModuleAt.End;

export const tableOf = (symbols: Symbols) => symbols.__indirect_function_table as WebAssembly.Table;

/** Adds what an instance exports. It gives the addresses of its data from `memoryBase` on. */
export function addSymbols(symbols: Symbols, exports: WebAssembly.Exports, memoryBase = 0): Symbols {
  for (const name in exports) {
    const item = exports[name];
    const isData = item instanceof WebAssembly.Global && name !== '__stack_pointer';
    symbols[name] = isData ? memoryBase + (item.value as number) : item;
  }
  return symbols;
}

/**
 * Instantiates a module, whose `tableSize` functions go into the table from `tableBase` on. An emitted loop does not
 * import the table, since V8 would then keep it alive for as long as that.
 */
export function link(symbols: Symbols, bytes: Uint8Array, memoryBase: number, tableBase: number, tableSize: number) {
  const table = tableOf(symbols);
  table.grow(Math.max(tableBase + tableSize - table.length, 0));
  // A part asks for the addresses of others' functions. They take its last places in the table.
  let free = tableBase + tableSize;
  const addressesBy = (find: (symbol: unknown) => unknown) =>
    new Proxy(
      {},
      {
        get: (_, name: string) =>
          new WebAssembly.Global({ value: 'i32', mutable: true }, find(symbols[name]) as number),
      },
    );
  symbols.__memory_base = memoryBase;
  symbols.__table_base = tableBase;
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes as BufferSource), {
    env: symbols as WebAssembly.ModuleImports,
    'GOT.mem': addressesBy((address) => address),
    'GOT.func': addressesBy((fn) => (table.set(--free, fn), free)),
  });
  if (exports.run) table.set(tableBase, exports.run);
  else addSymbols(symbols, exports, memoryBase);
  return exports;
}
