// `get`, `set` and `update`. What is left for JavaScript is to turn arrays into tensors.
import { Form } from '../generated/constants';
import * as schemas from '../generated/schemas';
import { call, defineOp } from '../runtime/call';
import { checkCallback, refuseIfPromise } from '../runtime/checks';
import { bytesOf, copyIn } from '../data/data-in';
import { convertOwned } from '../data/access';
import { dtypeOfArray } from './dtypes';
import { refuse } from '../runtime/errors';
import { scope } from '../memory/lifetime';
import { fromNested, indicesFromNested } from '../data/nested';
import { checkTensor, Tensor } from './tensor';

/** No valid subscript is longer, so the C++ refuses these without their arrays being read. */
const MAX_ITEMS = 64;

const getOp = defineOp(schemas.getItem, 'get', { items: 'an index' });
const setOp = defineOp(schemas.setItem, 'set', { items: 'an index' });
const updateReadOp = { ...getOp, label: 'update' };
const updateWriteOp = { ...setOp, label: 'update' };

const isArray = (value: unknown) => typeof value === 'object' && (Array.isArray(value) || ArrayBuffer.isView(value));
const hasArray = (items: unknown[]) => items.length <= MAX_ITEMS && items.some(isArray);

function itemAsTensor(label: string, item: unknown): unknown {
  if (!isArray(item)) return item;
  const stored = dtypeOfArray(item);
  if (stored === undefined || stored.includes('float') || stored === 'uint64') return indicesFromNested(label, item);
  return convertOwned(
    label,
    copyIn(label, bytesOf(label, item), stored),
    stored === 'uint32' || stored === 'int64' ? 'int64' : 'int32',
  );
}

const holdsBytes = (item: unknown): boolean =>
  Array.isArray(item) ? holdsBytes(item[0]) : dtypeOfArray(item) === 'uint8';

/** How many dims of the indexed tensor an item stands for. */
function dimsOf(item: unknown): number {
  if (item instanceof Tensor && item.scope.isOpen)
    return item.dtype === 'bool' || item.dtype === 'uint8' ? item.ndim : 1;
  return item === null || typeof item === 'boolean' ? 0 : 1;
}

/** Bytes are a mask to PyTorch, and often indices in JavaScript. Those with a mask's shape and values could be either. */
function refuseIfMaskLike(label: string, target: Tensor, items: unknown[], position: number) {
  const bytes = items[position] as Tensor;
  const count = (some: unknown[]) => some.reduce((sum: number, item) => sum + dimsOf(item), 0);
  const before = items.slice(0, position);
  const countsFromEnd = before.some((item) => typeof item === 'string' && item.trim() === '...');
  const { shape } = checkTensor(label, target);
  const dim = countsFromEnd ? shape.length - count(items.slice(position + 1)) - bytes.ndim : count(before);
  if (bytes.numel() === 0 || bytes.shape.some((size, d) => size !== shape[dim + d])) return;
  const values = bytes.toTypedArray('int32');
  const mark = values.find((value) => value !== 0);
  if (values.some((value) => value !== 0 && value !== mark)) return;
  refuse(
    'dtype',
    label,
    `a Uint8Array that could be a mask of dim ${dim} is ambiguous; ` +
      'write tensor(bytes).bool() for a mask, or tensor(bytes).long() for indices',
  );
}

function withTensors(label: string, target: Tensor, items: unknown[]): unknown[] {
  if (!hasArray(items)) return items;
  const converted = items.map((item) => itemAsTensor(label, item));
  items.forEach((item, position) => holdsBytes(item) && refuseIfMaskLike(label, target, converted, position));
  return converted;
}

/** The items of a write. As items, booleans with a false among them select nothing, so these were meant as a mask. */
function itemsToWrite(label: string, target: Tensor, subscript: unknown): unknown[] {
  if (!Array.isArray(subscript)) return [subscript];
  const isMaskLike =
    typeof subscript[0] === 'boolean' &&
    subscript.length > 1 &&
    subscript.length === checkTensor(label, target).shape[0] &&
    subscript.every((item) => typeof item === 'boolean') &&
    subscript.includes(false);
  if (isMaskLike) refuse('argument', label, `a mask is one item, so put it in an array: ${label}([mask], ...)`);
  return subscript;
}

function valueAsTensor(label: string, target: Tensor, value: unknown): unknown {
  if (!isArray(value)) return value;
  const { dtype } = checkTensor(label, target);
  const stored = dtypeOfArray(value);
  return stored === undefined
    ? fromNested(label, value, dtype, false)
    : convertOwned(label, copyIn(label, bytesOf(label, value), stored), dtype);
}

export function get(tensor: Tensor, items: unknown[]): Tensor {
  if (!hasArray(items)) return call(getOp, [tensor, items]) as Tensor;
  return scope(() => call(getOp, [tensor, withTensors('get', tensor, items)]) as Tensor);
}

export function set(tensor: Tensor, subscript: unknown, value: unknown): Tensor {
  const items = itemsToWrite('set', tensor, subscript);
  if (!isArray(value) && !hasArray(items)) call(setOp, [tensor, items, value], Form.InPlace, tensor);
  else
    scope(() =>
      call(
        setOp,
        [tensor, withTensors('set', tensor, items), valueAsTensor('set', tensor, value)],
        Form.InPlace,
        tensor,
      ),
    );
  return tensor;
}

export function update(tensor: Tensor, subscript: unknown, change: (selected: Tensor) => unknown): Tensor {
  checkCallback('update', change);
  scope(() => {
    const items = withTensors('update', tensor, itemsToWrite('update', tensor, subscript));
    const value = refuseIfPromise('update', change(call(updateReadOp, [tensor, items]) as Tensor));
    call(updateWriteOp, [tensor, items, valueAsTensor('update', tensor, value)], Form.InPlace, tensor);
  });
  return tensor;
}
