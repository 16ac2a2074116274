// Pointwise ops
import type { Tensor } from '../tensor/tensor';
import type { Operand, Scalar } from '../tensor/types';

/**
 * `input + alpha * other`.
 * @forms function method inplace out
 * @complex complex_add
 * @fusion defers
 */
export declare function add(input: Operand, other: Operand, keywords?: { alpha?: Scalar }): Tensor;

/**
 * `input - alpha * other`. Python's `1 - x` is `sw.sub(1, x)`.
 * @forms function method inplace out
 * @complex complex_sub
 * @fusion defers
 * @alias subtract
 */
export declare function sub(input: Operand, other: Operand, keywords?: { alpha?: Scalar }): Tensor;

/**
 * `input * other`.
 * @forms function method inplace out
 * @complex complex_mul
 * @fusion defers
 * @alias multiply
 */
export declare function mul(input: Operand, other: Operand): Tensor;

/**
 * `input / other`. Integers give float32, unless `roundingMode` asks for a whole quotient.
 * @forms function method inplace out
 * @native div_rounding
 * @complex complex_div_rounding
 * @fusion defers
 * @alias divide
 */
export declare function div(
  input: Operand,
  other: Operand,
  keywords?: { roundingMode?: 'trunc' | 'floor' | null },
): Tensor;

/**
 * Python's `input // other`: the quotient, rounded down. An integer divisor of 0 is an error.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function floorDivide(input: Operand, other: Operand): Tensor;

/**
 * Python's `input % other`: the remainder with the sign of `other`. It stays exact for huge quotients, where PyTorch
 * may give NaN.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function remainder(input: Operand, other: Operand): Tensor;

/**
 * JavaScript's `input % other`: the remainder with the sign of `input`. It stays exact for huge quotients, where
 * PyTorch may give NaN.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function fmod(input: Tensor, other: Operand): Tensor;

/**
 * `input ** exponent`. An integer tensor refuses a negative integer as a plain exponent. With a number as `input`, the
 * result's strides may differ from PyTorch's.
 * @forms function method inplace out
 * @fusion defers
 * @complex complex_pow
 */
export declare function pow(input: Operand, exponent: Operand): Tensor;

/**
 * `input + weight * (end - input)`, exact at weights of 0 and 1.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function lerp(input: Tensor, end: Tensor, weight: Operand): Tensor;

/**
 * `-input`.
 * @forms function method inplace out
 * @complex complex_neg
 * @fusion defers
 * @alias negative
 */
export declare function neg(input: Tensor): Tensor;

/**
 * The absolute value.
 * @forms function method inplace out
 * @complex complex_abs
 * @fusion defers
 * @alias absolute
 */
export declare function abs(input: Tensor): Tensor;

/**
 * -1, 0 or 1. NaN gives 0.
 * @forms function method inplace out
 * @fusion defers
 * @alias sgn
 */
export declare function sign(input: Tensor): Tensor;

/**
 * `input * input`.
 * @forms function method inplace out
 * @complex complex_square
 * @fusion defers
 */
export declare function square(input: Tensor): Tensor;

/**
 * The square root.
 * @forms function method inplace out
 * @fusion defers
 * @complex complex_sqrt
 */
export declare function sqrt(input: Tensor): Tensor;

/**
 * `1 / sqrt(input)`.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function rsqrt(input: Tensor): Tensor;

/**
 * `1 / input`.
 * @forms function method inplace out
 * @complex complex_reciprocal
 * @fusion defers
 */
export declare function reciprocal(input: Tensor): Tensor;

/**
 * Rounds down.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function floor(input: Tensor): Tensor;

/**
 * Rounds up.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function ceil(input: Tensor): Tensor;

/**
 * Rounds towards 0.
 * @forms function method inplace out
 * @fusion defers
 * @alias fix
 */
export declare function trunc(input: Tensor): Tensor;

/**
 * Rounds to a whole number, or to `decimals` places. Halves go to the even neighbour.
 * @forms function method inplace out
 * @fusion defers
 * @alias special.round
 */
