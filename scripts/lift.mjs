// Takes the instructions out of the object of src/kernels/fusion/lifted.cpp, and writes the tables that pieces.h beside
// it declares. CMake runs it as: node scripts/lift.mjs OBJECT OUTPUT
import { readFileSync, writeFileSync } from 'node:fs';

const [objectFile, outputFile] = process.argv.slice(2);

const SECTION = { export: 7, code: 10, data: 11 };
const OP = { end: 0x0b, select: 0x1b, get: 0x20, set: 0x21, tee: 0x22, integer: 0x41, simd: 0xfd };
const SIMD = { constant: 0x0c, shuffle: 0x0d, firstLane: 0x15, lastLane: 0x22 };
const VECTOR = 0x7b;
/** As in the namespace `local` of pieces.h. */
const LOCAL = { vectors: 8, integers: 48, constants: 56, end: 255 };
const ARGUMENTS = 5;
const KERNEL_DTYPES = ['Bool', 'UInt8', 'Int32', 'Int64', 'Float16', 'Float32', 'Float64'];

class Reader {
  at = 0;
  constructor(bytes) {
    this.bytes = bytes;
  }
  get isDone() {
    return this.at >= this.bytes.length;
  }
  take = (count) => this.bytes.subarray(this.at, (this.at += count));
  byte = () => this.bytes[this.at++];
  /** An unsigned LEB128. */
  number() {
    const byte = this.byte();
    return byte < 128 ? byte : byte - 128 + 128 * this.number();
  }
  sized = () => this.take(this.number());
  list = (read) => Array.from({ length: this.number() }, () => read(this));
}

const sections = new Map();
for (const file = new Reader(readFileSync(objectFile).subarray(8)); !file.isDone;)
  sections.set(file.byte(), new Reader(file.sized()));

const memory = Buffer.alloc(1 << 16);
sections.get(SECTION.data).list((segment) => {
  const [, , address] = [segment.byte(), segment.byte(), segment.number(), segment.byte()];
  segment.sized().copy(memory, address);
});

/** The widths of the loads that constant() of simd.h compiles to, by their bytes: an address of 0, and a splat. */
const CONSTANT_LOADS = { '4100fd09': 4, '4100fd0a': 8 };

/** Reads the load of a constant, if that comes next, and returns its 16 bytes. */
function readConstant(code) {
  const width = CONSTANT_LOADS[code.bytes.toString('hex', code.at, code.at + 4)];
  if (!width) return undefined;
  const [, , address] = [code.take(4), code.number(), code.number()];
  return Buffer.alloc(16, memory.subarray(address, address + width));
}

const constants = [];

function localOfConstant(bytes) {
  if (!bytes.subarray(0, 8).equals(bytes.subarray(8))) throw new Error('the halves of a constant differ');
  const value = `0x${bytes.readBigUInt64LE().toString(16)}`;
  if (!constants.includes(value)) constants.push(value);
  return LOCAL.constants + constants.indexOf(value);
}

/** Passes the immediates of an instruction that is copied as it is. Returns its bytes if it is a v128.const. */
function readPlain(code, op) {
  if (op === OP.integer) return void code.number();
  const isArithmetic = op === OP.select || (op >= 0x45 && op <= 0xc4);
  const simd = op === OP.simd ? code.number() : undefined;
  const touchesMemory = simd < SIMD.constant || (simd >= 0x54 && simd <= 0x5d);
  if (simd === undefined ? !isArithmetic : touchesMemory) throw new Error(`it has the instruction ${op} ${simd ?? ''}`);
  if (simd === SIMD.constant) return code.take(16);
  if (simd === SIMD.shuffle) code.take(16);
  if (simd >= SIMD.firstLane && simd <= SIMD.lastLane) code.byte();
}

/** A function's body in the form of pieces.h. Its constants become locals, and it assigns to no argument. */
function lift(code) {
  const declared = code.list(() => Array(code.number()).fill(code.byte())).flat();
  const types = [...Array(ARGUMENTS).fill(VECTOR), ...declared];
  const locals = [...Array(ARGUMENTS).keys()];
  let [vectors, integers] = [LOCAL.vectors, LOCAL.integers];
  const piece = [];
  let copied = [];
  const refer = (local) => {
    piece.push(copied.length, ...copied, local);
    copied = [];
  };
  while (code.bytes[code.at] !== OP.end) {
    const start = code.at;
    let constant = readConstant(code);
    const op = constant ? undefined : code.byte();
    if (op >= OP.get && op <= OP.tee) {
      const index = code.number();
      if (op !== OP.get && !(locals[index] >= LOCAL.vectors))
        locals[index] = types[index] === VECTOR ? vectors++ : integers++;
      copied.push(op);
      refer(locals[index]);
    } else if ((constant ??= readPlain(code, op))?.some(Boolean)) {
      copied.push(OP.get);
      refer(localOfConstant(constant));
    } else {
      copied.push(...code.bytes.subarray(start, code.at));
    }
  }
  if (vectors > LOCAL.integers || integers > LOCAL.constants) throw new Error('it has too many locals');
  refer(LOCAL.end);
  return piece;
}

const bodies = sections.get(SECTION.code).list((section) => new Reader(section.sized()));
const exported = sections.get(SECTION.export).list((entry) => [String(entry.sized()), entry.byte(), entry.number()]);

// Piece 0 is None.
const [code, starts, checks, functors] = [[], [0], [], {}];
for (const [name, , index] of exported) {
  const [functor, dtype] = name.split(' ');
  if (dtype) (functors[functor] ??= KERNEL_DTYPES.map(() => 0))[KERNEL_DTYPES.indexOf(dtype)] = starts.length;
  else checks.push(`static_assert(static_cast<int>(Piece::${name.replace(/\w+/, '$&)')} == ${starts.length});`);
  starts.push(code.length);
  try {
    code.push(...lift(bodies[index]));
  } catch (cause) {
    throw new Error(`${name} cannot be lifted`, { cause });
  }
}

writeFileSync(
  outputFile,
  `// Written by scripts/lift.mjs.
#include "kernels/fusion/pieces.h"
#include "kernels/pointwise/special.h"

namespace sw::fusion {

${checks.join('\n')}
${KERNEL_DTYPES.map((dtype, i) => `static_assert(math::kKernelDTypes[${i}] == DType::${dtype});`).join('\n')}
${Object.entries(LOCAL)
  .map(([name, value]) => `static_assert(local::k${name[0].toUpperCase()}${name.slice(1)} == ${value});`)
  .join('\n')}

const uint8_t kPieceCode[] = {${code}};
const uint16_t kPieceStarts[] = {${starts}};
const uint64_t kPieceConstants[] = {${constants}};
constexpr LiftedFunctor kAll[] = {
${Object.entries(functors)
  .map(([name, pieces]) => `    {&math::${name}, {${pieces}}},`)
  .join('\n')}
};
constinit const std::span<const LiftedFunctor> kLiftedFunctors = kAll;

}  // namespace sw::fusion
`,
);
