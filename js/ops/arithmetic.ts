// Arithmetic
import type { Tensor } from '../tensor';
import type { Operand, Scalar } from '../types';

/**
 * `input + alpha * other`.
 * @forms function method inplace out
 */
export declare function add(input: Operand, other: Operand, keywords?: { alpha?: Scalar }): Tensor;

/**
 * `input - alpha * other`. Python's `1 - x` is `sw.sub(1, x)`.
 * @forms function method inplace out
 */
export declare function sub(input: Operand, other: Operand, keywords?: { alpha?: Scalar }): Tensor;

/**
 * `input * other`.
 * @forms function method inplace out
 */
export declare function mul(input: Operand, other: Operand): Tensor;

/**
 * `input / other`. Integers give float32, unless `roundingMode` asks for a whole quotient.
 * @forms function method inplace out
 */
export declare function div(
  input: Operand,
  other: Operand,
  keywords?: { roundingMode?: 'trunc' | 'floor' | null },
): Tensor;

/**
 * Python's `input // other`: the quotient, rounded down. An integer divisor of 0 is an error.
 * @forms function method inplace out
 */
export declare function floorDivide(input: Operand, other: Operand): Tensor;

/**
 * Python's `input % other`: the remainder with the sign of `other`.
 * @forms function method inplace out
 */
export declare function remainder(input: Operand, other: Operand): Tensor;

/**
 * JavaScript's `input % other`: the remainder with the sign of `input`.
 * @forms function method inplace out
 */
export declare function fmod(input: Tensor, other: Operand): Tensor;

/**
 * `input ** exponent`. An integer tensor refuses a negative integer as a plain exponent.
 * @forms function method inplace out
 */
export declare function pow(input: Operand, exponent: Operand): Tensor;

/**
 * `input + weight * (end - input)`, exact at weights of 0 and 1.
 * @forms function method inplace out
 */
export declare function lerp(input: Tensor, end: Tensor, weight: Operand): Tensor;

/**
 * `-input`.
 * @forms function method inplace out
 */
export declare function neg(input: Tensor): Tensor;

/**
 * The absolute value.
 * @forms function method inplace out
 */
export declare function abs(input: Tensor): Tensor;

/**
 * -1, 0 or 1. NaN gives 0.
 * @forms function method inplace out
 */
export declare function sign(input: Tensor): Tensor;

/**
 * `input * input`.
 * @forms function method inplace out
 */
export declare function square(input: Tensor): Tensor;

/**
 * The square root.
 * @forms function method inplace out
 */
export declare function sqrt(input: Tensor): Tensor;

/**
 * `1 / sqrt(input)`.
 * @forms function method inplace out
 */
export declare function rsqrt(input: Tensor): Tensor;

/**
 * `1 / input`.
 * @forms function method inplace out
 */
export declare function reciprocal(input: Tensor): Tensor;

/**
 * Rounds down.
 * @forms function method inplace out
 */
export declare function floor(input: Tensor): Tensor;

/**
 * Rounds up.
 * @forms function method inplace out
 */
export declare function ceil(input: Tensor): Tensor;

/**
 * Rounds towards 0.
 * @forms function method inplace out
 */
export declare function trunc(input: Tensor): Tensor;

/**
 * Rounds to a whole number, or to `decimals` places. Halves go to the even neighbour.
 * @forms function method inplace out
 */
export declare function round(input: Tensor, keywords?: { decimals?: number }): Tensor;
