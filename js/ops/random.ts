// Random tensors
import type { Generator } from '../random/generator';
import type { DType } from '../tensor/dtypes';
import type { Tensor } from '../tensor/tensor';
import type { MemoryFormat, Shape } from '../tensor/types';

/**
 * Uniform numbers from 0 up to 1, float32 by default.
 * @forms function out
 * @spread
 */
export declare function rand(size: Shape, keywords?: { dtype?: DType; generator?: Generator }): Tensor;

/**
 * Standard normal numbers, float32 by default.
 * @forms function out
 * @spread
 */
export declare function randn(size: Shape, keywords?: { dtype?: DType; generator?: Generator }): Tensor;

/**
 * Uniform integers from 0 up to `high`, int64 by default.
 * @forms function out
 */
export declare function randint(
  high: number | bigint,
  size: Shape,
  keywords?: { dtype?: DType; generator?: Generator },
): Tensor;

/**
 * Uniform integers from `low` up to `high`, int64 by default.
 * @forms function out
 */
export declare function randint(
  low: number | bigint,
  high: number | bigint,
  size: Shape,
  keywords?: { dtype?: DType; generator?: Generator },
): Tensor;

/**
 * The integers from 0 up to `n` in random order, int64 by default.
 * @forms function out
 */
export declare function randperm(n: number, keywords?: { dtype?: DType; generator?: Generator }): Tensor;

/**
 * Uniform numbers from 0 up to 1, with the shape, dtype and dim order of `input`.
 * @forms function out
 */
export declare function randLike(
  input: Tensor,
  keywords?: { dtype?: DType; memoryFormat?: MemoryFormat; generator?: Generator },
): Tensor;

/**
 * Standard normal numbers, with the shape, dtype and dim order of `input`.
 * @forms function out
 */
export declare function randnLike(
  input: Tensor,
  keywords?: { dtype?: DType; memoryFormat?: MemoryFormat; generator?: Generator },
): Tensor;

/**
 * Uniform integers from 0 up to `high`, with the shape, dtype and dim order of `input`.
 * @forms function out
 */
export declare function randintLike(
  input: Tensor,
  high: number | bigint,
  keywords?: { dtype?: DType; memoryFormat?: MemoryFormat; generator?: Generator },
): Tensor;

/**
 * Uniform integers from `low` up to `high`, with the shape, dtype and dim order of `input`.
 * @forms function out
 */
export declare function randintLike(
  input: Tensor,
  low: number | bigint,
  high: number | bigint,
  keywords?: { dtype?: DType; memoryFormat?: MemoryFormat; generator?: Generator },
): Tensor;

/**
 * A normal number for each element of `mean` and `std`, which broadcast. At least one is a tensor. `std` is 1 by
 * default.
 * @forms function out
 */
export declare function normal(
  mean: Tensor | number,
  std?: Tensor | number,
  keywords?: { generator?: Generator },
): Tensor;

/**
 * Normal numbers with one mean and one standard deviation, float32 by default.
 * @forms function out
 */
export declare function normal(
  mean: number,
  std: number,
  size: Shape,
  keywords?: { dtype?: DType; generator?: Generator },
): Tensor;

/**
 * 1 with the probability in each element of `input`, or with probability `p` if that is given, and else 0.
 * @forms function method out
 */
export declare function bernoulli(input: Tensor, p?: number, keywords?: { generator?: Generator }): Tensor;

/**
 * 1 with probability `p`, which broadcasts and is 0.5 by default, and else 0.
 * @forms inplace
 */
export declare function bernoulli(input: Tensor, p?: Tensor | number, keywords?: { generator?: Generator }): Tensor;

/**
 * Draws int64 indices from a vector, or each row of a matrix, of weights that need not sum to 1. Without `replacement`
 * no index is drawn twice, and those of weight 0 come last. With `replacement`, weights whose sum overflows are
 * refused, unlike in PyTorch.
 * @forms function method out
 */
export declare function multinomial(
  input: Tensor,
  numSamples: number,
  replacement?: boolean,
  keywords?: { generator?: Generator },
): Tensor;

/**
 * Uniform numbers from `from` up to `to`, which are 0 and 1 by default.
 * @forms inplace
 * @native uniform_in_place
 */
export declare function uniform(
  input: Tensor,
  from?: number,
  to?: number,
  keywords?: { generator?: Generator },
): Tensor;

/**
 * Normal numbers with this mean and standard deviation, which are 0 and 1 by default.
 * @forms inplace
 * @native normal_in_place
 */
export declare function normal(
  input: Tensor,
  mean?: number,
  std?: number,
  keywords?: { generator?: Generator },
): Tensor;

/**
 * Exponential numbers with the rate `lambd`, which is 1 by default.
 * @forms inplace
 * @native exponential_in_place
 */
export declare function exponential(input: Tensor, lambd?: number, keywords?: { generator?: Generator }): Tensor;

/**
 * Starts the stream of a seed.
 * @forms internal
 */
export declare function manualSeed(seed: number | bigint, generator: Generator): boolean;

/**
 * Starts the stream of a seed that differs from run to run.
 * @forms internal
 */
export declare function seed(generator: Generator): boolean;

/**
 * The bytes of PyTorch's `get_state`.
 * @forms internal
 */
export declare function getRngState(generator: Generator): Tensor;

/**
 * Resumes from such bytes.
 * @forms internal
 */
export declare function setRngState(state: Tensor, generator: Generator): boolean;
