// The WebAssembly binaries, as scripts/embed.mjs describes them.
import { unpack } from '../generated/binary';

export interface Binary {
  readonly size: number;
  /** Where the flags of its memory import are. */
  readonly sharedFlagAt: number;
  /** What `unpack` makes its bytes from. */
  readonly packed: string;
}

/** A family's code, which is linked to the core when it is first called. */
export interface Part extends Binary {
  readonly name: string;
  readonly slot: number;
  readonly needs: readonly Part[];
  /** Where its data starts, in the room for all parts. A copy of its binary follows that. */
  readonly offset: number;
  readonly dataSize: number;
  readonly tableSize: number;
}

/** One build serves both kinds of memory, since they differ only in a flag of its import. */
export function bytesOf(binary: Binary, shared: boolean): Uint8Array {
  const bytes = unpack(binary);
  if (!shared) bytes[binary.sharedFlagAt] &= ~2;
  return bytes;
}
