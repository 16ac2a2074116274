// What `torch.save` writes, as tensors and plain values.
import { loadScope } from '../memory/lifetime';
import { blockKey, checkNames, type LoadOptions } from './entries';
import { readingFile } from './identify';
import type { FileBytes } from './shared';
import { label, type TorchValue } from './torch-classes';
import { openTorchFile } from './torch-file';
import { Loader } from './torch-loader';

export type { TorchValue };

/**
 * What `torch.save` wrote: tensors, NumPy arrays and Python's plain values. Nothing in the file is run. Any other class
 * blocks the key of the nearest dict around it, which is left out of the keys, and refused when it is asked for. `names`
 * picks entries of a saved dict. Say what to expect, as in `loadTorch<Tensor>(file)`.
 */
export function loadTorch<Saved = TorchValue>(file: FileBytes, options?: LoadOptions): Saved {
  const names = checkNames(label, options);
  const blocked: Loader['blocked'] = [];
  const load = (bytes: Uint8Array) => new Loader(openTorchFile(label, bytes), blocked).loadAll(names);
  const saved = readingFile(label, file, (bytes) => loadScope(() => load(bytes)));
  // Only now, since a scope reads the `then` of what it returns.
  for (const [object, key, error] of blocked) blockKey(label, object, key, error);
  return saved as Saved;
}
