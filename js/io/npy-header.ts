// The header of an npy file: a signature, a version, a length, and a Python dict with the dtype, the order and the shape.
import { strFromU8, strToU8 } from 'fflate';
import { type DType, DTYPES, widthOf } from '../tensor/dtypes';
import { describe, refuse } from '../runtime/errors';
import { checkRoom, declaredBytes, fieldsOf, malformed, unsupported } from './shared';

export interface NpyHeader {
  dtype: DType;
  shape: number[];
  isBigEndian: boolean;
  isFortran: boolean;
  dataBytes: number;
}

const SIGNATURE = '\x93NUMPY';
/** Only a structured dtype needs more than 1 kB. This much is read so that the refusal can name it. */
const MAX_HEADER_BYTES = 1 << 20;
const ALIGNMENT = 64;
/** NumPy leaves room for the first size to grow to this many digits. */
const GROWTH_DIGITS = 21;

/** NumPy's kind and width, such as `f4`. */
const codeOf = (dtype: DType) => dtype[0] + widthOf(dtype);

/** NumPy's other spellings, beside the dtype's own name. C's `long` is taken as on 64-bit Linux and macOS. */
const ALIASES: Record<string, string | undefined> = {
  b1: '? bool_',
  i1: 'b byte',
  u1: 'B ubyte',
  i2: 'h short',
  u2: 'H ushort',
  i4: 'i intc',
  u4: 'I uintc',
  i8: 'l q n p int int_ intp long longlong',
  u8: 'L Q N P uint uintp ulong ulonglong',
  f2: 'e half',
  f4: 'f single',
  f8: 'd float double',
  c8: 'F csingle',
  c16: 'D complex cdouble',
};

const BY_SPELLING = new Map(
  DTYPES.filter((dtype) => dtype !== 'bfloat16').flatMap((dtype) =>
    [dtype, codeOf(dtype), ...(ALIASES[codeOf(dtype)]?.split(' ') ?? [])].map((spelling) => [spelling, dtype] as const),
  ),
);

const OTHER_KINDS: Record<string, string | undefined> = {
  O: 'Python objects',
  c: 'long double complex numbers',
  S: 'strings',
  U: 'strings',
  M: 'dates',
  m: 'durations',
  V: 'raw bytes',
};

export const hasSignature = (bytes: Uint8Array) => strFromU8(bytes.subarray(0, SIGNATURE.length), true) === SIGNATURE;

/** The literals of a header differ from JSON only in spelling. Python 2 wrote `3L` and `u'...'`. */
function parseDict(label: string, text: string): Record<string, unknown> {
  if (/descr['"]\s*:\s*[[({]/.test(text)) unsupported(label, 'a structured dtype is not supported');
  const json = text
    .replace(/\bu(?=')|(?<=\d)L|,(?=\s*[)}])/g, '')
    .replace(/True|False/g, (word) => word.toLowerCase())
    .replace(/['()]/g, (mark) => '"[]'["'()".indexOf(mark)]);
  try {
    return Object(JSON.parse(json)) as Record<string, unknown>;
  } catch {
    malformed(label, `the header is not a Python dict of literals: ${describe(text)}`);
  }
}

/** The dtype that NumPy describes as `descr`, such as `<f4`. */
export function parseDescr(label: string, descr: string): DType {
  const code = descr.replace(/^[<>|=]/, '');
  const kind = OTHER_KINDS[code[0]];
  return (
    BY_SPELLING.get(code) ?? unsupported(label, `dtype ${describe(descr)}${kind ? ` (${kind})` : ''} is not supported`)
  );
}

function parseHeader(label: string, text: string): NpyHeader {
  const { descr, fortran_order: isFortran, shape } = parseDict(label, text);
  if (typeof descr !== 'string' || typeof isFortran !== 'boolean' || shape === undefined)
    malformed(label, "the header needs a string 'descr', a boolean 'fortran_order' and a 'shape'");
  const dtype = parseDescr(label, descr);
  const dataBytes = declaredBytes(label, shape, dtype);
  return { dtype, shape: shape as number[], isBigEndian: descr[0] === '>', isFortran, dataBytes };
}

/** Reads a header through `take`, which gives the next bytes of a file of `size`. */
export function readHeader(label: string, size: number, take: (count: number) => Uint8Array): NpyHeader {
  const start = take(Math.min(size, 8));
  if (!hasSignature(start)) malformed(label, 'not an npy file: it lacks the \\x93NUMPY signature');
  const [major, minor] = start.subarray(SIGNATURE.length);
  const prefix = major === 1 ? 10 : 12;
  checkRoom(label, 'the header', prefix, size);
  if (major < 1 || major > 3 || minor !== 0) malformed(label, `version ${major}.${minor} is not 1.0, 2.0 or 3.0`);
  const field = fieldsOf(take(prefix - 8));
  const length = major === 1 ? field.getUint16(0, true) : field.getUint32(0, true);
  checkRoom(label, 'the header', prefix + length, size);
  if (length > MAX_HEADER_BYTES)
    malformed(label, `the header has ${length} bytes, and the limit is ${MAX_HEADER_BYTES}`);
  // Version 3 is UTF-8, but only the field names of a structured dtype can be other than ASCII.
  return parseHeader(label, strFromU8(take(length), true));
}

/** The version 1.0 header that NumPy writes for a row-major array. */
export function writeHeader(label: string, dtype: DType, shape: readonly number[]): Uint8Array {
  if (dtype === 'bfloat16') refuse('dtype', label, 'NumPy has no bfloat16; call float() first, or use saveSafetensors');
  const descr = (widthOf(dtype) === 1 ? '|' : '<') + codeOf(dtype);
  const sizes = shape.join(', ') + (shape.length === 1 ? ',' : '');
  const dict = `{'descr': '${descr}', 'fortran_order': False, 'shape': (${sizes}), }`;
  const used = 11 + dict.length + (shape.length > 0 ? GROWTH_DIGITS - String(shape[0]).length : 0);
  const length = used + ALIGNMENT - (used % ALIGNMENT) - 10;
  return strToU8(
    `${SIGNATURE}${String.fromCharCode(1, 0, length & 255, length >> 8)}${dict.padEnd(length - 1)}\n`,
    true,
  );
}
