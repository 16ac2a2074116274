// Adds the methods of TensorAccess to Tensor.
import { call, defineOp } from './call';
import { withData } from './data';
import { item, toBytes, tolist, toTypedArray } from './data-out';
import { refuse } from './errors';
import { scope } from './lifetime';
import { format } from './print';
import { get, set, update } from './subscripts';
import { checkTensor, Tensor, type TensorAccess } from './tensor';

const dimOrderOp = defineOp('dimOrder', ['input']);

const methods: Record<keyof TensorAccess, unknown> & ThisType<Tensor> = {
  get(...items: unknown[]) {
    return get(this, items);
  },
  set(items: unknown, value: unknown, extra?: unknown) {
    if (extra !== undefined)
      refuse('argument', 'set', 'too many arguments: give the items as one array, as in set([0, 1], value)');
    return set(this, items, value);
  },
  update(items: unknown, change: (selected: Tensor) => unknown) {
    return update(this, items, change);
  },
  dimOrder() {
    return scope(() => tolist(call(dimOrderOp, [this]) as Tensor));
  },
  toTypedArray(target?: unknown) {
    return toTypedArray(this, target);
  },
  toBytes() {
    return toBytes(this);
  },
  tolist() {
    return tolist(this);
  },
  item() {
    return item(this);
  },
  withData(use: () => unknown) {
    return withData(this, use);
  },
  toString() {
    return format(this);
  },
  *[Symbol.iterator]() {
    if (checkTensor('iterate', this).ndim === 0) refuse('shape', 'iterate', 'a 0-d tensor has no rows');
    for (let row = 0; row < this.size(0); row++) yield get(this, [row]);
  },
};

Object.assign(Tensor.prototype, methods, { [Symbol.for('nodejs.util.inspect.custom')]: methods.toString });
