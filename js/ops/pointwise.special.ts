// The rarer pointwise functions, and short formulas that have a name of their own
import type { Tensor } from '../tensor/tensor';
import type { Operand, Scalar } from '../tensor/types';

/**
 * Another name for `div` without a rounding mode.
 * @forms function method inplace out
 * @native div
 * @complex complex_div
 * @fusion defers
 */
export declare function trueDivide(input: Operand, other: Operand): Tensor;

/**
 * Raises values to `min`.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function clampMin(input: Tensor, min: Operand): Tensor;

/**
 * Lowers values to `max`.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function clampMax(input: Tensor, max: Operand): Tensor;

/**
 * `input + value * tensor1 * tensor2`. By default `value` is 1.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function addcmul(input: Tensor, tensor1: Tensor, tensor2: Tensor, keywords?: { value?: Scalar }): Tensor;

/**
 * `input + value * tensor1 / tensor2`. By default `value` is 1.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function addcdiv(input: Tensor, tensor1: Tensor, tensor2: Tensor, keywords?: { value?: Scalar }): Tensor;

/**
 * The larger of each pair. A NaN loses to a number.
 * @forms function method out
 * @fusion defers
 */
export declare function fmax(input: Tensor, other: Tensor): Tensor;

/**
 * The smaller of each pair. A NaN loses to a number.
 * @forms function method out
 * @fusion defers
 */
export declare function fmin(input: Tensor, other: Tensor): Tensor;

/**
 * The magnitude of `input` with the sign of `other`.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function copysign(input: Tensor, other: Operand): Tensor;

/**
 * Where the sign bit is set, as it is for -0.
 * @forms function method out
 * @fusion defers
 */
export declare function signbit(input: Tensor): Tensor;

/**
 * Where the values are `Infinity`.
 * @forms function method out
 * @fusion defers
 */
export declare function isposinf(input: Tensor): Tensor;

/**
 * Where the values are `-Infinity`.
 * @forms function method out
 * @fusion defers
 */
export declare function isneginf(input: Tensor): Tensor;

/**
 * `input - trunc(input)`.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function frac(input: Tensor): Tensor;

/**
 * `sqrt(input ** 2 + other ** 2)`, computed without overflow.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function hypot(input: Tensor, other: Tensor): Tensor;

/**
 * Converts degrees to radians.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function deg2rad(input: Tensor): Tensor;

/**
 * Converts radians to degrees.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function rad2deg(input: Tensor): Tensor;

/**
 * 2 to the power of `input`.
 * @forms function method inplace out
 * @alias special.exp2
 * @fusion defers
 */
export declare function exp2(input: Tensor): Tensor;

/**
 * `log(exp(input) + exp(other))`, computed without overflow.
 * @forms function method out
 * @fusion defers
 */
export declare function logaddexp(input: Tensor, other: Tensor): Tensor;

/**
 * `input * log(other)`, or 0 where `input` is 0 and `other` is not NaN.
 * @forms function method inplace out
 * @alias special.xlogy
 * @fusion defers
 */
export declare function xlogy(input: Operand, other: Operand): Tensor;

/**
 * `1 - erf(input)`, accurate for large values.
 * @forms function method inplace out
 * @alias special.erfc
 * @fusion defers
 */
export declare function erfc(input: Tensor): Tensor;

/**
 * The inverse of `erf`.
 * @forms function method inplace out
 * @alias special.erfinv
 * @fusion defers
 */
export declare function erfinv(input: Tensor): Tensor;
