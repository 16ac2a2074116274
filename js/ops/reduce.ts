// Reductions, scans and normalisation
import type { DType } from '../tensor/dtypes';
import type { Tensor } from '../tensor/tensor';
import type { Dims, NamedTuple, ValuesAndIndices } from '../tensor/types';

/**
 * The sum over `dim`, or of all elements. Integers and booleans give int64. Floats are summed as a tree, so they do not
 * drift. Unlike in PyTorch, `out` does not select the dtype: pass `dtype`.
 * @forms function method out
 * @complex complex_sum
 * @fusion reads
 */
export declare function sum(
  input: Tensor,
  dim?: Dims | null,
  keepdim?: boolean,
  keywords?: { dtype?: DType | null },
): Tensor;

/**
 * The product over `dim`, or of all elements. Integers and booleans give int64. Unlike in PyTorch, `out` does not
 * select the dtype: pass `dtype`. In half dtypes it is slightly more accurate than PyTorch's.
 * @forms function method out
 * @fusion reads
 */
export declare function prod(
  input: Tensor,
  dim?: number,
  keepdim?: boolean,
  keywords?: { dtype?: DType | null },
): Tensor;

/**
 * The mean over `dim`, or of all elements. Integers need a floating-point `dtype`.
 * @forms function method out
 * @complex complex_mean
 * @fusion reads
 */
export declare function mean(
  input: Tensor,
  dim?: Dims | null,
  keepdim?: boolean,
  keywords?: { dtype?: DType | null },
): Tensor;

/**
 * As `sum`, with each NaN counted as 0.
 * @forms function method out
 */
export declare function nansum(
  input: Tensor,
  dim?: Dims | null,
  keepdim?: boolean,
  keywords?: { dtype?: DType | null },
): Tensor;

/**
 * The mean of the elements that are not NaN.
 * @forms function method out
 */
export declare function nanmean(
  input: Tensor,
  dim?: Dims | null,
  keepdim?: boolean,
  keywords?: { dtype?: DType | null },
): Tensor;

/**
 * The variance of all elements: of a sample, or with `unbiased` false of a whole population. For half dtypes and large
 * means it is slightly more accurate than PyTorch's.
 * @forms function method out
 */
export declare function var$(input: Tensor, unbiased: boolean): Tensor;

/**
 * The variance over `dim`, or of all elements. Squares are divided by their number minus `correction`, which is 1
 * unless `unbiased` is false. For half dtypes and large means it is slightly more accurate than PyTorch's.
 * @forms function method out
 */
export declare function var$(
  input: Tensor,
  dim?: Dims | null,
  unbiased?: boolean,
  keepdim?: boolean,
  keywords?: { correction?: number | null },
): Tensor;

/**
 * The standard deviation of all elements: of a sample, or with `unbiased` false of a whole population.
 * @forms function method out
 * @native std_dev
 */
export declare function std(input: Tensor, unbiased: boolean): Tensor;

/**
 * The standard deviation over `dim`, or of all elements. Squares are divided by their number minus `correction`,
 * which is 1 unless `unbiased` is false.
 * @forms function method out
 * @native std_dev
 */
export declare function std(
  input: Tensor,
  dim?: Dims | null,
  unbiased?: boolean,
  keepdim?: boolean,
  keywords?: { correction?: number | null },
): Tensor;

/**
 * `var` and `mean` of all elements. With an infinity, PyTorch's mean is mostly NaN instead.
 * @forms function out
 */
export declare function varMean(input: Tensor, unbiased: boolean): [Tensor, Tensor];

/**
 * `var` and `mean` over `dim`, or of all elements. With an infinity, PyTorch's mean is mostly NaN instead.
 * @forms function out
 */
export declare function varMean(
  input: Tensor,
  dim?: Dims | null,
  unbiased?: boolean,
  keepdim?: boolean,
  keywords?: { correction?: number | null },
): [Tensor, Tensor];

/**
 * `std` and `mean` of all elements. With an infinity, PyTorch's mean is mostly NaN instead.
 * @forms function out
 */
export declare function stdMean(input: Tensor, unbiased: boolean): [Tensor, Tensor];

/**
 * `std` and `mean` over `dim`, or of all elements. With an infinity, PyTorch's mean is mostly NaN instead.
 * @forms function out
 */
export declare function stdMean(
  input: Tensor,
  dim?: Dims | null,
  unbiased?: boolean,
  keepdim?: boolean,
  keywords?: { correction?: number | null },
): [Tensor, Tensor];

/**
 * The larger of each pair of elements, as `maximum` gives it.
 * @forms function method out
 * @fusion reads
 */
export declare function max(input: Tensor, other: Tensor): Tensor;

