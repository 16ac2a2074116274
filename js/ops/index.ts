// Indexing, gathering, scattering and masks
import type { Tensor } from '../tensor/tensor';
import type { Operand, Scalar } from '../tensor/types';

/**
 * Advanced indexing. `null` leaves a dim whole, int64 and int32 tensors index it, and bool and uint8 tensors mask as
 * many dims as they have. Indices broadcast; their shape takes their place if they are adjacent, and else goes first.
 * @forms function method out
 * @complex
 */
export declare function index(input: Tensor, indices: readonly (Tensor | null)[]): Tensor;

/**
 * Writes `values` to the elements that `index` would select. Of repeated indices the last wins, or with `accumulate`
 * all are added.
 * @forms function method inplace out
 * @complex
 */
export declare function indexPut(
  input: Tensor,
  indices: readonly (Tensor | null)[],
  values: Tensor,
  accumulate?: boolean,
): Tensor;

/**
 * The slices along `dim` that a vector of indices names. Negative indices are refused.
 * @forms function method out
 * @complex
 */
export declare function indexSelect(input: Tensor, dim: number, index: Tensor): Tensor;

/**
 * For each entry of `index`, the element at the same coordinates but for `dim`, where the entry gives the coordinate.
 * Negative indices are refused. So is `sparseGrad`, which concerns only gradients.
 * @forms function method out
 * @complex
 */
export declare function gather(input: Tensor, dim: number, index: Tensor): Tensor;

/**
 * The elements at these row-major positions, in the shape of `index`. Negative positions count from the end.
 * @forms function method out
 * @complex
 */
export declare function take(input: Tensor, index: Tensor): Tensor;

/**
 * As `gather`, but `input` and `indices` broadcast outside `dim`, and indices count modulo its size.
 * Without `dim`, both are flattened.
 * @forms function method out
 * @complex
 */
export declare function takeAlongDim(input: Tensor, indices: Tensor, dim?: number | null): Tensor;

/**
 * The rows of the matrix `weight` that the indices in `input` name. `paddingIdx` concerns only gradients, so it is
 * checked and has no effect. With `maxNorm`, those rows of `weight` whose norm (of order `normType`, 2 by default) is
 * larger are first scaled down to it, in place. It is `F.embedding`, whose other keywords for gradients are refused.
 * @forms function out
 * @complex
 * @writes weight
 */
export declare function embedding(
  input: Tensor,
  weight: Tensor,
  paddingIdx?: number | null,
  maxNorm?: number | null,
  normType?: number,
): Tensor;

/**
 * Writes a number to the elements that `gather` would read, or with `reduce` adds it or multiplies by it.
 * @forms function method inplace out
 * @complex
 */
export declare function scatter(
  input: Tensor,
  dim: number,
  index: Tensor,
  value: Scalar,
  keywords?: { reduce?: 'add' | 'multiply' },
): Tensor;

/**
 * Writes `src` to the elements that `gather` would read. Of repeated indices the last wins, unless `reduce` combines
 * them.
 * @forms function method inplace out
 */
export declare function scatter(
  input: Tensor,
  dim: number,
  index: Tensor,
  src: Operand,
  keywords?: { reduce?: 'add' | 'multiply' },
): Tensor;

/**
 * Adds `src` to the elements that `gather` would read, in row-major order.
 * @forms function method inplace out
 * @complex
 */
export declare function scatterAdd(input: Tensor, dim: number, index: Tensor, src: Tensor): Tensor;

/**
 * Reduces `src` into the elements that `gather` would read. Their old values take part unless `includeSelf` is false.
 * @forms function method inplace out
 * @complex
 */
export declare function scatterReduce(
  input: Tensor,
  dim: number,
  index: Tensor,
  src: Tensor,
  reduce: 'sum' | 'prod' | 'mean' | 'amax' | 'amin',
  keywords?: { includeSelf?: boolean },
): Tensor;

/**
 * Adds the slices of `source`, times `alpha`, to the slices along `dim` that a vector of indices names. Unlike in
 * PyTorch, indices are checked even if the tensor is empty.
 * @forms function method inplace out
 * @complex
 */
