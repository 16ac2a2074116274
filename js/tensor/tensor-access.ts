// The types of the methods that methods.ts adds.
import type { DType, TypedArray, TypedArrayOf } from './dtypes';
import type { NestedList, Tensor } from './tensor';
import type { Subscript, SubscriptItem, TensorData } from './types';

/** Subscripts, and the ways to a tensor's values. */
export interface TensorAccess extends Iterable<Tensor> {
  /**
   * Python's `x[items]`. An item is an integer, a slice (`'1:-1:2'` or `slice(1, -1, 2)`), `'...'`, `null` for a new
   * axis, a boolean, a tensor, or an array of integers or booleans. Without the last three, the result is a view.
   */
  get(...items: SubscriptItem[]): Tensor;
  /** Python's `x[items] = value`. Returns this tensor. */
  set(items: Subscript, value: TensorData): this;
  /** `x[items] = change(x[items])`, as in `x.update(items, v => v.add(1))`. `change` runs in a `scope`. */
  update(items: Subscript, change: (selected: Tensor) => TensorData): this;
  /** A new tensor with a copy of `data`, of this tensor's dtype unless another is given. */
  newTensor(data: TensorData, keywords?: { dtype?: DType }): Tensor;
  /** The dims from outermost to innermost in memory. */
  dimOrder(): number[];
  /** A row-major copy of the values. The half types widen to `Float32Array`, and bool gives `Uint8Array`. */
  toTypedArray(): TypedArray;
  /** A row-major copy of the values, converted to `dtype`. */
  toTypedArray<Name extends DType>(dtype: Name): TypedArrayOf<Name>;
  /** Fills `target`, which must have one entry for each element, converting to its type. A `Uint8ClampedArray` clamps and rounds. */
  toTypedArray<Target extends TypedArray>(target: Target): Target;
  /** A row-major copy of the elements' bytes, little-endian. */
  toBytes(): Uint8Array<ArrayBuffer>;
  /** The values as nested arrays. Refuses a 64-bit integer that a number cannot hold exactly. */
  tolist<List extends NestedList = NestedList>(): List;
  /** The values as `tolist` gives them, for `JSON.stringify` and snapshots. */
  toJSON(): NestedList;
  /** The value of a tensor with one element; 0 or 1 for bool. Refuses one that a number cannot hold exactly. */
  item(): number;
  /** With an operator, a tensor with one element acts as its number, and any other is refused. As text, it prints. */
  [Symbol.toPrimitive](hint: string): number | string;
  /**
   * Lends the memory of a contiguous tensor to `use`, to read or write, without a copy. The view is valid only until
   * `use` returns. The half types appear as the bits in a `Uint16Array`.
   */
  withData<Result, View extends TypedArray = TypedArray>(use: (view: View) => Result): Result;
  /** The values, in brief if there are many. */
  toString(): string;
}

declare module './tensor' {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- it merges with the class
  interface Tensor extends TensorAccess {}
}
