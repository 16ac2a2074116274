import { binary, sharedFlagAt } from './generated/binary';

/** The WASM module. One build serves both kinds of memory, since they differ only in a flag of its import. */
export function moduleBytes(shared: boolean): Uint8Array {
  const text = atob(binary);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  if (!shared) bytes[sharedFlagAt] &= ~2;
  return bytes;
}
