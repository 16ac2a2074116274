// Turns the pickle of `torch.save` into values. What it shares stays shared, and all else is counted against a limit, so
// a small file cannot unfold into a large result.
import { viewOf } from '../data/access';
import { describe, TensorError } from '../runtime/errors';
import { type DType, widthOf } from '../tensor/dtypes';
import type { Tensor } from '../tensor/tensor';
import { selectEntries } from './entries';
import { checkKey } from './long-names';
import { Global, Instance } from './pickle';
import { areSizes, forEntry, malformed, swapBytes, Unsupported, unsupported } from './shared';
import {
  constantOf,
  damaged,
  isDict,
  isPartOfRebuild,
  label,
  listOf,
  REBUILDS,
  refuseClass,
  type TorchValue,
} from './torch-classes';
import { isStorageType, StorageId, type TorchFile } from './torch-file';
import { NUMPY_REBUILDS } from './torch-numpy';

const MAX_DEPTH = 256;
const MAX_ENTRIES = 2 ** 22;
const MAX_BLOCKED = 2 ** 17;
/** V8 hashes a bigint by its low 64 bits, so many wider ones in a Set or a Map could take quadratic time. */
const MAX_WIDE_KEYS = 4096;

const CLASSES = /* @__PURE__ */ (() => new Map([...REBUILDS, ...NUMPY_REBUILDS]))();

type Pair<Key = unknown> = [key: Key, value: unknown];

const isName = (key: unknown) => typeof key === 'string' || typeof key === 'number' || typeof key === 'bigint';

/** The pairs under the keys that an object would have. */
function byName(pairs: Pair<TorchValue>[]): Map<string, unknown> {
  const entries = new Map<string, unknown>();
  for (const [key, value] of pairs) {
    const name = String(key);
    if (entries.has(name)) unsupported(label, `two keys of a dict would both be ${describe(name)}`);
    entries.set(name, value);
  }
  return entries;
}

export class Loader {
  private readonly loaded = new Map<object, TorchValue | Unsupported>();
  /** What is being built, and whether something inside it refers back to it. */
  private readonly unfinished = new Map<object, boolean>();
  /** By key: the bytes, and the whole of them as each dtype. */
  private readonly storages = new Map<string, Record<string, Tensor | undefined>>();
  private entryCount = 0;
  private spentBytes = 0;
  private wideKeyCount = 0;

  /** The keys whose values are not supported are added to `blocked`. */
  constructor(
    private readonly file: TorchFile,
    readonly blocked: [object: object, key: string, error: Unsupported][],
  ) {}

  /** The saved value, or these entries of it. */
  loadAll(names: string[] | undefined): TorchValue {
    const { value, discarded } = this.file.pickle;
    if (!names) {
      const saved = this.load(value);
      this.leaveOut(discarded);
      return saved;
    }
    if (!isDict(value)) malformed(label, 'names picks entries of a dict, and the file holds something else');
    const pairs = this.pairs(value).filter(([key]) => isName(key));
    const entries = selectEntries(label, byName(pairs.map(([key, item]) => [this.key(key), item])), names);
    return Object.fromEntries([...entries].map(([key, item]) => [key, forEntry(label, key, () => this.load(item))]));
  }

  load(value: unknown): TorchValue {
    if (typeof value !== 'object' || value === null || value instanceof Uint8Array) return value as TorchValue;
    const known = this.loaded.get(value);
    if (known instanceof Unsupported) throw known;
    if (this.unfinished.has(value)) {
      this.unfinished.set(value, true);
      return known ?? unsupported(label, 'only a list or a dict may contain itself');
    }
    if (known !== undefined) return known;
    if (this.unfinished.size === MAX_DEPTH) malformed(label, `values are nested deeper than the limit of ${MAX_DEPTH}`);
    this.unfinished.set(value, false);
    try {
      const result = this.build(value);
      this.loaded.set(value, result);
      return result;
    } catch (error) {
      if (!(error instanceof Unsupported)) throw error;
      // Another value holds this one half built, so blocking one key is not enough.
      if (this.unfinished.get(value) && this.loaded.has(value)) throw new TensorError(error.code, error.message);
      this.loaded.set(value, error);
      throw error;
    } finally {
      this.unfinished.delete(value);
    }
  }

  private build(value: object): TorchValue {
    if (Array.isArray(value)) {
      const list = value.slice() as TorchValue[];
      this.loaded.set(value, list);
      for (let i = 0; i < list.length; i++) list[i] = this.load(value[i]);
      return list;
    }
    if (isDict(value)) return this.dict(value);
    if (value instanceof Instance) return (CLASSES.get(value.type) ?? refuseClass(value.type))(this, value.args, value);
    return value instanceof Global ? constantOf(value.name) : refuseClass((value as StorageId).type);
  }

  private pairs({ args: [first = []], items }: Instance): Pair[] {
    // A Counter gets a dict as its argument, and Python 2 gave an OrderedDict its pairs.
    const given = isDict(first) ? [] : listOf(first);
    const lists = isDict(first) ? [first.items, items] : [items];
    const pairs = given.map((pair): Pair => [listOf(pair)[0], listOf(pair)[1]]);
    for (const list of lists) for (let i = 0; i < list.length; i += 2) pairs.push([list[i], list[i + 1]]);
    this.count(pairs.length);
    return pairs.some(([, value]) => value === undefined) ? damaged('a value for each key') : pairs;
  }

