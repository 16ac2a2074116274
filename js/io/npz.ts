// NumPy's zip archive of npy files.
import { strToU8, Zip, type ZipInputFile } from 'fflate';
import { call } from '../call';
import { labelled, readPacked } from '../data';
import { bytesOf, copyIn } from '../data-in';
import { describe, refuse } from '../errors';
import { exportedAs } from '../exchange';
import { scope } from '../lifetime';
import type { Tensor } from '../tensor';
import { openNpy, readNpyData, refuseSurplus } from './npy';
import { writeHeader } from './npy-header';
import { allocating, joinFile, type FileBytes, forEntry, malformed, type NamedTensors, namedTensors } from './shared';
import { deflatedSource, type Source, storedSource } from './source';
import { listMembers, type ZipMember } from './zip-directory';

const [STORED, DEFLATED] = [0, 8];
const ENCRYPTED = 1;
const MAX_DEFLATE_RATIO = 1032;
const MAX_NAME_BYTES = 0xffff;

const checksumOp = labelled('crc32', ['input', 'before']);
const checksumOf = (label: string, raw: Tensor, before: number) =>
  (call(checksumOp(label), [raw, before]) as Tensor).item<number>();

/** Folders, and the resource forks that macOS adds when it zips one. */
const isClutter = ({ name }: ZipMember) => name.endsWith('/') || name.startsWith('__MACOSX/');

function openMember(label: string, { flags, method, size, data }: ZipMember): Source {
  if (flags & ENCRYPTED) malformed(label, 'it is encrypted');
  if (method !== STORED && method !== DEFLATED)
    malformed(label, `compression method ${method} is not supported, only stored and deflated`);
  if (method === STORED ? size !== data.length : size > data.length * MAX_DEFLATE_RATIO)
    malformed(label, `it claims ${size} bytes, which its ${data.length} in the archive cannot hold`);
  return method === STORED ? storedSource(data) : deflatedSource(label, data, size);
}

function readMember(label: string, member: ZipMember): Tensor {
  let checksum = 0;
  const include = (raw: Tensor) => (checksum = checksumOf(label, raw, checksum));
  const source = openMember(label, member);
  const header = openNpy(label, source, (piece) => include(copyIn(label, piece, 'uint8')));
  refuseSurplus(label, header, source);
  const tensor = readNpyData(label, header, source, include);
  if (checksum !== member.checksum) malformed(label, 'the data is damaged: its CRC-32 does not match');
  return tensor;
}

/** The tensors in the bytes of an npz file, by name. It may be stored or deflated, and zip64. */
export function loadNpz(file: FileBytes): NamedTensors {
  const label = 'loadNpz';
  const members = new Map<string, ZipMember>();
  for (const member of listMembers(label, bytesOf(label, file))) {
    const name = member.name.replace(/\.npy$/, '');
    if (members.has(name)) malformed(label, `the archive has ${describe(name)} twice`);
    if (!isClutter(member)) members.set(name, member);
  }
  const read = (name: string, member: ZipMember) => forEntry(label, name, () => scope(() => readMember(label, member)));
  return scope(() => Object.fromEntries([...members].map(([name, member]) => [name, read(name, member)])));
}

function addMember(label: string, zip: Zip, name: string, tensor: Tensor) {
  const filename = `${name}.npy`;
  if (strToU8(filename).length > MAX_NAME_BYTES) refuse('argument', label, 'the name is too long for a zip archive');
  const header = writeHeader(label, tensor.dtype, tensor.shape);
  readPacked(label, tensor, exportedAs(tensor.dtype), (packed) => {
    const npy = joinFile(label, header, [packed]);
    // fflate's own kinds of member compute their checksums in JavaScript, at a tenth of the speed.
    const member: ZipInputFile = {
      filename,
      size: npy.length,
      crc: checksumOf(label, packed, checksumOf(label, copyIn(label, header, 'uint8'), 0)),
      compression: STORED,
      // With the earliest date that zip has, the same tensors always give the same bytes.
      mtime: new Date(1980, 0),
    };
    zip.add(member);
    member.ondata?.(null, npy, true);
  });
}

/** The bytes of an npz file, as from `numpy.savez`, which does not compress. */
export function saveNpz(tensors: Readonly<NamedTensors>): Uint8Array<ArrayBuffer> {
  const label = 'saveNpz';
  const chunks: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  for (const [name, tensor] of namedTensors(label, tensors)) {
    forEntry(label, name, () => scope(() => addMember(label, zip, name, tensor)));
  }
  zip.end();
  const file = allocating(label, () => new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0)));
  let at = 0;
  for (const chunk of chunks) file.set(chunk, (at += chunk.length) - chunk.length);
  return file;
}
