// Creating tensors
import type { DType } from '../tensor/dtypes';
import type { Tensor } from '../tensor/tensor';
import type { MemoryFormat, Operand, Scalar, Shape } from '../tensor/types';

/**
 * A tensor whose values are arbitrary until written. It is float32 by default.
 * @forms function out
 * @spread
 * @complex
 */
export declare function empty(size: Shape, keywords?: { dtype?: DType; memoryFormat?: MemoryFormat }): Tensor;

/**
 * A tensor of zeros, float32 by default.
 * @forms function out
 * @spread
 * @complex
 */
export declare function zeros(size: Shape, keywords?: { dtype?: DType }): Tensor;

/**
 * A tensor of ones, float32 by default.
 * @forms function out
 * @spread
 * @complex
 */
export declare function ones(size: Shape, keywords?: { dtype?: DType }): Tensor;

/**
 * A tensor of one value. By default a number gives float32, a bigint int64 and a boolean bool.
 * @forms function out
 * @complex
 */
export declare function full(size: Shape, fillValue: Scalar, keywords?: { dtype?: DType }): Tensor;

/**
 * The numbers from 0 up to `end`: int64 for an integer, and else float32.
 * @forms function out
 */
export declare function arange(end: Scalar, keywords?: { dtype?: DType }): Tensor;

/**
 * The numbers from `start` up to `end` in steps of `step`: int64 if all three are integers, and else float32.
 * @forms function out
 */
export declare function arange(start: Scalar, end: Scalar, step?: Scalar, keywords?: { dtype?: DType }): Tensor;

/**
 * A tensor with the shape, dtype and dim order of `input`, whose values are arbitrary until written.
 * @forms function out
 * @complex
 * @fusion reads
 */
export declare function emptyLike(input: Tensor, keywords?: { dtype?: DType; memoryFormat?: MemoryFormat }): Tensor;

/**
 * Zeros with the shape, dtype and dim order of `input`.
 * @forms function out
 * @native constant_like<0>
 * @complex
 * @fusion reads
 */
export declare function zerosLike(input: Tensor, keywords?: { dtype?: DType; memoryFormat?: MemoryFormat }): Tensor;

/**
 * Ones with the shape, dtype and dim order of `input`.
 * @forms function out
 * @native constant_like<1>
 * @complex
 * @fusion reads
 */
export declare function onesLike(input: Tensor, keywords?: { dtype?: DType; memoryFormat?: MemoryFormat }): Tensor;

/**
 * One value with the shape, dtype and dim order of `input`.
 * @forms function out
 * @complex
 * @fusion reads
 */
export declare function fullLike(
  input: Tensor,
  fillValue: Scalar,
  keywords?: { dtype?: DType; memoryFormat?: MemoryFormat },
): Tensor;

/**
 * A tensor of this shape with the dtype of `input`, whose values are arbitrary until written.
 * @forms method out
 * @spread
 * @complex
 */
export declare function newEmpty(input: Tensor, size: Shape, keywords?: { dtype?: DType }): Tensor;

/**
 * Zeros of this shape, with the dtype of `input`.
 * @forms method out
 * @spread
 * @native new_constant<0>
 * @complex
 */
export declare function newZeros(input: Tensor, size: Shape, keywords?: { dtype?: DType }): Tensor;

/**
 * Ones of this shape, with the dtype of `input`.
 * @forms method out
 * @spread
 * @native new_constant<1>
 * @complex
 */
export declare function newOnes(input: Tensor, size: Shape, keywords?: { dtype?: DType }): Tensor;

/**
 * One value in this shape, with the dtype of `input`.
 * @forms method out
 * @complex
 */
export declare function newFull(input: Tensor, size: Shape, fillValue: Scalar, keywords?: { dtype?: DType }): Tensor;

/**
 * `steps` evenly spaced numbers from `start` to `end`, both included. They are float32 by default. They round as
 * PyTorch's do; `stridewise/numpy` has NumPy's.
 * @forms function out
 */
export declare function linspace(start: Operand, end: Operand, steps: number, keywords?: { dtype?: DType }): Tensor;

/**
 * `base`, 10 by default, to the powers `linspace(start, end, steps)`. They are float32 by default.
 * @forms function out
 */
export declare function logspace(
  start: Operand,
  end: Operand,
  steps: number,
  base?: number,
  keywords?: { dtype?: DType },
): Tensor;

/**
 * A matrix of `n` rows and `m` columns (`n` by default) with ones on its diagonal. It is float32 by default.
 * @forms function out
 * @complex
 */
export declare function eye(n: number, m?: number, keywords?: { dtype?: DType }): Tensor;

/**
 * A raised cosine that starts at 0, in float32 by default. Like every window, it is periodic, as `stft` needs, unless
 * `periodic` is false, which makes it symmetric.
 * @forms function out
 */
export declare function hannWindow(windowLength: number, periodic?: boolean, keywords?: { dtype?: DType }): Tensor;

/**
 * The window `alpha - beta * cos(angle)` over one turn. By default `alpha` is 0.54 and `beta` 0.46.
 * @forms function out
 */
export declare function hammingWindow(
  windowLength: number,
  periodic?: boolean,
  alpha?: number,
  beta?: number,
  keywords?: { dtype?: DType },
): Tensor;

/**
 * The window `0.42 - 0.5 * cos(angle) + 0.08 * cos(2 * angle)` over one turn.
 * @forms function out
 */
export declare function blackmanWindow(windowLength: number, periodic?: boolean, keywords?: { dtype?: DType }): Tensor;

/**
 * A triangular window.
 * @forms function out
 */
export declare function bartlettWindow(windowLength: number, periodic?: boolean, keywords?: { dtype?: DType }): Tensor;

/**
 * The Kaiser window, which is narrower for a larger `beta`. That is 12 by default.
 * @forms function out
 */
export declare function kaiserWindow(
  windowLength: number,
  periodic?: boolean,
  beta?: number,
  keywords?: { dtype?: DType },
): Tensor;

/**
 * The rows and the columns of the elements that `tril` keeps of a `[row, col]` matrix, as a `[2, n]` tensor.
 * @forms function out
 */
export declare function trilIndices(row: number, col: number, offset?: number, keywords?: { dtype?: DType }): Tensor;

/**
 * The rows and the columns of the elements that `triu` keeps of a `[row, col]` matrix, as a `[2, n]` tensor.
 * @forms function out
 */
export declare function triuIndices(row: number, col: number, offset?: number, keywords?: { dtype?: DType }): Tensor;

/**
 * The coordinates in `shape` of row-major positions, as one int64 tensor for each dim.
 * @forms function
 */
export declare function unravelIndex(indices: Tensor, shape: Shape | number): Tensor[];

/**
 * Converts the numbers of a nested array, and refuses any that do not fit.
 * @forms internal
 * @complex
 */
export declare function fromNumbers(numbers: Tensor, dtype: DType): Tensor;
