// Creating tensors from a model or a range
import type { DType } from '../dtypes';
import type { Tensor } from '../tensor';
import type { MemoryFormat, Operand, Scalar, Shape } from '../types';

/**
 * A tensor with the shape, dtype and dim order of `input`, whose values are arbitrary until written.
 * @forms function out
 */
export declare function emptyLike(input: Tensor, keywords?: { dtype?: DType; memoryFormat?: MemoryFormat }): Tensor;

/**
 * Zeros with the shape, dtype and dim order of `input`.
 * @forms function out
 */
export declare function zerosLike(input: Tensor, keywords?: { dtype?: DType; memoryFormat?: MemoryFormat }): Tensor;

/**
 * Ones with the shape, dtype and dim order of `input`.
 * @forms function out
 */
export declare function onesLike(input: Tensor, keywords?: { dtype?: DType; memoryFormat?: MemoryFormat }): Tensor;

/**
 * One value with the shape, dtype and dim order of `input`.
 * @forms function out
 */
export declare function fullLike(
  input: Tensor,
  fillValue: Scalar,
  keywords?: { dtype?: DType; memoryFormat?: MemoryFormat },
): Tensor;

/**
 * Zeros of this shape, with the dtype of `input`.
 * @forms method out
 * @spread
 */
export declare function newZeros(input: Tensor, size: Shape, keywords?: { dtype?: DType }): Tensor;

/**
 * Ones of this shape, with the dtype of `input`.
 * @forms method out
 * @spread
 */
export declare function newOnes(input: Tensor, size: Shape, keywords?: { dtype?: DType }): Tensor;

/**
 * One value in this shape, with the dtype of `input`.
 * @forms method out
 */
export declare function newFull(input: Tensor, size: Shape, fillValue: Scalar, keywords?: { dtype?: DType }): Tensor;

/**
 * `steps` evenly spaced numbers from `start` to `end`, both included. They are float32 by default.
 * @forms function out
 */
export declare function linspace(start: Operand, end: Operand, steps: number, keywords?: { dtype?: DType }): Tensor;
