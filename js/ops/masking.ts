// Masks
import type { Tensor } from '../tensor';
import type { Operand } from '../types';

/**
 * The coordinates of the nonzero elements, as one int64 vector for each dim.
 * @forms function
 */
export declare function where(condition: Tensor): Tensor[];

/**
 * `input` where `condition` is true, and else `other`. All three broadcast.
 * @forms function method out
 */
export declare function where(condition: Tensor, input: Operand, other: Operand): Tensor;

/**
 * Puts `value` wherever the bool `mask`, which broadcasts, is true.
 * @forms function method inplace out
 */
export declare function maskedFill(input: Tensor, mask: Tensor, value: Operand): Tensor;

/**
 * A vector of the elements where the bool `mask` is true, in row-major order. The two broadcast.
 * @forms function method out
 */
export declare function maskedSelect(input: Tensor, mask: Tensor): Tensor;

/**
 * Puts the elements of `source`, one after the other, wherever the bool `mask`, which broadcasts, is true.
 * @forms function method inplace out
 */
export declare function maskedScatter(input: Tensor, mask: Tensor, source: Tensor): Tensor;

/**
 * The coordinates of the nonzero elements, as one int64 vector for each dim.
 * @forms function method
 */
export declare function nonzero(input: Tensor, keywords: { asTuple: true }): Tensor[];

/**
 * The coordinates of the nonzero elements, as one int64 row for each, in row-major order.
 * @forms function method out
 */
export declare function nonzero(input: Tensor, keywords?: { asTuple?: false }): Tensor;

/**
 * The coordinates of the nonzero elements, as one int64 row for each, in row-major order.
 * @forms function method out
 */
export declare function argwhere(input: Tensor): Tensor;
