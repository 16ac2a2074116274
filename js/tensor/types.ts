// The types that op declarations use.
import type { Slice } from './slice';
import type { Tensor } from './tensor';
import type { TypedArray } from './dtypes';

/** A plain number. A safe integer or a bigint acts as Python's `int`, and any other number as its `float`. */
export type Scalar = number | bigint | boolean;

/** A tensor, or a number that stands in for one. */
export type Operand = Tensor | Scalar;

/** What an op takes for a number: also a bigint, or a tensor with one element. */
export type NumberLike = number | bigint | Tensor;

/** What an op takes for a list of numbers. */
export type NumberList = readonly NumberLike[] | TypedArray;

/** Sizes, one for each dim. */
export type Shape = readonly number[];

/** One dim or several. Negative dims count from the end. */
export type Dims = number | readonly number[];

/** The order of a result's dims in memory: row-major, with the channels innermost, or as in the input. */
export type MemoryFormat = 'contiguous' | 'channelsLast' | 'preserve';

/** Numbers, or tensors with one element, in arrays of equal lengths, to any depth. */
export type NestedArray = readonly (Operand | TypedArray | NestedArray)[];

/** What a tensor's values can be copied from. */
export type TensorData = Operand | TypedArray | NestedArray;

/** What stands between two commas in Python's `x[...]`. */
export type SubscriptItem = Scalar | string | Slice | null | Tensor | TypedArray | NestedArray;

/** All that stands between the brackets: an array of items, or one item that is not an array. */
export type Subscript = readonly SubscriptItem[] | Exclude<SubscriptItem, NestedArray>;

/** PyTorch's named tuple: take it apart by position or by name. */
export type NamedTuple<Names extends string[]> = { [Position in keyof Names]: Tensor } & Record<Names[number], Tensor>;

/** Take it apart as `[values, indices]` or as `{ values, indices }`. */
export type ValuesAndIndices = NamedTuple<['values', 'indices']>;
