// Activations
import type { Tensor } from '../tensor/tensor';
import type { Scalar } from '../tensor/types';

/**
 * `max(input, 0)`.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function relu(input: Tensor): Tensor;

/**
 * Multiplies negative values by `negativeSlope`, by default 0.01.
 * @forms function inplace out
 * @fusion defers
 */
export declare function leakyRelu(input: Tensor, negativeSlope?: number): Tensor;

/**
 * `alpha * (exp(input) - 1)` for negative values. By default `alpha` is 1.
 * @forms function inplace out
 * @fusion defers
 */
export declare function elu(input: Tensor, alpha?: number): Tensor;

/**
 * `input` times the normal distribution function of `input`, or its `'tanh'` approximation.
 * @forms function out
 * @fusion defers
 */
export declare function gelu(input: Tensor, keywords?: { approximate?: 'none' | 'tanh' }): Tensor;

/**
 * `input * sigmoid(input)`.
 * @forms function inplace out
 * @fusion defers
 */
export declare function silu(input: Tensor): Tensor;

/**
 * Clamps to the range from `minVal` to `maxVal`, by default -1 to 1.
 * @forms function inplace out
 * @fusion defers
 */
export declare function hardtanh(input: Tensor, minVal?: Scalar, maxVal?: Scalar): Tensor;

/**
 * Clamps to the range from 0 to 6.
 * @forms function inplace out
 * @fusion defers
 */
export declare function relu6(input: Tensor): Tensor;

/**
 * `elu`, scaled by the constants of self-normalising networks.
 * @forms function inplace out
 * @fusion defers
 */
export declare function selu(input: Tensor): Tensor;

/**
 * Multiplies negative values by `weight`, which has one element, or one for each entry of dim 1.
 * @forms function method out
 * @fusion defers
 */
export declare function prelu(input: Tensor, weight: Tensor): Tensor;

/**
 * Replaces the elements up to `threshold` with `value`.
 * @forms function inplace out
 * @fusion defers
 */
export declare function threshold(input: Tensor, threshold: Scalar, value: Scalar): Tensor;

/**
 * `log(1 + exp(beta * input)) / beta`, or `input` where `beta * input` is above `threshold`. By default `beta` is 1 and
 * `threshold` 20. Unlike PyTorch's, it overflows only where the true value does.
 * @forms function out
 * @fusion defers
 */
export declare function softplus(input: Tensor, beta?: number, threshold?: number): Tensor;

/**
 * The logarithm of `sigmoid`, computed without underflow.
 * @forms function out
 * @fusion defers
 */
export declare function logsigmoid(input: Tensor): Tensor;

/**
 * `input * tanh(softplus(input))`.
 * @forms function inplace out
 * @fusion defers
 */
export declare function mish(input: Tensor): Tensor;

/**
 * `relu6(input + 3) / 6`.
 * @forms function inplace out
 * @fusion defers
 */
export declare function hardsigmoid(input: Tensor): Tensor;

/**
 * `input * hardsigmoid(input)`.
 * @forms function inplace out
 * @fusion defers
 */
export declare function hardswish(input: Tensor): Tensor;

/**
 * The first half along `dim`, the last by default, times the `sigmoid` of the second half.
 * @forms function out
 * @fusion defers
 */
export declare function glu(input: Tensor, dim?: number): Tensor;

/**
 * `alpha * (exp(input / alpha) - 1)` for negative values. By default `alpha` is 1.
 * @forms function inplace out
 * @fusion defers
 */
export declare function celu(input: Tensor, alpha?: number): Tensor;

/**
 * Zeroes the values within `lambd` (0.5) of 0.
 * @forms function method out
 * @fusion defers
 */
export declare function hardshrink(input: Tensor, lambd?: number): Tensor;

/**
 * Moves values towards 0 by at most `lambd` (0.5).
 * @forms function out
 * @fusion defers
 */
export declare function softshrink(input: Tensor, lambd?: number): Tensor;

/**
 * `input / (abs(input) + 1)`.
 * @forms function out
 * @fusion defers
 */
export declare function softsign(input: Tensor): Tensor;

/**
 * `input - tanh(input)`.
 * @forms function out
 * @fusion defers
 */
export declare function tanhshrink(input: Tensor): Tensor;