export declare function indexAdd(
  input: Tensor,
  dim: number,
  index: Tensor,
  source: Tensor,
  keywords?: { alpha?: Scalar },
): Tensor;

/**
 * Reduces the slices of `source` into the slices along `dim` that a vector of indices names. Their old values take part
 * unless `includeSelf` is false.
 * @forms function method inplace out
 * @complex
 */
export declare function indexReduce(
  input: Tensor,
  dim: number,
  index: Tensor,
  source: Tensor,
  reduce: 'prod' | 'mean' | 'amax' | 'amin',
  keywords?: { includeSelf?: boolean },
): Tensor;

/**
 * Writes `source` to the elements that `take` would read. Of repeated positions the last wins, or with `accumulate` all
 * are added.
 * @forms function method inplace out
 * @complex
 */
export declare function put(input: Tensor, index: Tensor, source: Tensor, accumulate?: boolean): Tensor;

/**
 * Writes the slices of `source` to the slices along `dim` that an int64 vector names. Of repeated indices the last
 * wins. Unlike in PyTorch, indices are checked even if the tensor is empty.
 * @forms function method inplace out
 * @complex
 */
export declare function indexCopy(input: Tensor, dim: number, index: Tensor, source: Tensor): Tensor;

/**
 * Fills the slices along `dim` that an int64 vector names. Negative indices count from the end. Unlike PyTorch's, the
 * in-place form refuses an expanded tensor.
 * @forms function method inplace out
 * @complex
 */
export declare function indexFill(input: Tensor, dim: number, index: Tensor, value: Operand): Tensor;

/**
 * For int64 labels, a new last dim that is 1 at the label and else 0. By default it ends at the highest label.
 * @forms function out
 */
export declare function oneHot(input: Tensor, numClasses?: number): Tensor;

/**
 * The coordinates of the nonzero elements, as one int64 vector for each dim.
 * @forms function
 * @complex
 * @fusion defers
 */
export declare function where(condition: Tensor): Tensor[];

/**
 * `input` where `condition` is true, and else `other`. All three broadcast.
 * @forms function method out
 * @fusion defers
 */
export declare function where(condition: Tensor, input: Operand, other: Operand): Tensor;

/**
 * Puts `value` wherever the bool `mask`, which broadcasts, is true. Unlike PyTorch's, the in-place form refuses an
 * expanded tensor.
 * @forms function method inplace out
 * @complex
 * @fusion defers
 */
export declare function maskedFill(input: Tensor, mask: Tensor, value: Operand): Tensor;

/**
 * A vector of the elements where the bool `mask` is true, in row-major order. The two broadcast.
 * @forms function method out
 * @complex
 */
export declare function maskedSelect(input: Tensor, mask: Tensor): Tensor;

/**
 * Puts the elements of `source`, one after the other, wherever the bool `mask`, which broadcasts, is true.
 * @forms function method inplace out
 * @complex
 */
export declare function maskedScatter(input: Tensor, mask: Tensor, source: Tensor): Tensor;

/**
 * The coordinates of the nonzero elements, as one int64 vector for each dim. The result's strides may differ from
 * PyTorch's.
 * @forms function method
 * @complex
 */
export declare function nonzero(input: Tensor, keywords: { asTuple: true }): Tensor[];

/**
 * The coordinates of the nonzero elements, as one int64 row for each, in row-major order. The result's strides may
 * differ from PyTorch's.
 * @forms function method out
 */
export declare function nonzero(input: Tensor, keywords?: { asTuple?: false }): Tensor;

/**
 * The coordinates of the nonzero elements, as one int64 row for each, in row-major order. The result's strides may
 * differ from PyTorch's.
 * @forms function method out
 * @complex
 */
export declare function argwhere(input: Tensor): Tensor;

/**
 * Python's `x[items]`.
 * @forms internal
 * @complex
 * @fusion reads
 */
export declare function getItem(input: Tensor, items: unknown): Tensor;

/**
 * Python's `x[items] = value`.
 * @forms internal
 * @complex
 * @fusion reads
 */
export declare function setItem(input: Tensor, items: unknown, value: Operand): Tensor;
