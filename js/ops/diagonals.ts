// Diagonals and triangles
import type { DType } from '../dtypes';
import type { Tensor } from '../tensor';

/**
 * Zeroes each matrix above a diagonal, by default the main one.
 * @forms function method inplace out
 */
export declare function tril(input: Tensor, diagonal?: number): Tensor;

/**
 * Zeroes each matrix below a diagonal, by default the main one.
 * @forms function method inplace out
 */
export declare function triu(input: Tensor, diagonal?: number): Tensor;

/**
 * For a vector, a square matrix with it on a diagonal. For a matrix, a copy of that diagonal.
 * @forms function method out
 */
export declare function diag(input: Tensor, diagonal?: number): Tensor;

/**
 * A matrix of `n` rows and `m` columns (`n` by default) with ones on its diagonal. It is float32 by default.
 * @forms function out
 */
export declare function eye(n: number, m?: number, keywords?: { dtype?: DType }): Tensor;