export declare function round(input: Tensor, keywords?: { decimals?: number }): Tensor;

/**
 * `input == other` for each element, as bool.
 * @forms function method inplace out
 * @complex complex_eq
 * @fusion defers
 */
export declare function eq(input: Tensor, other: Operand): Tensor;

/**
 * `input != other` for each element, as bool.
 * @forms function method inplace out
 * @complex complex_ne
 * @fusion defers
 * @alias notEqual
 */
export declare function ne(input: Tensor, other: Operand): Tensor;

/**
 * `input < other` for each element, as bool.
 * @forms function method inplace out
 * @fusion defers
 * @alias less
 */
export declare function lt(input: Tensor, other: Operand): Tensor;

/**
 * `input <= other` for each element, as bool.
 * @forms function method inplace out
 * @fusion defers
 * @alias lessEqual
 */
export declare function le(input: Tensor, other: Operand): Tensor;

/**
 * `input > other` for each element, as bool.
 * @forms function method inplace out
 * @fusion defers
 * @alias greater
 */
export declare function gt(input: Tensor, other: Operand): Tensor;

/**
 * `input >= other` for each element, as bool.
 * @forms function method inplace out
 * @fusion defers
 * @alias greaterEqual
 */
export declare function ge(input: Tensor, other: Operand): Tensor;

/**
 * Where the values are NaN.
 * @forms function method out
 * @complex complex_isnan
 * @fusion defers
 */
export declare function isnan(input: Tensor): Tensor;

/**
 * Where the values are infinite.
 * @forms function method out
 * @fusion defers
 */
export declare function isinf(input: Tensor): Tensor;

/**
 * Where the values are neither infinite nor NaN.
 * @forms function method out
 * @complex complex_isfinite
 * @fusion defers
 */
export declare function isfinite(input: Tensor): Tensor;

/**
 * Where `|input - other| <= atol + rtol * |other|`. By default `rtol` is 1e-5 and `atol` 1e-8.
 * @forms function method out
 * @fusion defers
 */
export declare function isclose(input: Tensor, other: Tensor, rtol?: number, atol?: number, equalNan?: boolean): Tensor;

/**
 * Whether `isclose` holds everywhere.
 * @forms function method
 * @fusion reads
 */
export declare function allclose(
  input: Tensor,
  other: Tensor,
  rtol?: number,
  atol?: number,
  equalNan?: boolean,
): boolean;

/**
 * Whether the shapes and all values are equal. NaN equals nothing.
 * @forms function method
 * @complex complex_equal
 * @fusion reads
 */
export declare function equal(input: Tensor, other: Tensor): boolean;

/**
 * The larger of each pair, or NaN if either is.
 * @forms function method out
 * @fusion defers
 */
export declare function maximum(input: Tensor, other: Tensor): Tensor;

/**
 * The smaller of each pair, or NaN if either is.
 * @forms function method out
 * @fusion defers
 */
export declare function minimum(input: Tensor, other: Tensor): Tensor;

/**
 * Raises values to `min`, then lowers them to `max`. One of the two may be left out.
 * @forms function method inplace out
 * @fusion defers
 * @alias clip
 */
export declare function clamp(input: Tensor, min?: Operand | null, max?: Operand | null): Tensor;

/**
 * Replaces NaN, by default with 0, and the infinities, by default with the ends of the finite range.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function nanToNum(
  input: Tensor,
  nan?: number | null,
  posinf?: number | null,
  neginf?: number | null,
): Tensor;

/**
 * Where both are nonzero, as bool.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function logicalAnd(input: Tensor, other: Tensor): Tensor;

/**
 * Where either is nonzero, as bool.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function logicalOr(input: Tensor, other: Tensor): Tensor;

/**
 * Where exactly one is nonzero, as bool.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function logicalXor(input: Tensor, other: Tensor): Tensor;

/**
 * Where the values are 0, as bool.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function logicalNot(input: Tensor): Tensor;

/**
 * `input & other`, for integers and bools.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function bitwiseAnd(input: Operand, other: Operand): Tensor;

/**
 * `input | other`, for integers and bools.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function bitwiseOr(input: Operand, other: Operand): Tensor;

/**
 * `input ^ other`, for integers and bools.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function bitwiseXor(input: Operand, other: Operand): Tensor;

/**
 * `~input`, for integers and bools.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function bitwiseNot(input: Tensor): Tensor;

/**
 * `input << other`. A count that is negative or past the width gives 0.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function bitwiseLeftShift(input: Operand, other: Operand): Tensor;

/**
 * `input >> other`, keeping the sign. A count that is negative or past the width shifts every bit out.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function bitwiseRightShift(input: Operand, other: Operand): Tensor;

/**
 * e to the power of `input`.
 * @forms function method inplace out
 * @complex complex_exp
 * @fusion defers
 */
