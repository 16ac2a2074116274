// NumPy's file of one array.
import { checkNoKeywords } from '../runtime/checks';
import { newTensor, viewOf } from '../data/access';
import { loadScope } from '../memory/lifetime';
import { checkTensor, type Tensor } from '../tensor/tensor';
import { readingFile } from './identify';
import { hasSignature, type NpyHeader, readHeader, writeHeader } from './npy-header';
import { checkRoom, type FileBytes, joinFile, malformed, swapBytes } from './shared';
import { readPiece, type Source, storedSource } from './source';

/** Reads a header, and shows `inspect` its bytes, piece by piece. */
export function openNpy(label: string, source: Source, inspect?: (piece: Uint8Array) => void): NpyHeader {
  const header = readHeader(label, source.remaining, (count) => {
    const piece = readPiece(source, count);
    inspect?.(piece);
    return piece;
  });
  checkRoom(label, `${header.dtype} data of shape [${header.shape.join(', ')}]`, header.dataBytes, source.remaining);
  return header;
}

export function refuseSurplus(label: string, { dataBytes, shape }: NpyHeader, source: Source): void {
  const surplus = source.remaining - dataBytes;
  if (surplus > 0) malformed(label, `${surplus} bytes are left over after the data of shape [${shape.join(', ')}]`);
}

/** Reads the data that follows a header, and shows `inspect` a tensor whose bytes are as in the file. */
export function readNpyData(label: string, header: NpyHeader, source: Source, inspect?: (raw: Tensor) => void): Tensor {
  const { dtype, shape, isFortran } = header;
  const raw = newTensor(label, isFortran ? shape.toReversed() : shape, dtype);
  const bytes = () => viewOf(label, raw, Uint8Array) as Uint8Array;
  source.read(bytes());
  inspect?.(raw);
  if (header.isBigEndian) swapBytes(bytes(), dtype);
  return isFortran ? raw.permute(shape.map((_, dim) => -1 - dim)) : raw;
}

/** The tensor in the bytes of an npy file. One in Fortran order keeps that order in memory. */
export function loadNpy(file: FileBytes): Tensor {
  const label = 'loadNpy';
  checkNoKeywords(label, arguments, 1);
  return readingFile(label, file, (bytes) => {
    const source = storedSource(bytes);
    const header = openNpy(label, source);
    // Arrays may be saved one after another. As in NumPy, the first is loaded.
    if (!hasSignature(bytes.subarray(bytes.length - source.remaining + header.dataBytes)))
      refuseSurplus(label, header, source);
    return loadScope(() => readNpyData(label, header, source));
  });
}

/** The bytes of an npy file with this tensor's values. NumPy has no bfloat16. */
export function saveNpy(input: Tensor): Uint8Array<ArrayBuffer> {
  const label = 'saveNpy';
  checkNoKeywords(label, arguments, 1);
  const { dtype, shape } = checkTensor(label, input);
  return joinFile(label, writeHeader(label, dtype, shape), [input]);
}
