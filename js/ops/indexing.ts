// Indexing
import type { Tensor } from '../tensor';

/**
 * Advanced indexing. `null` leaves a dim whole, int64 and int32 tensors index it, and bool and uint8 tensors mask as
 * many dims as they have. Indices broadcast; their shape takes their place if they are adjacent, and else goes first.
 * @forms function method out
 */
export declare function index(input: Tensor, indices: readonly (Tensor | null)[]): Tensor;

/**
 * Writes `values` to the elements that `index` would select. Of repeated indices the last wins, or with `accumulate`
 * all are added.
 * @forms function method inplace out
 */
export declare function indexPut(
  input: Tensor,
  indices: readonly (Tensor | null)[],
  values: Tensor,
  accumulate?: boolean,
): Tensor;

/**
 * A copy of one slice, with `dim` removed.
 * @forms function method out
 */
export declare function selectCopy(input: Tensor, dim: number, index: number): Tensor;

/**
 * A copy of `input` with one slice replaced by `src`, which has exactly the slice's shape and any dtype.
 * @forms function method out
 */
export declare function selectScatter(input: Tensor, src: Tensor, dim: number, index: number): Tensor;