export declare function exp(input: Tensor): Tensor;

/**
 * `exp(input) - 1`, accurate near 0.
 * @forms function method inplace out
 * @alias special.expm1
 * @fusion defers
 */
export declare function expm1(input: Tensor): Tensor;

/**
 * The natural logarithm.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function log(input: Tensor): Tensor;

/**
 * The logarithm to base 2.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function log2(input: Tensor): Tensor;

/**
 * The logarithm to base 10.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function log10(input: Tensor): Tensor;

/**
 * `log(1 + input)`, accurate near 0.
 * @forms function method inplace out
 * @alias special.log1p
 * @fusion defers
 */
export declare function log1p(input: Tensor): Tensor;

/**
 * The sine of radians.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function sin(input: Tensor): Tensor;

/**
 * The cosine of radians.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function cos(input: Tensor): Tensor;

/**
 * The tangent of radians.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function tan(input: Tensor): Tensor;

/**
 * The inverse sine.
 * @forms function method inplace out
 * @alias arcsin
 * @fusion defers
 */
export declare function asin(input: Tensor): Tensor;

/**
 * The inverse cosine.
 * @forms function method inplace out
 * @alias arccos
 * @fusion defers
 */
export declare function acos(input: Tensor): Tensor;

/**
 * The inverse tangent.
 * @forms function method inplace out
 * @alias arctan
 * @fusion defers
 */
export declare function atan(input: Tensor): Tensor;

/**
 * The hyperbolic sine. Unlike PyTorch's, it overflows only where the true value does.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function sinh(input: Tensor): Tensor;

/**
 * The hyperbolic cosine. Unlike PyTorch's, it overflows only where the true value does.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function cosh(input: Tensor): Tensor;

/**
 * The hyperbolic tangent.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function tanh(input: Tensor): Tensor;

/**
 * The inverse hyperbolic sine.
 * @forms function method inplace out
 * @alias arcsinh
 * @fusion defers
 */
export declare function asinh(input: Tensor): Tensor;

/**
 * The inverse hyperbolic cosine.
 * @forms function method inplace out
 * @alias arccosh
 * @fusion defers
 */
export declare function acosh(input: Tensor): Tensor;

/**
 * The inverse hyperbolic tangent.
 * @forms function method inplace out
 * @alias arctanh
 * @fusion defers
 */
export declare function atanh(input: Tensor): Tensor;

/**
 * The error function.
 * @forms function method inplace out
 * @alias special.erf
 * @fusion defers
 */
export declare function erf(input: Tensor): Tensor;

/**
 * `1 / (1 + exp(-input))`.
 * @forms function method inplace out
 * @alias special.expit
 * @fusion defers
 */
export declare function sigmoid(input: Tensor): Tensor;

/**
 * The angle of the point (`other`, `input`), from -pi to pi.
 * @forms function method inplace out
 * @alias arctan2
 * @fusion defers
 */
export declare function atan2(input: Tensor, other: Tensor): Tensor;

/**
 * `log(input / (1 - input))`, the inverse of `sigmoid`. With `eps`, the input is first kept that far from 0 and 1.
 * @forms function method inplace out
 * @alias special.logit
 * @fusion defers
 */
export declare function logit(input: Tensor, eps?: number | null): Tensor;
