// The safetensors format: a header's length, a header in JSON, and the tensors' bytes with no gaps.
import { strToU8 } from 'fflate';
import { checkKeywords, checkNoKeywords, isPlainObject } from '../runtime/checks';
import { copyIn } from '../data/data-in';
import type { DType } from '../tensor/dtypes';
import { describe, refuse } from '../runtime/errors';
import { checkNames, loadEntries, type LoadOptions } from './entries';
import { readingFile } from './identify';
import { checkLongKeys } from './long-names';
import {
  areSizes,
  byteCount,
  checkRoom,
  checkText,
  declaredBytes,
  exactText,
  fieldsOf,
  type FileBytes,
  forEntry,
  joinFile,
  malformed,
  type NamedTensors,
  namedTensors,
  unsupported,
} from './shared';

/** In the order in which the safetensors package writes them: widest first, which keeps every tensor aligned. */
const CODES: Partial<Record<DType, string>> = {
  uint64: 'U64',
  int64: 'I64',
  float64: 'F64',
  complex64: 'C64',
  float32: 'F32',
  uint32: 'U32',
  int32: 'I32',
  bfloat16: 'BF16',
  float16: 'F16',
  uint16: 'U16',
  int16: 'I16',
  int8: 'I8',
  uint8: 'U8',
  bool: 'BOOL',
};
const ORDER = Object.keys(CODES) as DType[];

const METADATA = '__metadata__';
const LENGTH_BYTES = 8;
/** The limit of the safetensors package. */
const MAX_HEADER_BYTES = 100_000_000;

function parseJson(label: string, bytes: Uint8Array): unknown {
  checkLongKeys(label, bytes);
  const text = exactText(label, 'the header', bytes);
  try {
    return JSON.parse(text);
  } catch (error) {
    malformed(label, `the header is not JSON: ${(error as Error).message}`);
  }
}

function readHeader(label: string, bytes: Uint8Array) {
  checkRoom(label, "the header's length", LENGTH_BYTES, bytes.length);
  const length = fieldsOf(bytes).getBigUint64(0, true);
  if (length > MAX_HEADER_BYTES)
    malformed(
      label,
      `not a safetensors file: it declares a header of ${length} bytes, and the limit is ${MAX_HEADER_BYTES}`,
    );
  const end = LENGTH_BYTES + Number(length);
  checkRoom(label, 'the header', end, bytes.length);
  const header = parseJson(label, bytes.subarray(LENGTH_BYTES, end));
  if (!isPlainObject(header)) malformed(label, `the header must be an object, not ${describe(header)}`);
  const metadata = header[METADATA] ?? {};
  if (!isPlainObject(metadata) || Object.values(metadata).some((value) => typeof value !== 'string'))
    malformed(label, `${METADATA} must be an object of strings`);
  delete header[METADATA];
  return { header, metadata: metadata as Record<string, string>, data: bytes.subarray(end) };
}

function parseEntry(label: string, name: string, entry: unknown) {
  const { dtype: code, shape, data_offsets: offsets } = Object(entry) as Record<string, unknown>;
  if (typeof code !== 'string') malformed(label, `dtype ${describe(code)} is not a string`);
  if (!areSizes(offsets) || offsets.length !== 2 || offsets[0] > offsets[1])
    malformed(label, 'data_offsets is not a pair of positions');
  return { name, code, shape, begin: offsets[0], end: offsets[1] };
}

type Entry = ReturnType<typeof parseEntry>;

function readEntry(label: string, { code, shape, begin, end }: Entry, data: Uint8Array) {
  const dtype =
    ORDER.find((known) => CODES[known] === code) ?? unsupported(label, `dtype ${describe(code)} is not supported`);
  const size = declaredBytes(label, shape, dtype);
  if (end - begin !== size) {
    const declared = `${dtype} data of shape [${(shape as number[]).join(', ')}]`;
    malformed(label, `${declared} takes ${size} bytes, but data_offsets is [${begin}, ${end}]`);
  }
  return copyIn(label, data.subarray(begin, end), dtype, shape);
}

