// NumPy's zip archive of npy files.
import { checkNoKeywords } from '../runtime/checks';
import { strToU8, Zip, type ZipInputFile } from 'fflate';
import { readPacked } from '../data/access';
import { copyIn } from '../data/data-in';
import { describe, refuse } from '../runtime/errors';
import { exportedAs } from '../data/exchange';
import { scope } from '../memory/lifetime';
import type { Tensor } from '../tensor/tensor';
import { checkNames, loadEntries, type LoadOptions } from './entries';
import { readingFile } from './identify';
import { checkLongNames } from './long-names';
import { openNpy, readNpyData, refuseSurplus } from './npy';
import { hasSignature, writeHeader } from './npy-header';
import {
  allocating,
  joinFile,
  type FileBytes,
  forEntry,
  malformed,
  type NamedTensors,
  namedTensors,
  Unsupported,
  unsupported,
} from './shared';
import { readPiece } from './source';
import { listMembers, type ZipMember } from './zip-directory';
import { checkChecksum, checksumOf, openMember, STORED } from './zip-member';

const PIECE_BYTES = 1 << 20;
const MAX_NAME_BYTES = 0xffff;

const beginsAsNpy = (label: string, member: ZipMember) =>
  hasSignature(readPiece(openMember(label, member), Math.min(member.size, 8)));

/** Folders, and the resource forks that macOS adds when it zips one. */
const isClutter = (label: string, member: ZipMember) =>
  member.name.endsWith('/') || (member.name.startsWith('__MACOSX/') && !beginsAsNpy(label, member));

/** Other files may have been zipped with the arrays. NumPy also reads an array whose name lacks the suffix. */
const isNpy = (label: string, member: ZipMember) => member.name.endsWith('.npy') || beginsAsNpy(label, member);

function readMember(label: string, member: ZipMember): Tensor {
  if (!isNpy(label, member)) unsupported(label, 'not an npy file');
  let checksum = 0;
  const include = (raw: Tensor) => (checksum = checksumOf(label, raw, checksum));
  const includeBytes = (piece: Uint8Array) => scope(() => include(copyIn(label, piece, 'uint8')));
  const source = openMember(label, member);
  try {
    const header = openNpy(label, source, includeBytes);
    refuseSurplus(label, header, source);
    const tensor = readNpyData(label, header, source, include);
    checkChecksum(label, member, checksum);
    return tensor;
  } catch (error) {
    if (!(error instanceof Unsupported)) throw error;
    // Damage to a header must not pass for a dtype that is left out.
    while (source.remaining > 0) includeBytes(readPiece(source, Math.min(source.remaining, PIECE_BYTES)));
    checkChecksum(label, member, checksum);
    throw error;
  }
}

/**
 * The tensors in the bytes of an npz file, by name. It may be stored or deflated, and zip64. An entry that cannot be a
 * tensor is left out of the keys, and refused when it is asked for.
 */
export function loadNpz(file: FileBytes, options?: LoadOptions): NamedTensors {
  const label = 'loadNpz';
  const names = checkNames(label, options);
  return readingFile(label, file, (bytes) => {
    const list = listMembers(label, bytes).filter((member) => !isClutter(label, member));
    if (list.length > 0 && !list.some((member) => isNpy(label, member)))
      malformed(label, 'the archive has no npy file');
    const members = new Map<string, ZipMember>();
    for (const member of list) {
      const name = member.name.replace(/\.npy$/, '');
      if (members.has(name)) malformed(label, `the archive has ${describe(name)} twice`);
      members.set(name, member);
    }
    return loadEntries(label, members, names, (member) => readMember(label, member));
  });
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
  checkNoKeywords(label, arguments, 1);
  const chunks: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  const entries = namedTensors(label, tensors);
  checkLongNames(
    label,
    entries.map(([name]) => `${name}.npy`),
  );
  for (const [name, tensor] of entries) {
    forEntry(label, name, () => scope(() => addMember(label, zip, name, tensor)));
  }
  zip.end();
  const file = allocating(label, () => new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0)));
  let at = 0;
  for (const chunk of chunks) file.set(chunk, (at += chunk.length) - chunk.length);
  return file;
}
