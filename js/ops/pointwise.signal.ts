// Complex numbers and signals
import type { Tensor } from '../tensor/tensor';

/**
 * The angle of each complex number in radians, from -π to π. A real number gives π if it is negative, and else 0.
 * @forms function method out
 * @complex
 */
export declare function angle(input: Tensor): Tensor;

/**
 * A copy with the imaginary parts negated. A real tensor gives a view.
 * @forms function method out
 * @complex
 */
export declare function conj(input: Tensor): Tensor;

/**
 * The same as `conj`.
 * @forms function method inplace out
 * @native conj
 * @complex
 */
export declare function conjPhysical(input: Tensor): Tensor;

/**
 * The complex numbers with these parts, which are both float32 or both float64.
 * @forms function out
 * @complex
 */
export declare function complex(real: Tensor, imag: Tensor): Tensor;

/**
 * The complex numbers with these magnitudes and angles, which are both float32 or both float64.
 * @forms function out
 * @complex
 */
export declare function polar(abs: Tensor, angle: Tensor): Tensor;

/**
 * `sin(π * input) / (π * input)`, and 1 at 0.
 * @forms function method inplace out
 * @alias special.sinc
 * @fusion defers
 */
export declare function sinc(input: Tensor): Tensor;

/**
 * The modified Bessel function of the first kind, of order 0.
 * @forms function method inplace out
 * @alias special.i0
 * @fusion defers
 */
export declare function i0(input: Tensor): Tensor;
