// Adds the methods of TensorAccess to Tensor.
import { checkNoKeywords } from '../runtime/checks';
import * as schemas from '../generated/schemas';
import { call, defineOp } from '../runtime/call';
import { withData } from '../data/access';
import { newTensorLike } from '../data/data-in';
import { item, toBytes, tolist, toTypedArray } from '../data/data-out';
import { trySelect, tryWrite } from '../data/element';
import { refuse } from '../runtime/errors';
import { IS_NODE } from '../runtime/platform';
import { scope } from '../memory/lifetime';
import { prepareForConsoles } from './console';
import { format } from './print';
import { get, set, update } from './subscripts';
import { checkTensor, defineMethod, Tensor } from './tensor';
import type { TensorAccess } from './tensor-access';

const dimOrderOp = defineOp(schemas.dimOrder);

const methods: Record<Exclude<keyof TensorAccess, typeof Symbol.iterator>, unknown> & ThisType<Tensor> = {
  get(...items: unknown[]) {
    return trySelect(this, items) ?? get(this, items);
  },
  set(items: unknown, value: unknown, extra?: unknown) {
    if (extra !== undefined)
      refuse('argument', 'set', 'too many arguments: give the items as one array, as in set([0, 1], value)');
    return tryWrite(this, items, value) ? this : set(this, items, value);
  },
  update(items: unknown, change: (selected: Tensor) => unknown) {
    checkNoKeywords('update', arguments, 2);
    return update(this, items, change);
  },
  newTensor(data: unknown, keywords?: object) {
    return newTensorLike(this, data, keywords);
  },
  dimOrder() {
    checkNoKeywords('dimOrder', arguments, 0);
    return scope(() => tolist(call(dimOrderOp, [this]) as Tensor));
  },
  toTypedArray(target?: unknown) {
    checkNoKeywords('toTypedArray', arguments, 1);
    return toTypedArray(this, target);
  },
  toBytes() {
    checkNoKeywords('toBytes', arguments, 0);
    return toBytes(this);
  },
  tolist() {
    checkNoKeywords('tolist', arguments, 0);
    return tolist(this);
  },
  toJSON() {
    checkNoKeywords('toJSON', arguments, 0);
    return tolist(this);
  },
  item() {
    checkNoKeywords('item', arguments, 0);
    return item(this);
  },
  withData(use: () => unknown) {
    checkNoKeywords('withData', arguments, 1);
    return withData(this, use);
  },
  toString() {
    checkNoKeywords('toString', arguments, 0);
    return format(this);
  },
  [Symbol.toPrimitive](hint: string) {
    if (hint === 'string') return format(this);
    if (checkTensor('operator', this).numel() === 1) return item(this);
    refuse(
      'shape',
      'operator',
      `only a tensor with one element acts as a number, as item() does, but the shape is [${this.shape.join(', ')}]; ` +
        'use a method, such as add, sub, mul, div, neg, gt, lt or eq, or String(x) for text',
    );
  },
};

for (const key of Reflect.ownKeys(methods)) defineMethod(key, methods[key as keyof typeof methods]);
defineMethod(Symbol.for('nodejs.util.inspect.custom'), function (this: Tensor) {
  return format(this);
});

if (!IS_NODE) prepareForConsoles();

function* rows(this: Tensor) {
  checkTensor('iterate', this);
  for (let row = 0; row < this.size(0); row++) yield this.get(row);
}

// A 0-d tensor has no iterator, rather than one that refuses: Vitest compares whatever has one by iterating it.
Object.defineProperty(Tensor.prototype, Symbol.iterator, {
  get(this: Tensor) {
    return this.scope.isOpen && this.ndim === 0 ? undefined : rows;
  },
});
