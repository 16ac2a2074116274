// Exponentials, logarithms and trigonometry
import type { Tensor } from '../tensor';

/**
 * e to the power of `input`.
 * @forms function method inplace out
 */
export declare function exp(input: Tensor): Tensor;

/**
 * `exp(input) - 1`, accurate near 0.
 * @forms function method inplace out
 */
export declare function expm1(input: Tensor): Tensor;

/**
 * The natural logarithm.
 * @forms function method inplace out
 */
export declare function log(input: Tensor): Tensor;

/**
 * The logarithm to base 2.
 * @forms function method inplace out
 */
export declare function log2(input: Tensor): Tensor;

/**
 * The logarithm to base 10.
 * @forms function method inplace out
 */
export declare function log10(input: Tensor): Tensor;

/**
 * `log(1 + input)`, accurate near 0.
 * @forms function method inplace out
 */
export declare function log1p(input: Tensor): Tensor;

/**
 * The sine of radians.
 * @forms function method inplace out
 */
export declare function sin(input: Tensor): Tensor;

/**
 * The cosine of radians.
 * @forms function method inplace out
 */
export declare function cos(input: Tensor): Tensor;

/**
 * The tangent of radians.
 * @forms function method inplace out
 */
export declare function tan(input: Tensor): Tensor;

/**
 * The inverse sine.
 * @forms function method inplace out
 */
export declare function asin(input: Tensor): Tensor;

/**
 * The inverse cosine.
 * @forms function method inplace out
 */
export declare function acos(input: Tensor): Tensor;

/**
 * The inverse tangent.
 * @forms function method inplace out
 */
export declare function atan(input: Tensor): Tensor;

/**
 * The hyperbolic sine.
 * @forms function method inplace out
 */
export declare function sinh(input: Tensor): Tensor;

/**
 * The hyperbolic cosine.
 * @forms function method inplace out
 */
export declare function cosh(input: Tensor): Tensor;

/**
 * The hyperbolic tangent.
 * @forms function method inplace out
 */
export declare function tanh(input: Tensor): Tensor;

/**
 * The inverse hyperbolic sine.
 * @forms function method inplace out
 */
export declare function asinh(input: Tensor): Tensor;

/**
 * The inverse hyperbolic cosine.
 * @forms function method inplace out
 */
export declare function acosh(input: Tensor): Tensor;

/**
 * The inverse hyperbolic tangent.
 * @forms function method inplace out
 */
export declare function atanh(input: Tensor): Tensor;

/**
 * The error function.
 * @forms function method inplace out
 */
export declare function erf(input: Tensor): Tensor;

/**
 * `1 / (1 + exp(-input))`.
 * @forms function method inplace out
 */
export declare function sigmoid(input: Tensor): Tensor;

/**
 * The angle of the point (`other`, `input`), from -pi to pi.
 * @forms function method inplace out
 */
export declare function atan2(input: Tensor, other: Tensor): Tensor;

/**
 * `log(input / (1 - input))`, the inverse of `sigmoid`. With `eps`, the input is first kept that far from 0 and 1.
 * @forms function method inplace out
 */
export declare function logit(input: Tensor, eps?: number | null): Tensor;