  private dict(dict: Instance): TorchValue {
    this.leaveOut(dict.state);
    const pairs = this.pairs(dict).map(([key, value]): Pair<TorchValue> => [this.key(key), value]);
    if (!pairs.every(([key]) => isName(key))) {
      const map = new Map<TorchValue, TorchValue>();
      this.loaded.set(dict, map);
      for (const [key, value] of pairs) map.set(key, this.load(value));
      return map;
    }
    const object = {};
    this.loaded.set(dict, object);
    for (const [key, item] of byName(pairs)) forEntry(label, key, () => this.define(object, key, item));
    return object;
  }

  private define(object: object, key: string, item: unknown) {
    try {
      // Assigning to `__proto__` would set the prototype.
      Object.defineProperty(object, key, {
        value: this.load(item),
        enumerable: true,
        writable: true,
        configurable: true,
      });
    } catch (error) {
      if (!(error instanceof Unsupported)) throw error;
      if (this.blocked.push([object, key, error]) > MAX_BLOCKED)
        malformed(label, `the keys whose values are not supported pass the limit of ${MAX_BLOCKED}`);
    }
  }

  /** A key of a dict, or a member of a set. */
  key(value: unknown): TorchValue {
    const key = this.load(value);
    if (typeof key === 'string') checkKey(label, key);
    if (typeof key === 'bigint' && (key >= 2n ** 64n || key <= -(2n ** 64n)) && ++this.wideKeyCount > MAX_WIDE_KEYS)
      malformed(label, `the keys of over 64 bits pass the limit of ${MAX_WIDE_KEYS}`);
    return key;
  }

  bytes(value: unknown): Uint8Array {
    const bytes = this.load(value);
    return bytes instanceof Uint8Array ? bytes : damaged('a string of bytes');
  }

  count(entries: number): void {
    if ((this.entryCount += entries) > MAX_ENTRIES)
      malformed(label, `the dicts, sets and shapes pass the limit of ${MAX_ENTRIES} entries`);
  }

  /** Counts bytes that are copied. Those of an array are copied twice: out of their text, and into the tensor. */
  spend(bytes: number): void {
    if ((this.spentBytes += bytes) > 2 * this.file.pickle.size)
      malformed(label, 'the arrays and bytes are larger than the pickle that holds them');
  }

  /** Passes over attributes or hooks. Another class among them blocks their owner, as it would anywhere else. */
  leaveOut(attributes: unknown): void {
    const seen = new Set([attributes]);
    for (const value of seen) {
      const name = value instanceof Global ? value.name : value instanceof Instance ? value.type : undefined;
      if (name && !CLASSES.has(name) && !isPartOfRebuild(name) && !isStorageType(name)) refuseClass(name);
      const parts = value instanceof Instance ? [...value.args, ...value.items, value.state] : value;
      if (!Array.isArray(parts)) continue;
      this.count(parts.length);
      for (const part of parts) if (typeof part === 'object') seen.add(part);
    }
  }

  /** Runs ops on what the file says, so that their refusals are the file's. */
  making(make: () => Tensor): Tensor {
    try {
      return make();
    } catch (error) {
      if (!(error instanceof TensorError) || error.code === 'format' || error.code === 'memory') throw error;
      malformed(label, `the tensor cannot be made: ${error.message}`);
    }
  }

  /** All of a storage as `dtype`. */
  private storage(id: StorageId, dtype: DType, metadata: unknown): Tensor {
    const views = this.storages.get(id.key) ?? {};
    this.storages.set(id.key, views);
    if (!views.bytes) {
      views.bytes = this.file.readStorage(id.key);
      if (this.file.isBigEndian) swapBytes(viewOf(label, views.bytes) as Uint8Array, dtype);
    }
    const [size, declared] = [views.bytes.numel(), id.byteCount(label)];
    if (size !== declared) malformed(label, `storage ${describe(id.key)} has ${size} bytes, not ${declared}`);
    let whole = (views[dtype] ??= views.bytes.narrow(0, 0, size - (size % widthOf(dtype))).view(dtype));
    // PyTorch puts off a negation or a conjugation, and saves it as a flag beside the old values.
    let key: string = dtype;
    for (const [flag, isSet] of new Map(isDict(metadata) ? this.pairs(metadata).slice(0, 3) : [])) {
      if (flag !== 'neg' && flag !== 'conj')
        unsupported(label, `a tensor with the flag ${describe(flag)} is not supported`);
      if (isSet) whole = views[(key += flag)] ??= whole[flag]();
    }
    return whole;
  }

  tensor([id, offset, size, stride, , hooks]: unknown[], metadata?: unknown, dtype?: DType): Tensor {
    if (!(id instanceof StorageId) || !areSizes([offset]) || !areSizes(size) || !areSizes(stride))
      damaged('a storage with an offset, sizes and strides');
    this.count(size.length + stride.length);
    this.leaveOut(hooks);
    return this.making(() =>
      this.storage(id, dtype ?? id.dtype(label), metadata).asStrided(size, stride, offset as number),
    );
  }
}