/** Requires that the tensors cover the data exactly, so that they never need more memory than the file has bytes. */
function checkCoverage(label: string, entries: Entry[], size: number) {
  let covered = 0;
  for (const { name, begin, end } of entries.toSorted((a, b) => a.begin - b.begin || a.end - b.end)) {
    if (begin !== covered) {
      const problem = `${begin < covered ? 'an overlap' : 'a gap'}: it begins at ${begin}, not at ${covered}`;
      forEntry(label, name, () => malformed(label, problem));
    }
    covered = end;
  }
  checkRoom(label, 'the data', covered, size);
  if (covered < size) malformed(label, `${size - covered} bytes are left over after the last tensor`);
}

/**
 * The tensors in the bytes of a safetensors file, by name. An entry that cannot be a tensor is left out of the keys, and
 * refused when it is asked for.
 */
export function loadSafetensors(file: FileBytes, options?: LoadOptions): NamedTensors {
  const label = 'loadSafetensors';
  const names = checkNames(label, options);
  return readingFile(label, file, (bytes) => {
    const { header, data } = readHeader(label, bytes);
    const entries = Object.keys(header).map((name) =>
      forEntry(label, name, () => parseEntry(label, name, header[name])),
    );
    checkCoverage(label, entries, data.length);
    const byName = new Map(entries.map((entry) => [entry.name, entry]));
    return loadEntries(label, byName, names, (entry) => readEntry(label, entry, data));
  });
}

/** The metadata of a safetensors file, which is empty if it has none. The bytes may stop after the header. */
export function safetensorsMetadata(file: FileBytes): Record<string, string> {
  const label = 'safetensorsMetadata';
  checkNoKeywords(label, arguments, 1);
  return readingFile(label, file, (bytes) => readHeader(label, bytes).metadata);
}

function checkMetadata(label: string, metadata: unknown) {
  if (!isPlainObject(metadata))
    refuse('argument', label, `metadata must be an object of strings, not ${describe(metadata)}`);
  const check = (text: unknown) => checkText(label, 'metadata', text);
  return Object.fromEntries(Object.entries(metadata).map(([key, value]) => [check(key), check(value)]));
}

/** The bytes of a safetensors file with these tensors, and with `metadata` if it is given. */
export function saveSafetensors(
  tensors: Readonly<NamedTensors>,
  options?: { metadata?: Readonly<Record<string, string>> },
): Uint8Array<ArrayBuffer> {
  const label = 'saveSafetensors';
  const { metadata } = checkKeywords(label, options, ['metadata']);
  const sorted = namedTensors(label, tensors).sort(
    ([a, x], [b, y]) => ORDER.indexOf(x.dtype) - ORDER.indexOf(y.dtype) || (a < b ? -1 : 1),
  );
  const fields: [string, unknown][] = metadata === undefined ? [] : [[METADATA, checkMetadata(label, metadata)]];
  let end = 0;
  for (const [name, tensor] of sorted) {
    if (name === METADATA) refuse('argument', label, `the format reserves the name ${METADATA}`);
    if (tensor.dtype === 'complex128')
      refuse('dtype', label, `the format has no complex128; convert ${describe(name)} with cfloat() or viewAsReal()`);
    fields.push([
      name,
      { dtype: CODES[tensor.dtype], shape: tensor.shape, data_offsets: [end, (end += byteCount(tensor))] },
    ]);
  }
  const json = strToU8(JSON.stringify(Object.fromEntries(fields)));
  checkLongKeys(label, json);
  const length = Math.ceil(json.length / LENGTH_BYTES) * LENGTH_BYTES;
  if (length > MAX_HEADER_BYTES)
    refuse('argument', label, `the header would have ${length} bytes, and the limit is ${MAX_HEADER_BYTES}`);
  const header = new Uint8Array(LENGTH_BYTES + length).fill(0x20);
  fieldsOf(header).setBigUint64(0, BigInt(length), true);
  header.set(json, LENGTH_BYTES);
  return joinFile(
    label,
    header,
    sorted.map(([, tensor]) => tensor),
  );
}