/**
 * The largest values along `dim`, and their indices. NaN wins, and a tie goes to the lowest index.
 * @forms function method out
 * @fusion reads
 */
export declare function max(input: Tensor, dim: number, keepdim?: boolean): ValuesAndIndices;

/**
 * The largest of all elements, or NaN if there is one.
 * @forms function method out
 * @fusion reads
 */
export declare function max(input: Tensor): Tensor;

/**
 * The largest values over `dim`, or of all elements, without indices. NaN wins.
 * @forms function method out
 * @fusion reads
 */
export declare function amax(input: Tensor, dim?: Dims | null, keepdim?: boolean): Tensor;

/**
 * The indices of the largest values along `dim`, or in the flattened tensor. NaN wins, and a tie goes to the lowest
 * index.
 * @forms function method out
 * @fusion reads
 */
export declare function argmax(input: Tensor, dim?: number | null, keepdim?: boolean): Tensor;

/**
 * The smaller of each pair of elements, as `minimum` gives it.
 * @forms function method out
 * @fusion reads
 */
export declare function min(input: Tensor, other: Tensor): Tensor;

/**
 * The smallest values along `dim`, and their indices. NaN wins, and a tie goes to the lowest index.
 * @forms function method out
 * @fusion reads
 */
export declare function min(input: Tensor, dim: number, keepdim?: boolean): ValuesAndIndices;

/**
 * The smallest of all elements, or NaN if there is one.
 * @forms function method out
 * @fusion reads
 */
export declare function min(input: Tensor): Tensor;

/**
 * The smallest values over `dim`, or of all elements, without indices. NaN wins.
 * @forms function method out
 * @fusion reads
 */
export declare function amin(input: Tensor, dim?: Dims | null, keepdim?: boolean): Tensor;

/**
 * The indices of the smallest values along `dim`, or in the flattened tensor. NaN wins, and a tie goes to the lowest
 * index.
 * @forms function method out
 * @fusion reads
 */
export declare function argmin(input: Tensor, dim?: number | null, keepdim?: boolean): Tensor;

/**
 * The smallest and the largest values along `dim`, or of all elements. NaN wins.
 * @forms function method out
 */
export declare function aminmax(
  input: Tensor,
  keywords?: { dim?: number | null; keepdim?: boolean },
): NamedTuple<['min', 'max']>;

/**
 * Whether any element is nonzero, as a boolean that `if` can test.
 * @forms function method
 * @fusion reads
 */
export declare function any(input: Tensor, dim?: null): boolean;

/**
 * With `dim`, `keepdim` or `out`: whether any element over `dim` is nonzero, as a bool tensor, or uint8 for uint8.
 * @forms function method out
 * @fusion reads
 */
export declare function any(input: Tensor, dim?: Dims | null, keepdim?: boolean): Tensor;

/**
 * Whether every element is nonzero, as a boolean that `if` can test.
 * @forms function method
 * @fusion reads
 */
export declare function all(input: Tensor, dim?: null): boolean;

/**
 * With `dim`, `keepdim` or `out`: whether every element over `dim` is nonzero, as a bool tensor, or uint8 for uint8.
 * @forms function method out
 * @fusion reads
 */
export declare function all(input: Tensor, dim?: Dims | null, keepdim?: boolean): Tensor;

/**
 * The number of nonzero elements over `dim`, or in the whole tensor.
 * @forms function method out
 * @fusion reads
 */
export declare function countNonzero(input: Tensor, dim?: Dims | null): Tensor;

/**
 * The vector p-norm over `dim`, or of all elements. `p` is 2 by default, and may be 0, negative or infinite. Unlike
 * PyTorch's, it refuses `'nuc'`, which `linalg.norm` takes.
 * @forms function method out
 * @fusion reads
 * @complex complex_norm
 */
export declare function norm(
  input: Tensor,
  p?: number | 'fro' | null,
  dim?: Dims | null,
  keepdim?: boolean,
  dtype?: DType | null,
): Tensor;

/**
 * The logarithm of the sum of exponentials over `dim`, computed without overflow.
 * @forms function method out
 * @alias special.logsumexp
 */
export declare function logsumexp(input: Tensor, dim: Dims, keepdim?: boolean): Tensor;

/**
 * The cosine of the angle between vectors along `dim` (1 by default), after broadcasting. Each norm counts as at least
 * `eps` (1e-8). For half and mixed dtypes it is slightly more accurate than PyTorch's.
 * @forms function out
 */
export declare function cosineSimilarity(x1: Tensor, x2: Tensor, dim?: number, eps?: number): Tensor;

/**
 * Running sums along `dim`. Integers and booleans give int64. Unlike in PyTorch, `out` does not select the dtype: pass
 * `dtype`.
 * @forms function method inplace out
 */
