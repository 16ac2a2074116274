// The types that op declarations use.
import type { Slice } from './slice';
import type { Tensor } from './tensor';
import type { TypedArray } from './dtypes';

/** A plain number. A safe integer or a bigint acts as Python's `int`, and any other number as its `float`. */
export type Scalar = number | bigint | boolean;

/** A tensor, or a number that stands in for one. */
export type Operand = Tensor | Scalar;

/** Sizes, one for each dim. */
export type Shape = readonly number[];

/** One dim or several. Negative dims count from the end. */
export type Dims = number | readonly number[];

export type MemoryFormat = 'contiguous' | 'channelsLast' | 'preserve';

/** Numbers in arrays of equal lengths, to any depth. */
export type NestedArray = readonly (Scalar | TypedArray | NestedArray)[];

/** What stands between two commas in Python's `x[...]`. */
export type SubscriptItem = Scalar | string | Slice | null | Tensor | TypedArray | NestedArray;

/** PyTorch's named pair: take it apart as `[values, indices]` or as `{ values, indices }`. */
export type ValuesAndIndices = [values: Tensor, indices: Tensor] & { values: Tensor; indices: Tensor };
