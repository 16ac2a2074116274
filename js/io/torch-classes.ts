// The classes of Python and PyTorch that mean something in a saved file, and how each is rebuilt from its arguments.
import { strToU8 } from 'fflate';
import { copyIn } from '../data/data-in';
import { type DType, DTYPES } from '../tensor/dtypes';
import type { Tensor } from '../tensor/tensor';
import { Global, Instance } from './pickle';
import { malformed, unsupported } from './shared';

/**
 * A list or tuple is an array, bytes are a `Uint8Array`, and an integer that a number cannot hold is a bigint. A dict is
 * an object, or a `Map` if it has a key that is neither a string nor a number.
 */
export type TorchValue =
  | Tensor
  | number
  | bigint
  | boolean
  | string
  | null
  | Uint8Array
  | TorchValue[]
  | Set<TorchValue>
  | Map<TorchValue, TorchValue>
  | { [key: string]: TorchValue };

/** What the classes ask of the loader in torch-loader.ts, which explains each. */
export interface Loading {
  load(value: unknown): TorchValue;
  key(value: unknown): TorchValue;
  bytes(value: unknown): Uint8Array;
  tensor(args: unknown[], metadata?: unknown, dtype?: DType): Tensor;
  making(make: () => Tensor): Tensor;
  leaveOut(attributes: unknown): void;
  count(entries: number): void;
  spend(bytes: number): void;
}

export type Rebuild = (loader: Loading, args: unknown[], instance: Instance) => TorchValue;

export const label = 'loadTorch';

export function damaged(expected: string): never {
  malformed(label, `the pickle is damaged: ${expected} is expected`);
}

export function refuseClass(name: string): never {
  const advice = "save dense tensors and plain values, such as a model's state_dict() or vars(args)";
  unsupported(label, `${name} is not supported; ${advice}`);
}

export const nameOf = (value: unknown) => (value instanceof Global ? value.name : damaged('a class'));
export const listOf = (value: unknown) => (Array.isArray(value) ? (value as unknown[]) : damaged('a list'));

const DICTS = ['dict', 'collections.OrderedDict', 'collections.Counter'];

export const isDict = (value: unknown): value is Instance => value instanceof Instance && DICTS.includes(value.type);

const DTYPE_NAMES = new Map(DTYPES.map((dtype) => [`torch.${dtype}`, dtype]));

const dtypeOf = (value: unknown) => DTYPE_NAMES.get(nameOf(value)) ?? refuseClass(nameOf(value));

/** PyTorch's dtypes, also those that no tensor here can have, and its schemes of quantization. */
const CONSTANT = /^torch\.(bool|(b?float|complex|q?u?int|bits)\d\w*|per_(tensor|channel)_(affine|symmetric)\w*)$/;

/** A constant such as `torch.float32` is its name. */
export const constantOf = (name: string) => (CONSTANT.test(name) ? name.slice('torch.'.length) : refuseClass(name));

/** Protocols 1 and 2 spell bytes as text in Latin-1. */
const bytes: Rebuild = (loader, [data = '', encoding = 'latin1']) => {
  if (typeof data !== 'string') return loader.bytes(data);
  loader.spend(data.length);
  if ((encoding !== 'latin1' && encoding !== 'latin-1') || /[\u0100-\uffff]/.test(data)) damaged('text in Latin-1');
  return strToU8(data, true);
};

const set: Rebuild = (loader, [given = []], { items }) => {
  const members = [...listOf(given), ...items];
  loader.count(members.length);
  return new Set(members.map((member) => loader.key(member)));
};

/** JavaScript has no complex numbers, so one is a 0-d tensor. */
const complex: Rebuild = (_, [real, imag]) =>
  typeof real === 'number' && typeof imag === 'number'
    ? copyIn(label, new Uint8Array(Float64Array.of(real, imag).buffer), 'complex128', [])
    : damaged('a complex number');

const parameter: Rebuild = (loader, [data, , hooks, attributes]) => {
  loader.leaveOut([hooks, attributes]);
  return loader.load(data);
};

const withAttributes: Rebuild = (loader, [rebuild, type, args, attributes]) => {
  if (nameOf(type) !== 'torch.Tensor') refuseClass(nameOf(type));
  loader.leaveOut(attributes);
  return loader.load(new Instance(nameOf(rebuild), listOf(args)));
};

const device: Rebuild = (_, [type, index]) =>
  typeof type !== 'string' ? damaged('a device') : typeof index === 'number' ? `${type}:${index}` : type;

const layout: Rebuild = (_, [name]) => (typeof name === 'string' ? name.replace(/^torch\./, '') : damaged('a layout'));

/** What a call of each class gives. Gradients, hooks and attributes are left out. */
export const REBUILDS: [string, Rebuild][] = [
  ['_codecs.encode', bytes],
  ['builtins.bytes', bytes],
  ['builtins.bytearray', bytes],
  ['builtins.set', set],
  ['builtins.frozenset', set],
  ['builtins.complex', complex],
  ['torch._utils._rebuild_tensor', (loader, args) => loader.tensor(args)],
  ['torch._utils._rebuild_tensor_v2', (loader, args) => loader.tensor(args, args[6])],
  ['torch._utils._rebuild_tensor_v3', (loader, args) => loader.tensor(args, args[7], dtypeOf(args[6]))],
  ['torch._utils._rebuild_parameter', parameter],
  ['torch._utils._rebuild_parameter_with_state', parameter],
  ['torch.nn.parameter.Parameter', parameter],
  ['torch._tensor._rebuild_from_type_v2', withAttributes],
  ['torch.Size', (loader, [sizes]) => loader.load(listOf(sizes))],
  ['torch.device', device],
  ['torch.serialization._get_layout', layout],
];

/** The classes that the loader itself reads, or that are only arguments of those above. */
export const isPartOfRebuild = (name: string) =>
  DICTS.includes(name) || CONSTANT.test(name) || name === 'torch.Tensor' || name === 'numpy.ndarray';
