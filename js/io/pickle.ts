// Python's pickle, protocols 1 to 5, as data. Where Python would call a class, this only notes the name and the arguments.
import { checkRoom, exactText, fieldsOf, malformed } from './shared';

/** A class, function or constant of Python, such as `torch.float32`. */
export class Global {
  constructor(readonly name: string) {}
}

/** What a call would give. Lists and tuples are arrays instead, and bytes a `Uint8Array`. */
export class Instance {
  /** A set's members, or a dict's keys and values in turn. */
  readonly items: unknown[] = [];
  /** What `__setstate__` would get: attributes, or the contents of a NumPy array. */
  state: unknown = undefined;

  constructor(
    readonly type: string,
    readonly args: unknown[] = [],
  ) {}
}

export interface Pickle {
  value: unknown;
  /** What the pickle made and then dropped. */
  discarded: unknown[];
  /** Its length in bytes. */
  size: number;
  /** The bytes after the pickle. */
  rest: Uint8Array;
}

const MAX_OPCODES = 2 ** 23;
/** One byte can make a container, so these have a lower limit. */
const MAX_CONTAINERS = 2 ** 21;
/** Of a global's module and name, and of an integer in digits. */
const MAX_LINE = 256;
const MAX_GLOBALS = 4096;
const MAX_INTEGER_BYTES = 64;

/** As Python's `pickletools` names them. */
const enum Opcode {
  MARK = 0x28,
  EMPTY_TUPLE = 0x29,
  STOP = 0x2e,
  POP = 0x30,
  POP_MARK = 0x31,
  BINBYTES = 0x42,
  SHORT_BINBYTES = 0x43,
  BINFLOAT = 0x47,
  INT = 0x49,
  BININT = 0x4a,
  BININT1 = 0x4b,
  LONG = 0x4c,
  BININT2 = 0x4d,
  NONE = 0x4e,
  BINPERSID = 0x51,
  REDUCE = 0x52,
  BINSTRING = 0x54,
  SHORT_BINSTRING = 0x55,
  BINUNICODE = 0x58,
  EMPTY_LIST = 0x5d,
  APPEND = 0x61,
  BUILD = 0x62,
  GLOBAL = 0x63,
  APPENDS = 0x65,
  BINGET = 0x68,
  LONG_BINGET = 0x6a,
  BINPUT = 0x71,
  LONG_BINPUT = 0x72,
  SETITEM = 0x73,
  TUPLE = 0x74,
  SETITEMS = 0x75,
  EMPTY_DICT = 0x7d,
  PROTO = 0x80,
  NEWOBJ = 0x81,
  TUPLE1 = 0x85,
  TUPLE2 = 0x86,
  TUPLE3 = 0x87,
  NEWTRUE = 0x88,
  NEWFALSE = 0x89,
  LONG1 = 0x8a,
  SHORT_BINUNICODE = 0x8c,
  EMPTY_SET = 0x8f,
  ADDITEMS = 0x90,
  FROZENSET = 0x91,
  NEWOBJ_EX = 0x92,
  STACK_GLOBAL = 0x93,
  MEMOIZE = 0x94,
  FRAME = 0x95,
  BYTEARRAY8 = 0x96,
}

/** An integer as a number, if one can hold it. */
export const narrowed = (value: bigint) => (Number.isSafeInteger(Number(value)) ? Number(value) : value);

