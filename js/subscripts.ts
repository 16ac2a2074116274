// `get`, `set` and `update`. What is left for JavaScript is to turn arrays into tensors.
import { call, defineOp, Form } from './call';
import { checkCallback, refuseIfPromise } from './checks';
import { bytesOf, copyIn } from './data-in';
import { convertOwned } from './data';
import { dtypeOfArray } from './dtypes';
import { scope } from './lifetime';
import { fromNested, indicesFromNested } from './nested';
import { checkTensor, type Tensor } from './tensor';

/** No valid subscript is longer, so the C++ refuses these without their arrays being read. */
const MAX_ITEMS = 64;

const getOp = defineOp('get', ['input', 'an index']);
const setOp = defineOp('set', ['input', 'an index', 'value']);
const updateReadOp = { ...getOp, label: 'update' };
const updateWriteOp = { ...setOp, label: 'update' };

const isArray = (value: unknown) => typeof value === 'object' && (Array.isArray(value) || ArrayBuffer.isView(value));
const hasArray = (items: unknown[]) => items.length <= MAX_ITEMS && items.some(isArray);
const asList = (items: unknown) => (Array.isArray(items) ? (items as unknown[]) : [items]);

function itemAsTensor(label: string, item: unknown): unknown {
  if (!isArray(item)) return item;
  const stored = dtypeOfArray(item);
  // Every typed array holds integers here, a Uint8Array too.
  if (stored === undefined || stored.includes('float') || stored === 'uint64') return indicesFromNested(label, item);
  return convertOwned(
    label,
    copyIn(label, bytesOf(label, item), stored),
    stored === 'uint32' || stored === 'int64' ? 'int64' : 'int32',
  );
}

const withTensors = (label: string, items: unknown[]) =>
  hasArray(items) ? items.map((item) => itemAsTensor(label, item)) : items;

function valueAsTensor(label: string, target: Tensor, value: unknown): unknown {
  if (!isArray(value)) return value;
  const { dtype } = checkTensor(label, target);
  const stored = dtypeOfArray(value);
  return stored === undefined
    ? fromNested(label, value, dtype)
    : convertOwned(label, copyIn(label, bytesOf(label, value), stored), dtype);
}

export function get(tensor: Tensor, items: unknown[]): Tensor {
  if (!hasArray(items)) return call(getOp, [tensor, items]) as Tensor;
  return scope(() => call(getOp, [tensor, withTensors('get', items)]) as Tensor);
}

export function set(tensor: Tensor, subscript: unknown, value: unknown): Tensor {
  const items = asList(subscript);
  if (!isArray(value) && !hasArray(items)) call(setOp, [tensor, items, value], Form.InPlace, tensor);
  else
    scope(() =>
      call(setOp, [tensor, withTensors('set', items), valueAsTensor('set', tensor, value)], Form.InPlace, tensor),
    );
  return tensor;
}

export function update(tensor: Tensor, subscript: unknown, change: (selected: Tensor) => unknown): Tensor {
  checkCallback('update', change);
  scope(() => {
    const items = withTensors('update', asList(subscript));
    const value = refuseIfPromise('update', change(call(updateReadOp, [tensor, items]) as Tensor));
    call(updateWriteOp, [tensor, items, valueAsTensor('update', tensor, value)], Form.InPlace, tensor);
  });
  return tensor;
}
