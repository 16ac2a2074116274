// Activations
import type { Tensor } from '../tensor';
import type { Scalar } from '../types';

/**
 * `max(input, 0)`.
 * @forms function method inplace out
 */
export declare function relu(input: Tensor): Tensor;

/**
 * Multiplies negative values by `negativeSlope`, by default 0.01.
 * @forms function inplace out
 */
export declare function leakyRelu(input: Tensor, negativeSlope?: number): Tensor;

/**
 * `alpha * (exp(input) - 1)` for negative values. By default `alpha` is 1.
 * @forms function inplace out
 */
export declare function elu(input: Tensor, alpha?: number): Tensor;

/**
 * `input` times the normal distribution function of `input`, or its `'tanh'` approximation.
 * @forms function out
 */
export declare function gelu(input: Tensor, keywords?: { approximate?: 'none' | 'tanh' }): Tensor;

/**
 * `input * sigmoid(input)`.
 * @forms function inplace out
 */
export declare function silu(input: Tensor): Tensor;

/**
 * Clamps to the range from `minVal` to `maxVal`, by default -1 to 1.
 * @forms function inplace out
 */
export declare function hardtanh(input: Tensor, minVal?: Scalar, maxVal?: Scalar): Tensor;
