// Logical and bitwise ops
import type { Tensor } from '../tensor';
import type { Operand } from '../types';

/**
 * Where both are nonzero, as bool.
 * @forms function method inplace out
 */
export declare function logicalAnd(input: Tensor, other: Tensor): Tensor;

/**
 * Where either is nonzero, as bool.
 * @forms function method inplace out
 */
export declare function logicalOr(input: Tensor, other: Tensor): Tensor;

/**
 * Where exactly one is nonzero, as bool.
 * @forms function method inplace out
 */
export declare function logicalXor(input: Tensor, other: Tensor): Tensor;

/**
 * Where the values are 0, as bool.
 * @forms function method inplace out
 */
export declare function logicalNot(input: Tensor): Tensor;

/**
 * `input & other`, for integers and bools.
 * @forms function method inplace out
 */
export declare function bitwiseAnd(input: Operand, other: Operand): Tensor;

/**
 * `input | other`, for integers and bools.
 * @forms function method inplace out
 */
export declare function bitwiseOr(input: Operand, other: Operand): Tensor;

/**
 * `input ^ other`, for integers and bools.
 * @forms function method inplace out
 */
export declare function bitwiseXor(input: Operand, other: Operand): Tensor;

/**
 * `~input`, for integers and bools.
 * @forms function method inplace out
 */
export declare function bitwiseNot(input: Tensor): Tensor;

/**
 * `input << other`. A count that is negative or past the width gives 0.
 * @forms function method inplace out
 */
export declare function bitwiseLeftShift(input: Operand, other: Operand): Tensor;

/**
 * `input >> other`, keeping the sign. A count that is negative or past the width shifts every bit out.
 * @forms function method inplace out
 */
export declare function bitwiseRightShift(input: Operand, other: Operand): Tensor;
