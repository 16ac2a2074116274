// Loading the named entries of a file: all that can be tensors, or those that the caller picks.
import { checkKeywords } from '../runtime/checks';
import { describe, refuse } from '../runtime/errors';
import { loadScope } from '../memory/lifetime';
import type { Tensor } from '../tensor/tensor';
import { checkText, forEntry, type NamedTensors, Unsupported } from './shared';

/** The keywords of a loader whose file has named entries. */
export interface LoadOptions {
  /** Loads only these entries, each of which must be there. */
  names?: readonly string[];
}

const SHOWN_NAMES = 8;

export function checkNames(label: string, options: LoadOptions | undefined): string[] | undefined {
  // `files.map(loadNpz)` passes an index.
  const { names } = checkKeywords(label, typeof options === 'number' ? undefined : options, ['names']);
  if (names === undefined || names === null) return undefined;
  if (!Array.isArray(names)) refuse('argument', label, `names must be an array of strings, not ${describe(names)}`);
  return Array.from(names, (name) => checkText(label, 'a name', name));
}

export function selectEntries<Entry>(label: string, entries: Map<string, Entry>, names: string[]): Map<string, Entry> {
  for (const name of names) {
    if (entries.has(name)) continue;
    const shown = [...entries.keys()].slice(0, SHOWN_NAMES).map(describe).join(', ') || 'none';
    const known = entries.size > SHOWN_NAMES ? `${shown} and ${entries.size - SHOWN_NAMES} more` : shown;
    forEntry(label, name, () => refuse('argument', label, `the file has no such entry; it has ${known}`));
  }
  return new Map(names.map((name) => [name, entries.get(name) as Entry]));
}

/** Gives `object` a key that is not listed, and that is refused with `error` when it is read. */
export function blockKey(label: string, object: object, name: string, error: Unsupported): void {
  Object.defineProperty(object, name, {
    configurable: true,
    get: () =>
      forEntry(label, name, () => {
        throw error;
      }),
    set(this: object, value: unknown) {
      Object.defineProperty(this, name, { value, enumerable: true, writable: true, configurable: true });
    },
  });
}

/** An entry that cannot be a tensor is left out of the keys, and its refusal is put off until it is asked for. */
export function loadEntries<Entry>(
  label: string,
  entries: Map<string, Entry>,
  names: string[] | undefined,
  read: (entry: Entry) => Tensor,
): NamedTensors {
  const blocked = new Map<string, Unsupported>();
  const tensors = loadScope(() => {
    const loaded: [string, Tensor][] = [];
    for (const [name, entry] of names ? selectEntries(label, entries, names) : entries) {
      forEntry(label, name, () => {
        try {
          loaded.push([name, read(entry)]);
        } catch (error) {
          if (names || !(error instanceof Unsupported)) throw error;
          blocked.set(name, error);
        }
      });
    }
    return Object.fromEntries(loaded);
  });
  for (const [name, error] of blocked) blockKey(label, tensors, name, error);
  return tensors;
}
