// Divisors, the parts of floats, and the gamma function
import type { Tensor } from '../tensor/tensor';
import type { NamedTuple, Operand } from '../tensor/types';

/**
 * The greatest common divisor of integers.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function gcd(input: Tensor, other: Tensor): Tensor;

/**
 * The least common multiple of integers.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function lcm(input: Tensor, other: Tensor): Tensor;

/**
 * 1 where `input` is positive, `values` where it is 0, and else 0. Both have one dtype.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function heaviside(input: Tensor, values: Tensor): Tensor;

/**
 * `pow` in float64.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function floatPower(input: Operand, exponent: Operand): Tensor;

/**
 * Splits floats into a mantissa, whose size is from 0.5 to below 1, and an int32 power of 2.
 * @forms function method out
 * @fusion reads
 */
export declare function frexp(input: Tensor): NamedTuple<['mantissa', 'exponent']>;

/**
 * `input * 2 ** other`. For floats and integer powers, it overflows only where the true value does.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function ldexp(input: Tensor, other: Tensor): Tensor;

/**
 * The next float after `input` in the direction of `other`.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function nextafter(input: Tensor, other: Tensor): Tensor;

/**
 * The logarithm of the size of the gamma function.
 * @forms function method inplace out
 * @alias special.gammaln
 * @fusion defers
 */
export declare function lgamma(input: Tensor): Tensor;

/**
 * The derivative of `lgamma`.
 * @forms function method inplace out
 * @alias special.digamma special.psi
 * @fusion defers
 */
export declare function digamma(input: Tensor): Tensor;
