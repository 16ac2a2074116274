// Creating tensors
import type { DType } from '../dtypes';
import type { Tensor } from '../tensor';
import type { MemoryFormat, Scalar, Shape } from '../types';

/**
 * A tensor whose values are arbitrary until written. It is float32 by default.
 * @forms function out
 * @spread
 */
export declare function empty(size: Shape, keywords?: { dtype?: DType; memoryFormat?: MemoryFormat }): Tensor;

/**
 * A tensor of zeros, float32 by default.
 * @forms function out
 * @spread
 */
export declare function zeros(size: Shape, keywords?: { dtype?: DType }): Tensor;

/**
 * A tensor of ones, float32 by default.
 * @forms function out
 * @spread
 */
export declare function ones(size: Shape, keywords?: { dtype?: DType }): Tensor;

/**
 * A tensor of one value. By default a number gives float32, a bigint int64 and a boolean bool.
 * @forms function out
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
