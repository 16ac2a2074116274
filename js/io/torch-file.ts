// The two layouts of `torch.save`: a zip archive, and the pickles in a row of PyTorch 1.5 and before. Each has one
// pickle of the saved object, which refers to storages that lie outside it.
import { newTensor, viewOf } from '../data/access';
import { copyIn } from '../data/data-in';
import { type DType, widthOf } from '../tensor/dtypes';
import { describe } from '../runtime/errors';
import type { Tensor } from '../tensor/tensor';
import { isLegacyTorch, torchFolder } from './identify';
import { Global, type Pickle, unpickle } from './pickle';
import { checkKey } from './long-names';
import { areSizes, checkRoom, fieldsOf, malformed, textOf, unsupported } from './shared';
import { listMembers } from './zip-directory';
import { checkChecksum, checksumOf, openMember } from './zip-member';

/** The class of each dtype's storage. Newer dtypes have none: they come as bytes, and their tensors name the dtype. */
const STORAGE_TYPES = new Map<string, DType>([
  ['torch.storage.UntypedStorage', 'uint8'],
  ['torch.BoolStorage', 'bool'],
  ['torch.ByteStorage', 'uint8'],
  ['torch.CharStorage', 'int8'],
  ['torch.ShortStorage', 'int16'],
  ['torch.IntStorage', 'int32'],
  ['torch.LongStorage', 'int64'],
  ['torch.HalfStorage', 'float16'],
  ['torch.BFloat16Storage', 'bfloat16'],
  ['torch.FloatStorage', 'float32'],
  ['torch.DoubleStorage', 'float64'],
  ['torch.ComplexFloatStorage', 'complex64'],
  ['torch.ComplexDoubleStorage', 'complex128'],
]);

const MAX_PICKLE_BYTES = 128 << 20;

export const isStorageType = (name: string) => STORAGE_TYPES.has(name);

/** How the pickle refers to a storage. */
export class StorageId {
  constructor(
    readonly type: string,
    readonly key: string,
    readonly numel: number,
  ) {}

  dtype(label: string): DType {
    return STORAGE_TYPES.get(this.type) ?? unsupported(label, `${this.type} is not supported`);
  }

  byteCount(label: string): number {
    return this.numel * widthOf(this.dtype(label));
  }
}

export interface TorchFile {
  pickle: Pickle;
  isBigEndian: boolean;
  /** A new uint8 tensor with the bytes of a storage. */
  readStorage(key: string): Tensor;
}

function persistentLoad(label: string, id: unknown): StorageId | Global {
  // The fourth is the device, which makes no difference to the bytes.
  const [kind, type, key, , numel, view] = Array.isArray(id) ? (id as unknown[]) : [];
  if (kind === 'module' && type instanceof Global) return type;
  if (kind !== 'storage' || !(type instanceof Global) || typeof key !== 'string' || !areSizes([numel]))
    malformed(label, 'the pickle is damaged: a storage lacks its type, key or size');
  checkKey(label, key);
  if (view) malformed(label, 'views of storages, which PyTorch 0.4 and before saved, are not supported');
  return new StorageId(type.name, key, numel as number);
}

function openArchive(label: string, bytes: Uint8Array): TorchFile {
  const list = listMembers(label, bytes);
  const folder = torchFolder(list) ?? malformed(label, 'not a file of torch.save: the archive has no data.pkl');
  const members = new Map(list.map((member) => [member.name, member]));
  if (members.size < list.length) malformed(label, 'the archive has a name twice');
  if (members.has(`${folder}constants.pkl`))
    malformed(label, 'this is a TorchScript model; in Python, torch.save its state_dict()');

  function read(name: string, limit = Infinity) {
    const member = members.get(folder + name) ?? malformed(label, `the archive lacks ${describe(name)}`);
    if (member.size > limit) malformed(label, `${name} has ${member.size} bytes, and the limit is ${limit}`);
    const source = openMember(label, member);
    const raw = newTensor(label, member.size, 'uint8');
    source.read(viewOf(label, raw) as Uint8Array);
    // After `set_crc32_options(False)`, PyTorch writes 0.
    if (member.checksum !== 0) checkChecksum(label, member, checksumOf(label, raw, 0));
    return raw;
  }

  // The view stays valid, because no op runs while it is parsed.
  const record = (name: string) => viewOf(label, read(name, MAX_PICKLE_BYTES)) as Uint8Array;
  return {
    pickle: unpickle(label, record('data.pkl'), (id) => persistentLoad(label, id)),
    isBigEndian: members.has(`${folder}byteorder`) && textOf(record('byteorder')) === 'big',
    readStorage: (key) => read(`data/${key}`),
  };
}

function openLegacy(label: string, bytes: Uint8Array): TorchFile {
  // A magic number, a version and facts about the machine come first. The data is little-endian on any machine.
  for (let i = 0; i < 3; i++) bytes = unpickle(label, bytes).rest;
  const ids = new Map<unknown, StorageId>();
  const pickle = unpickle(label, bytes, (id) => {
    const loaded = persistentLoad(label, id);
    if (loaded instanceof StorageId && !ids.has(loaded.key)) ids.set(loaded.key, loaded);
    return loaded;
  });
  const { value: keys, rest } = unpickle(label, pickle.rest);
  const damaged = () => malformed(label, 'the storages are not those that the pickle declares');
  const storages = new Map<unknown, Uint8Array>();
  let at = 0;
  for (const key of Array.isArray(keys) ? keys : damaged()) {
    const id = ids.get(key) ?? damaged();
    const end = at + 8 + id.byteCount(label);
    checkRoom(label, 'the data', end, rest.length);
    if (fieldsOf(rest).getBigUint64(at, true) !== BigInt(id.numel)) damaged();
    storages.set(key, rest.subarray(at + 8, (at = end)));
  }
  // Objects may be saved one after another. As in PyTorch, the first is loaded.
  if (at < rest.length && !isLegacyTorch(rest.subarray(at)))
    malformed(label, `${rest.length - at} bytes are left over after the last storage`);
  return { pickle, isBigEndian: false, readStorage: (key) => copyIn(label, storages.get(key) ?? damaged(), 'uint8') };
}

/** Call this in a scope, which frees what it reads. */
export const openTorchFile = (label: string, bytes: Uint8Array) =>
  (isLegacyTorch(bytes) ? openLegacy : openArchive)(label, bytes);
