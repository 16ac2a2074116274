import { type DType, DTYPES, type TypedArray } from './dtypes';
import { describe, refuse } from './errors';
import type { TensorOps } from './generated/ops';
import { acquire, current, DISPOSED, relinquish, type Scope } from './scope';
import { Storage } from './storage';
import type { NestedArray, Operand, SubscriptItem } from './types';

/** The methods that js/methods.ts adds, so that this file need not import what calls the C++. */
export interface TensorAccess extends Iterable<Tensor> {
  /**
   * Python's `x[items]`. An item is an integer, a slice (`'1:-1:2'` or `slice(1, -1, 2)`), `'...'`, `null` for a new
   * axis, a boolean, a tensor, or an array of integers or booleans. Without the last three, the result is a view.
   */
  get(...items: SubscriptItem[]): Tensor;
  /** Python's `x[items] = value`. Returns this tensor. */
  set(items: readonly SubscriptItem[], value: Operand | NestedArray | TypedArray): this;
  /** `x[items] = change(x[items])`, as in `x.update(items, v => v.add(1))`. `change` runs in a `scope`. */
  update(items: readonly SubscriptItem[], change: (selected: Tensor) => Operand | NestedArray): this;
  /** The dims from outermost to innermost in memory. */
  dimOrder(): number[];
  /** A row-major copy of the values. The half types widen to `Float32Array`, and bool gives `Uint8Array`. */
  toTypedArray(): TypedArray;
  /** Fills `target`, which must have one entry for each element, converting to its type. */
  toTypedArray<Target extends TypedArray>(target: Target): Target;
  /** A row-major copy of the elements' bytes, little-endian. */
  toBytes(): Uint8Array<ArrayBuffer>;
  /** The values as nested arrays. Refuses a 64-bit integer that a number cannot hold exactly. */
  tolist(): NestedList;
  /** The value of a tensor with one element; a boolean for bool. Refuses one that a number cannot hold exactly. */
  item<Value extends number | boolean = number>(): Value;
  /**
   * Lends the memory of a contiguous tensor to `use`, to read or write, without a copy. The view is valid only until
   * `use` returns. The half types appear as the bits in a `Uint16Array`.
   */
  withData<Result, View extends TypedArray = TypedArray>(use: (view: View) => Result): Result;
  /** The values, in brief if there are many. */
  toString(): string;
}

export type NestedList = number | boolean | NestedList[];

// eslint-disable-next-line @typescript-eslint/no-unsafe-declaration-merging -- the methods are added when the module loads
export interface Tensor extends TensorOps, TensorAccess {}

/** An n-dimensional view of a storage. Make one with `tensor`, `zeros` and the like. */
// eslint-disable-next-line @typescript-eslint/no-unsafe-declaration-merging
export class Tensor {
  /** @internal */
  readonly storage: Storage;
  /** @internal The position of the dtype in DTYPES. */
  readonly code: number;
  /** @internal The offset, the sizes and the strides, as they cross to the C++. */
  layout: number[];
  /** @internal */
  scope: Scope;
  /** @internal */
  cachedShape: readonly number[] | undefined;

  /** @internal */
  constructor(storage: Storage, code: number, layout: number[]) {
    if (!(storage instanceof Storage))
      refuse('argument', 'Tensor', 'make a tensor with tensor(), zeros() and the like');
    this.storage = storage;
    this.code = code;
    this.layout = layout;
    this.scope = current;
    this.cachedShape = undefined;
    acquire(storage, current);
  }

  /** The size of each dim. */
  get shape(): readonly number[] {
    return (this.cachedShape ??= Object.freeze(this.layout.slice(1, 1 + this.ndim)));
  }

  get dtype(): DType {
    return DTYPES[this.code];
  }

  /** The number of dims. */
  get ndim(): number {
    return this.layout.length >> 1;
  }

  /** The number of dims. */
  dim(): number {
    return this.ndim;
  }

  /** The size of each dim. */
  size(): readonly number[];
  /** The size of one dim. A negative dim counts from the end. */
  size(dim: number): number;
  size(dim?: number) {
    return dim === undefined ? this.shape : this.layout[1 + wrapDim('size', this, dim)];
  }

  /** The distance between neighbours along each dim, in elements. */
  stride(): number[];
  /** The distance between neighbours along one dim, in elements. */
  stride(dim: number): number;
  stride(dim?: number) {
    const first = 1 + this.ndim;
    return dim === undefined ? this.layout.slice(first) : this.layout[first + wrapDim('stride', this, dim)];
  }

  /** The number of elements. */
  numel(): number {
    let count = 1;
    for (let d = this.ndim; d > 0; d--) count *= this.layout[d];
    return count;
  }

  /** Where the first element lies in the storage, in elements. */
  storageOffset(): number {
    return this.layout[0];
  }

  /** Gives up this tensor's share of its memory now. Never required. Views of it stay usable; it does not. */
  dispose(): void {
    if (this.scope.isOpen) relinquish(this.storage, this.scope);
    this.scope = DISPOSED;
  }

  /** Lets `using` dispose the tensor. */
  declare [Symbol.dispose]: () => void;
}

// Compilers that lower `using` look under this name where the runtime has no Symbol.dispose.
const disposeKey: typeof Symbol.dispose = Symbol.dispose ?? Symbol.for('Symbol.dispose');
Tensor.prototype[disposeKey] = Tensor.prototype.dispose;
Object.defineProperty(Tensor.prototype, Symbol.toStringTag, { value: 'Tensor' });

/** @internal */
export function withLayout(tensor: Tensor, layout: number[]): Tensor {
  tensor.layout = layout;
  tensor.cachedShape = undefined;
  return tensor;
}

function wrapDim(op: string, tensor: Tensor, dim: number): number {
  const { ndim } = tensor;
  if (!Number.isInteger(dim)) refuse('argument', op, `dim must be an integer, not ${describe(dim)}`);
  if (dim < -ndim || dim >= ndim)
    refuse('index', op, `dim ${dim} is out of range for shape [${tensor.shape.join(', ')}]`);
  return dim < 0 ? dim + ndim : dim;
}

/** Refuses anything but a tensor that is not disposed. */
export function checkTensor(op: string, value: unknown): Tensor {
  if (!(value instanceof Tensor)) refuse('argument', op, `expected a tensor, not ${describe(value)}`);
  if (!value.scope?.isOpen) refuse('disposed', op, 'the tensor is disposed');
  return value;
}

/** Whether two tensors are views of the same storage, even of different parts of it. */
export function sharesStorage(a: Tensor, b: Tensor): boolean {
  return checkTensor('sharesStorage', a).storage === checkTensor('sharesStorage', b).storage;
}