/** Reads the pickle that `bytes` begins with. `persistentLoad` gives the value of what is stored outside it. */
export function unpickle(label: string, bytes: Uint8Array, persistentLoad = (id: unknown) => id): Pickle {
  const fields = fieldsOf(bytes);
  const stack: unknown[] = [];
  const marks: number[] = [];
  const memo: unknown[] = [];
  const globals = new Map<string, Global>();
  const discarded: unknown[] = [];
  let at = 0;
  let containers = 0;

  function damaged(problem: string): never {
    malformed(label, `the pickle is damaged before byte ${at}: ${problem}`);
  }

  function checkLimit(count: number, limit: number, what: string) {
    if (count > limit) malformed(label, `the pickle passes the limit of ${limit} ${what}`);
  }

  /** Moves past some bytes, and gives where they begin. */
  function skip(count: number) {
    checkRoom(label, 'the pickle', (at += count), bytes.length);
    return at - count;
  }

  const uint8 = () => bytes[skip(1)];
  const uint32 = () => fields.getUint32(skip(4), true);
  const take = (count: number) => bytes.subarray(skip(count), at);
  // A copy, since `bytes` may be in the heap, or the caller's.
  const binary = (count: number) => container(new Uint8Array(take(count)));
  const text = (count: number) => exactText(label, 'a string', take(count));

  function line() {
    const length = bytes.subarray(at, at + MAX_LINE).indexOf(10);
    return length < 0 ? damaged('a line is truncated or too long') : text(length + 1).slice(0, -1);
  }

  function digits() {
    const [, number] = /^(-?\d+)L?$/.exec(line()) ?? damaged('an integer is expected');
    return number === '00' || number === '01' ? number === '01' : narrowed(BigInt(number));
  }

  function long(count: number) {
    checkLimit(count, MAX_INTEGER_BYTES, 'bytes in an integer');
    const unsigned = take(count).reduceRight((value, byte) => (value << 8n) | BigInt(byte), 0n);
    return narrowed(BigInt.asIntN(8 * count, unsigned));
  }

  /** Where the top `count` values begin. */
  function below(count: number) {
    if (stack.length - count < (marks.at(-1) ?? 0)) damaged('a value is missing');
    return stack.length - count;
  }

  const top = () => stack[below(1)];
  const pop = () => (below(1), stack.pop());
  const popMany = (count: number) => stack.splice(below(count));
  const popMark = () => stack.splice(marks.pop() ?? damaged('a mark is missing'));
  const recall = (index: number) => (index in memo ? memo[index] : damaged('it refers to an unknown value'));

  function remember(index: number) {
    // Python 2 counts from 1. A larger gap would make the array a slow table.
    if (index > memo.length + 1) damaged('its values are not numbered in order');
    memo[index] = top();
  }

  function container<Container>(made: Container) {
    checkLimit(++containers, MAX_CONTAINERS, 'containers');
    return made;
  }

  const instance = (type: string, args?: unknown[]) => container(new Instance(type, args));

  function global([module, name]: unknown[]) {
    if (typeof module !== 'string' || typeof name !== 'string' || module.length + name.length > 2 * MAX_LINE)
      damaged('a class has no proper name');
    // Protocol 2 keeps the names of Python 2, and NumPy 2 renamed its core.
    const path = `${module.replace(/^__builtin__$/, 'builtins').replace(/^numpy\.core\b/, 'numpy._core')}.${name}`;
    if (!globals.has(path)) checkLimit(globals.set(path, new Global(path)).size, MAX_GLOBALS, 'classes');
    return container(globals.get(path));
  }

  function construct([callee, args]: unknown[]) {
    if (callee instanceof Instance) return callee; // Such as a method, which `getattr` gives.
    if (!(callee instanceof Global) || !Array.isArray(args)) damaged('a call lacks its class or its arguments');
    return instance(callee.name, args);
  }

  function extend(items: unknown[], isDict = false) {
    const target = top();
    const list = target instanceof Instance ? target.items : !isDict && target;
    if (!Array.isArray(list) || (isDict && items.length % 2)) damaged('items do not fit their container');
    for (const item of items) list.push(item);
  }

  function setState(state: unknown) {
    const target = top();
    if (target instanceof Instance && target.state === undefined) target.state = state;
    else discarded.push(state);
  }

  /** Carries out an opcode, and gives the value to push, if there is one. */
  // prettier-ignore
  function step(opcode: Opcode): unknown {
    switch (opcode) {
      case Opcode.NONE: return null;
      case Opcode.NEWTRUE: return true;
      case Opcode.NEWFALSE: return false;
      case Opcode.BININT1: return uint8();
      case Opcode.BININT2: return fields.getUint16(skip(2), true);
      case Opcode.BININT: return uint32() | 0;
      case Opcode.LONG1: return long(uint8());
      case Opcode.INT: case Opcode.LONG: return digits();
      case Opcode.BINFLOAT: return fields.getFloat64(skip(8));
      case Opcode.SHORT_BINUNICODE: case Opcode.SHORT_BINSTRING: return text(uint8());
      case Opcode.BINUNICODE: case Opcode.BINSTRING: return text(uint32());

      case Opcode.EMPTY_LIST: case Opcode.EMPTY_TUPLE: return container([]);
      case Opcode.TUPLE1: case Opcode.TUPLE2: case Opcode.TUPLE3: return container(popMany(opcode - Opcode.TUPLE1 + 1));
      case Opcode.TUPLE: return container(popMark());
      case Opcode.EMPTY_DICT: return instance('dict');
      case Opcode.APPEND: return extend(popMany(1));
      case Opcode.APPENDS: case Opcode.ADDITEMS: return extend(popMark());
      case Opcode.SETITEM: return extend(popMany(2), true);
      case Opcode.SETITEMS: return extend(popMark(), true);

      case Opcode.EMPTY_SET: return instance('builtins.set');
      case Opcode.FROZENSET: return instance('builtins.frozenset', [popMark()]);
      case Opcode.SHORT_BINBYTES: return binary(uint8());
      case Opcode.BINBYTES: return binary(uint32());
      case Opcode.BYTEARRAY8: return binary(uint32() + uint32() * 2 ** 32);

      case Opcode.GLOBAL: return global([line(), line()]);
      case Opcode.STACK_GLOBAL: return global(popMany(2));
      case Opcode.REDUCE: case Opcode.NEWOBJ: return construct(popMany(2));
      case Opcode.NEWOBJ_EX: return construct(popMany(3));
      case Opcode.BINPERSID: return container(persistentLoad(pop()));
      case Opcode.BUILD: return setState(pop());
      case Opcode.POP: return void discarded.push(pop());
      case Opcode.POP_MARK: return void discarded.push(container(popMark()));
      case Opcode.MARK: return void marks.push(stack.length);

      case Opcode.BINPUT: return remember(uint8());
      case Opcode.LONG_BINPUT: return remember(uint32());
      case Opcode.MEMOIZE: return remember(memo.length);
      case Opcode.BINGET: return recall(uint8());
      case Opcode.LONG_BINGET: return recall(uint32());
      case Opcode.FRAME: return void skip(8);
      case Opcode.PROTO: return uint8() > 5 ? damaged('its protocol is above 5') : undefined;
      default: damaged(`opcode 0x${(opcode as number).toString(16)} is not supported`);
    }
  }

  for (let count = 1; ; count++) {
    checkLimit(count, MAX_OPCODES, 'opcodes');
    const opcode: Opcode = uint8();
    if (opcode === Opcode.STOP) return { value: pop(), discarded, size: at, rest: bytes.subarray(at) };
    const value = step(opcode);
    if (value !== undefined) stack.push(value);
  }
}
