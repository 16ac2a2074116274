// Sorting, searching and counting
import type { Tensor } from '../tensor/tensor';
import type { NamedTuple, Operand, ValuesAndIndices } from '../tensor/types';

/** What `quantile` gives when it falls between two elements. */
export type QuantileInterpolation = 'linear' | 'lower' | 'higher' | 'midpoint' | 'nearest';

/**
 * Sorts along `dim`, the last by default. Ties always go lowest index first, and NaN is largest.
 * @forms function method out
 */
export declare function sort(
  input: Tensor,
  dim?: number,
  descending?: boolean,
  keywords?: { stable?: boolean },
): ValuesAndIndices;

/**
 * The indices that sort along `dim`, the last by default. Ties always go lowest index first, and NaN is largest.
 * @forms function method out
 */
export declare function argsort(
  input: Tensor,
  dim?: number,
  descending?: boolean,
  keywords?: { stable?: boolean },
): Tensor;

/**
 * The `k` largest, or smallest, along `dim`, the last by default. They are always sorted, with ties lowest index
 * first. NaN is largest.
 * @forms function method out
 */
export declare function topk(
  input: Tensor,
  k: number,
  dim?: number,
  largest?: boolean,
  sorted?: boolean,
): ValuesAndIndices;

/**
 * The middle of all elements, the lower of two. It is NaN if any is. Unlike in PyTorch, an empty integer tensor gives
 * 0, and an empty bool one is refused.
 * @forms function method out
 */
export declare function median(input: Tensor): Tensor;

/**
 * The middle element along `dim`, the lower of two, and its index. Where there is a NaN, it is the first NaN.
 * @forms function method out
 */
export declare function median(input: Tensor, dim: number, keepdim?: boolean): ValuesAndIndices;

/**
 * The middle of all elements that are not NaN, the lower of two. Unlike in PyTorch, an empty integer tensor gives 0,
 * and an empty bool one is refused.
 * @forms function method out
 */
export declare function nanmedian(input: Tensor): Tensor;

/**
 * The middle along `dim` of the elements that are not NaN, the lower of two, and its index. A line that is all NaN gets
 * index 0.
 * @forms function method out
 */
export declare function nanmedian(input: Tensor, dim: number, keepdim?: boolean): ValuesAndIndices;

/**
 * The `k`th smallest element along `dim`, the last by default, and its index. `k` counts from 1, and NaN is largest. Of
 * equal elements, the index is that of a stable sort, where PyTorch may give any.
 * @forms function method out
 */
export declare function kthvalue(input: Tensor, k: number, dim?: number, keepdim?: boolean): ValuesAndIndices;

/**
 * The value below which the share `q` of the elements lies, along `dim` or of all. It is NaN if any is. A vector `q`
 * adds a first dim to the result.
 * @forms function method out
 */
export declare function quantile(
  input: Tensor,
  q: Operand,
  dim?: number | null,
  keepdim?: boolean,
  keywords?: { interpolation?: QuantileInterpolation },
): Tensor;

/**
 * As `quantile`, of the elements that are not NaN.
 * @forms function method out
 */
export declare function nanquantile(
  input: Tensor,
  q: Operand,
  dim?: number | null,
  keepdim?: boolean,
  keywords?: { interpolation?: QuantileInterpolation },
): Tensor;

/**
 * The most frequent element along `dim`, the last by default, and its last index. Of several, it is the smallest. Each
 * NaN is distinct. PyTorch may give any of the indices.
 * @forms function method out
 */
export declare function mode(input: Tensor, dim?: number, keepdim?: boolean): ValuesAndIndices;

/**
 * Where each value belongs in the last dim of a rising sequence: before its equals, or with `right` after them. The
 * sequence is a vector, or has one row for each row of `values`. `sorter` holds the indices that sort it.
 * @forms function out
 */
export declare function searchsorted(
  sortedSequence: Tensor,
  values: Operand,
  keywords?: { outInt32?: boolean; right?: boolean; side?: 'left' | 'right'; sorter?: Tensor },
): Tensor;

/**
 * For each element, how many of the rising `boundaries` are below it, or with `right` not above it.
 * @forms function out
 */
export declare function bucketize(
  input: Operand,
  boundaries: Tensor,
  keywords?: { outInt32?: boolean; right?: boolean },
): Tensor;

/**
 * Whether each element equals any of `testElements`, or with `invert` none.
 * @forms function out
 */
export declare function isin(
  elements: Operand,
  testElements: Operand,
  keywords?: { assumeUnique?: boolean; invert?: boolean },
): Tensor;

/**
 * The distinct elements, or slices along `dim`, always sorted. Every NaN is distinct. Along a dim, slices with NaN come
 * last, unlike in PyTorch.
 * @forms function method out
 */
export declare function unique(
  input: Tensor,
  sorted?: boolean,
  returnInverse?: false,
  returnCounts?: false,
  dim?: number,
): Tensor;

/**
 * The distinct elements, or slices along `dim`, always sorted. After them come, if asked for, the place of each of the
 * input's among them, and how often each occurs. Every NaN is distinct. Along a dim, slices with NaN come last, unlike
 * in PyTorch.
 * @forms function method out
 */
export declare function unique(
  input: Tensor,
  sorted?: boolean,
  returnInverse?: boolean,
  returnCounts?: boolean,
  dim?: number,
): Tensor[];

/**
 * The first of each run of equal elements, or of equal slices along `dim`.
 * @forms function method out
 */
export declare function uniqueConsecutive(
  input: Tensor,
  returnInverse?: false,
  returnCounts?: false,
  dim?: number,
): Tensor;

/**
 * The first of each run of equal elements, or of equal slices along `dim`. After them come, if asked for, the run of
 * each of the input's, and the length of each run.
 * @forms function method out
 */
export declare function uniqueConsecutive(
  input: Tensor,
  returnInverse?: boolean,
  returnCounts?: boolean,
  dim?: number,
): Tensor[];

/**
 * How often each integer from 0 to the largest occurs in a vector, or the sum of its `weights`.
 * @forms function method out
 */
export declare function bincount(input: Tensor, weights?: Tensor | null, minlength?: number): Tensor;

/**
 * How many elements fall into each of `bins` (100 by default) equal bins from `min` to `max`, by default the smallest
 * and the largest element. It counts exactly and then rounds, where PyTorch's counts stop growing, at 256 in bfloat16.
 * @forms function method out
 */
export declare function histc(input: Tensor, bins?: number, min?: number, max?: number): Tensor;

/**
 * The values of `sort` along dim 0.
 * @forms function method out
 */
export declare function msort(input: Tensor): Tensor;

/**
 * The count in each of `bins` (100) even bins over `range`, by default that of `input`, and their edges. Only the last
 * bin includes its right edge. Counts are exact until they are rounded to the dtype.
 * @forms function method out
 */
export declare function histogram(
  input: Tensor,
  bins?: number,
  keywords?: { range?: readonly number[] | null; weight?: Tensor | null; density?: boolean },
): NamedTuple<['hist', 'binEdges']>;

/**
 * The same for the bins between these rising edges.
 * @forms function method out
 */
export declare function histogram(
  input: Tensor,
  bins: Tensor,
  keywords?: { weight?: Tensor | null; density?: boolean },
): NamedTuple<['hist', 'binEdges']>;
