// Copying and converting
import type { DType } from '../dtypes';
import type { Tensor } from '../tensor';
import type { MemoryFormat, Operand } from '../types';

/**
 * The values of `src`, broadcast and converted, with the shape, dtype and dim order of `input`.
 * `nonBlocking` must be false: every op is synchronous.
 * @forms function inplace out
 */
export declare function copy(input: Tensor, src: Tensor, nonBlocking?: false): Tensor;

/**
 * A copy, by default in the same dim order.
 * @forms function method out
 */
export declare function clone(input: Tensor, keywords?: { memoryFormat?: MemoryFormat }): Tensor;

/**
 * A view if the tensor is already laid out in row-major order, or in `memoryFormat`, and else a copy that is.
 * @forms method out
 */
export declare function contiguous(input: Tensor, keywords?: { memoryFormat?: MemoryFormat }): Tensor;

/**
 * Whether the elements lie in row-major order, or in `memoryFormat`, without gaps.
 * @forms method
 */
export declare function isContiguous(input: Tensor, keywords?: { memoryFormat?: MemoryFormat }): boolean;

/**
 * Sets every element to a number, or to the value of a 0-d tensor.
 * @forms function inplace out
 */
export declare function fill(input: Tensor, value: Operand): Tensor;

/**
 * Sets every element to 0.
 * @forms inplace
 */
export declare function zero(input: Tensor): Tensor;

/**
 * Converts to a dtype, or to that of another tensor. A view if nothing changes, unless `copy` is set.
 * @forms method out
 */
export declare function to(
  input: Tensor,
  dtype?: DType | Tensor,
  keywords?: { copy?: boolean; memoryFormat?: MemoryFormat },
): Tensor;

/**
 * Converts to bool. A view if it is that already.
 * @forms method out
 */
export declare function bool(input: Tensor, keywords?: { memoryFormat?: MemoryFormat }): Tensor;

/**
 * Converts to uint8. A view if it is that already.
 * @forms method out
 */
export declare function byte(input: Tensor, keywords?: { memoryFormat?: MemoryFormat }): Tensor;

/**
 * Converts to int8. A view if it is that already.
 * @forms method out
 */
export declare function char(input: Tensor, keywords?: { memoryFormat?: MemoryFormat }): Tensor;

/**
 * Converts to int16. A view if it is that already.
 * @forms method out
 */
export declare function short(input: Tensor, keywords?: { memoryFormat?: MemoryFormat }): Tensor;

/**
 * Converts to int32. A view if it is that already.
 * @forms method out
 */
export declare function int(input: Tensor, keywords?: { memoryFormat?: MemoryFormat }): Tensor;

/**
 * Converts to int64. A view if it is that already.
 * @forms method out
 */
export declare function long(input: Tensor, keywords?: { memoryFormat?: MemoryFormat }): Tensor;

/**
 * Converts to float16. A view if it is that already.
 * @forms method out
 */
export declare function half(input: Tensor, keywords?: { memoryFormat?: MemoryFormat }): Tensor;

/**
 * Converts to bfloat16. A view if it is that already.
 * @forms method out
 */
export declare function bfloat16(input: Tensor, keywords?: { memoryFormat?: MemoryFormat }): Tensor;

/**
 * Converts to float32. A view if it is that already.
 * @forms method out
 */
export declare function float(input: Tensor, keywords?: { memoryFormat?: MemoryFormat }): Tensor;

/**
 * Converts to float64. A view if it is that already.
 * @forms method out
 */
export declare function double(input: Tensor, keywords?: { memoryFormat?: MemoryFormat }): Tensor;
