// `stridewise/numpy`, and the calculus that PyTorch took from NumPy
import type { DType } from '../tensor/dtypes';
import type { Tensor } from '../tensor/tensor';
import type { Dims, Scalar } from '../tensor/types';

/** Whether a byte's first bit is its highest or its lowest. */
export type BitOrder = 'big' | 'little';

export namespace numpy {
  /**
   * `num` (50) evenly spaced numbers, with NumPy's rounding. They end at `stop` unless `endpoint` is false. Numbers give
   * float64, and tensors broadcast behind the first dim. An integer `dtype` rounds down.
   * @forms function
   */
  export declare function linspace(
    start: number | Tensor,
    stop: number | Tensor,
    num?: number,
    endpoint?: boolean,
    keywords?: { dtype?: DType | null },
  ): Tensor;

  /**
   * The middle value over `axis`, or of all elements. Of an even count it is the mean of the middle two. Integers give
   * float64.
   * @forms function
   */
  export declare function median(a: Tensor, axis?: Dims | null, keywords?: { keepdims?: boolean }): Tensor;

  /**
   * The percentiles `q`, from 0 to 100, over `axis` or of all elements. The dims of `q` come first. Integers give
   * float64, unless `method` picks an element.
   * @forms function
   */
  export declare function percentile(
    a: Tensor,
    q: number | readonly number[] | Tensor,
    axis?: Dims | null,
    keywords?: { method?: 'linear' | 'lower' | 'higher' | 'midpoint' | 'nearest'; keepdims?: boolean },
  ): Tensor;

  /**
   * The variance over `axis`, or of all elements. Squares are divided by their number minus `ddof`, which is 0 by
   * default. Integers give float64, and `dtype` must be a floating-point one.
   * @forms function
   */
  export declare function var$(
    a: Tensor,
    axis?: Dims | null,
    dtype?: DType | null,
    keywords?: { ddof?: number; keepdims?: boolean },
  ): Tensor;

  /**
   * The square root of `numpy.var`.
   * @forms function
   */
  export declare function std(
    a: Tensor,
    axis?: Dims | null,
    dtype?: DType | null,
    keywords?: { ddof?: number; keepdims?: boolean },
  ): Tensor;

  /**
   * Repeats each slice along `axis`, as `repeatInterleave` does. Without `axis`, `a` is flattened.
   * @forms function
   * @complex
   */
  export declare function repeat(a: Tensor, repeats: number | readonly number[] | Tensor, axis?: number | null): Tensor;

  /**
   * Pads by one amount, by one `[before, after]` for all dims, or by such a pair for each dim from the first on.
   * `constantValues` (0) is given likewise. The padding may be longer than the dim.
   * @forms function
   * @complex
   */
  export declare function pad(
    array: Tensor,
    padWidth: number | readonly number[] | readonly (readonly number[])[],
    mode?: 'constant' | 'edge' | 'reflect' | 'symmetric' | 'wrap',
    keywords?: { constantValues?: Scalar | readonly Scalar[] | readonly (readonly Scalar[])[] },
  ): Tensor;

  /**
   * Views of this many equal pieces along `axis` (0), or of the pieces between these places.
   * @forms function
   * @complex
   */
  export declare function split(
    ary: Tensor,
    indicesOrSections: number | readonly number[] | Tensor,
    axis?: number,
  ): Tensor[];

  /**
   * Copies that spread each vector over the grid of them all. The default `indexing`, `'xy'`, swaps the grid's first two
   * dims. `sparse` leaves the other dims at size 1, and `copy: false` gives views.
   * @forms function
   * @spread
   * @complex
   */
  export declare function meshgrid(
    xi: readonly Tensor[],
    keywords?: { indexing?: 'xy' | 'ij'; sparse?: boolean; copy?: boolean },
  ): Tensor[];

  /**
   * The values at `x` of the straight lines through the points `xp` and `fp`, as float64. `xp` must rise. Beyond it the
   * values are `left` and `right`, by default those of the ends, or else they repeat with `period`.
   * @forms function
   */
  export declare function interp(
    x: number | readonly number[] | Tensor,
    xp: readonly number[] | Tensor,
    fp: readonly number[] | Tensor,
    left?: number | null,
    right?: number | null,
    period?: number | null,
  ): Tensor;

  /**
   * The int64 count of each bin, and the edges. `bins` (10) is the edges, or the number of even bins over `range`, by
   * default that of `a`. Only the last bin includes its right edge.
   * @forms function
   */
  export declare function histogram(
    a: Tensor,
    bins?: number | readonly number[] | Tensor,
    range?: readonly number[] | null,
    density?: boolean | null,
    weights?: Tensor | null,
  ): [Tensor, Tensor];

  /**
   * Packs each 8 bools or integers along `axis` into a byte, with a 1 for each that is nonzero. By default the first is
   * the highest bit. Without `axis`, `a` is flattened.
   * @forms function
   */
  export declare function packbits(a: Tensor, axis?: number | null, bitorder?: BitOrder): Tensor;

  /**
   * The bits of a uint8 tensor along `axis`, as 0 and 1. `count` says how many to keep, or if negative how many to drop.
   * @forms function
   */
  export declare function unpackbits(
    a: Tensor,
    axis?: number | null,
    count?: number | null,
    bitorder?: BitOrder,
  ): Tensor;

  /**
   * How many bits are set in the absolute value of each integer, as uint8.
   * @forms function
   */
  export declare function bitwiseCount(x: Tensor): Tensor;

  /**
   * SciPy's `linear_sum_assignment`: the rising rows, and their columns, of the cheapest way to pair them. It breaks ties
   * as SciPy does, in at most cubic time. A cost of Infinity forbids a pair. NaN is refused, and so is a matrix whose
   * shorter side cannot all be paired.
   * @forms function
   */
  export declare function linearSumAssignment(costMatrix: Tensor, maximize?: boolean): [Tensor, Tensor];
}