export declare function cumsum(input: Tensor, dim: number, keywords?: { dtype?: DType | null }): Tensor;

/**
 * Running products along `dim`. Integers and booleans give int64. Unlike in PyTorch, `out` does not select the dtype:
 * pass `dtype`.
 * @forms function method inplace out
 */
export declare function cumprod(input: Tensor, dim: number, keywords?: { dtype?: DType | null }): Tensor;

/**
 * The largest values so far along `dim`, and their indices. NaN wins, and a tie goes to the highest index.
 * @forms function method out
 */
export declare function cummax(input: Tensor, dim: number): ValuesAndIndices;

/**
 * The smallest values so far along `dim`, and their indices. NaN wins, and a tie goes to the highest index.
 * @forms function method out
 */
export declare function cummin(input: Tensor, dim: number): ValuesAndIndices;

/**
 * The logarithms of running sums of exponentials along `dim`, computed without overflow.
 * @forms function method out
 */
export declare function logcumsumexp(input: Tensor, dim: number): Tensor;

/**
 * Exponentials, scaled to sum to 1 along `dim`. With `dtype`, the input is cast first. Unlike in `F`, `dim` is
 * required.
 * @forms function method out
 * @alias special.softmax
 */
export declare function softmax(input: Tensor, dim: number, dtype?: DType | null): Tensor;

/**
 * The logarithm of `softmax`, computed without underflow. Unlike in `F`, `dim` is required.
 * @forms function method out
 * @alias special.logSoftmax
 */
export declare function logSoftmax(input: Tensor, dim: number, dtype?: DType | null): Tensor;

/**
 * Divides by the p-norm (2 by default) over `dim` (1), or by `eps` (1e-12) where that is larger. Unlike in PyTorch, a
 * `null` dim means dim 1, and `[]` all dims.
 * @forms function out
 */
export declare function normalize(input: Tensor, p?: number, dim?: Dims, eps?: number): Tensor;

/**
 * Each element minus the one before it along `dim` (the last by default), `n` times over. `prepend` and `append` are
 * joined to the input first. Unlike PyTorch, it checks `dim` even when `n` is 0.
 * @forms function method out
 */
export declare function diff(
  input: Tensor,
  n?: number,
  dim?: number,
  prepend?: Tensor | null,
  append?: Tensor | null,
): Tensor;

/**
 * Gives the last dims, whose sizes are `normalizedShape`, a mean of 0 and a variance of 1, and then applies a `weight` and
 * a `bias` of that shape. `eps` (1e-5) is added to the variance.
 * @forms function out
 */
export declare function layerNorm(
  input: Tensor,
  normalizedShape: readonly number[],
  weight?: Tensor | null,
  bias?: Tensor | null,
  eps?: number,
): Tensor;

/**
 * Divides by the root mean square over the last dims, and multiplies by `weight`. `eps` is by default that of float32, or
 * of float64 for that dtype.
 * @forms function out
 */
export declare function rmsNorm(
  input: Tensor,
  normalizedShape: readonly number[],
  weight?: Tensor | null,
  eps?: number | null,
): Tensor;

/**
 * Normalises each group of channels in each entry of `[N, C, ...]`. `weight` and `bias` have shape `[C]`.
 * @forms function out
 */
export declare function groupNorm(
  input: Tensor,
  numGroups: number,
  weight?: Tensor | null,
  bias?: Tensor | null,
  eps?: number,
): Tensor;

/**
 * Normalises each channel of `[N, C, ...]` by the running statistics. With `training` it uses those of the batch, and
 * moves any running ones towards them in place, by `momentum` (0.1).
 * @forms function out
 * @writes runningMean runningVar
 */
export declare function batchNorm(
  input: Tensor,
  runningMean: Tensor | null,
  runningVar: Tensor | null,
  weight?: Tensor | null,
  bias?: Tensor | null,
  training?: boolean,
  momentum?: number,
  eps?: number,
): Tensor;

/**
 * Normalises each channel in each entry of `[N, C, ...]`, and updates any running statistics in place. If
 * `useInputStats` is false, it uses those instead. Unlike PyTorch's, it takes float32 parameters beside a half input
 * also without a `weight`.
 * @forms function out
 * @writes runningMean runningVar
 */
export declare function instanceNorm(
  input: Tensor,
  runningMean?: Tensor | null,
  runningVar?: Tensor | null,
  weight?: Tensor | null,
  bias?: Tensor | null,
  useInputStats?: boolean,
  momentum?: number,
  eps?: number,
): Tensor;

/**
 * The `softmax` of `-input`.
 * @forms function out
 */
export declare function softmin(input: Tensor, dim: number, keywords?: { dtype?: DType | null }): Tensor;
