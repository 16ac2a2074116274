// Comparing and limiting
import type { Tensor } from '../tensor';
import type { Operand } from '../types';

/**
 * `input == other` for each element, as bool.
 * @forms function method inplace out
 */
export declare function eq(input: Tensor, other: Operand): Tensor;

/**
 * `input != other` for each element, as bool.
 * @forms function method inplace out
 */
export declare function ne(input: Tensor, other: Operand): Tensor;

/**
 * `input < other` for each element, as bool.
 * @forms function method inplace out
 */
export declare function lt(input: Tensor, other: Operand): Tensor;

/**
 * `input <= other` for each element, as bool.
 * @forms function method inplace out
 */
export declare function le(input: Tensor, other: Operand): Tensor;

/**
 * `input > other` for each element, as bool.
 * @forms function method inplace out
 */
export declare function gt(input: Tensor, other: Operand): Tensor;

/**
 * `input >= other` for each element, as bool.
 * @forms function method inplace out
 */
export declare function ge(input: Tensor, other: Operand): Tensor;

/**
 * Where the values are NaN.
 * @forms function method out
 */
export declare function isnan(input: Tensor): Tensor;

/**
 * Where the values are infinite.
 * @forms function method out
 */
export declare function isinf(input: Tensor): Tensor;

/**
 * Where the values are neither infinite nor NaN.
 * @forms function method out
 */
export declare function isfinite(input: Tensor): Tensor;

/**
 * Where `|input - other| <= atol + rtol * |other|`. By default `rtol` is 1e-5 and `atol` 1e-8.
 * @forms function method out
 */
export declare function isclose(input: Tensor, other: Tensor, rtol?: number, atol?: number, equalNan?: boolean): Tensor;

/**
 * Whether `isclose` holds everywhere.
 * @forms function method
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
 */
export declare function equal(input: Tensor, other: Tensor): boolean;

/**
 * The larger of each pair, or NaN if either is.
 * @forms function method out
 */
export declare function maximum(input: Tensor, other: Tensor): Tensor;

/**
 * The smaller of each pair, or NaN if either is.
 * @forms function method out
 */
export declare function minimum(input: Tensor, other: Tensor): Tensor;

/**
 * Raises values to `min`, then lowers them to `max`. One of the two may be left out.
 * @forms function method inplace out
 */
export declare function clamp(input: Tensor, min?: Operand | null, max?: Operand | null): Tensor;

/**
 * Replaces NaN, by default with 0, and the infinities, by default with the ends of the finite range.
 * @forms function method inplace out
 */
export declare function nanToNum(
  input: Tensor,
  nan?: number | null,
  posinf?: number | null,
  neginf?: number | null,
): Tensor;
