// NumPy's zip archive of npy files.
import { strToU8, zipSync } from 'fflate';
import { call } from '../call';
import { checkKeywords } from '../checks';
import { labelled } from '../data';
import { bytesOf, copyIn } from '../data-in';
import { describe, refuse } from '../errors';
import { scope } from '../lifetime';
import type { Tensor } from '../tensor';
import { npyBytes, openNpy, readNpyData, refuseSurplus } from './npy';
import { allocating, type FileBytes, forEntry, malformed, type NamedTensors, namedTensors } from './shared';
import { deflatedSource, type Source, storedSource } from './source';
import { listMembers, type ZipMember } from './zip-directory';

const [STORED, DEFLATED] = [0, 8];
const ENCRYPTED = 1;
const MAX_DEFLATE_RATIO = 1032;
const MAX_NAME_BYTES = 0xffff;

const checksumOp = labelled('crc32', ['input', 'before']);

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
  const include = (raw: Tensor) => (checksum = (call(checksumOp(label), [raw, checksum]) as Tensor).item());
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

/** The bytes of an npz file, as from `numpy.savez`, or with `compress` from `numpy.savez_compressed`. */
export function saveNpz(tensors: Readonly<NamedTensors>, options?: { compress?: boolean }): Uint8Array<ArrayBuffer> {
  const label = 'saveNpz';
  const { compress = false } = checkKeywords(label, options, ['compress']);
  if (typeof compress !== 'boolean') refuse('argument', label, `compress must be a boolean, not ${describe(compress)}`);
  const members = namedTensors(label, tensors).map(([name, tensor]) =>
    forEntry(label, name, () => {
      const path = `${name}.npy`;
      if (strToU8(path).length > MAX_NAME_BYTES) refuse('argument', label, 'the name is too long for a zip archive');
      return [path, npyBytes(label, tensor)] as const;
    }),
  );
  // With the earliest date that zip has, the same tensors always give the same bytes.
  const settings = { level: compress ? 6 : 0, mtime: new Date(1980, 0) } as const;
  return allocating(label, () => zipSync(Object.fromEntries(members), settings));
}
