// Integrals and derivatives of samples. Only functions reach them, so only a page that calls one downloads them.
import type { Tensor } from '../tensor/tensor';
import type { Dims, Scalar } from '../tensor/types';

/**
 * The integral along `dim`, the last by default, by the trapezoidal rule. The samples lie at `x`, or else `dx` (1) apart.
 * @forms function out
 * @alias trapz
 */
export declare function trapezoid(y: Tensor, x?: Tensor, keywords?: { dx?: Scalar; dim?: number }): Tensor;

/**
 * The running integrals of `trapezoid`, of which there is one fewer than samples.
 * @forms function out
 */
export declare function cumulativeTrapezoid(y: Tensor, x?: Tensor, keywords?: { dx?: Scalar; dim?: number }): Tensor;

/**
 * The derivative along each of `dim`, or along all dims, by central differences. `spacing` is the distance between samples
 * (1), or for each dim a distance or a vector of coordinates. At the ends, an `edgeOrder` of 1 uses two samples, and of 2
 * three. Half dtypes and integers are computed in float32.
 * @forms function
 */
export declare function gradient(
  input: Tensor,
  keywords?: { spacing?: number | readonly number[] | null; dim?: Dims | null; edgeOrder?: 1 | 2 },
): Tensor[];
