// Matrix products and distances
import type { Tensor } from '../tensor/tensor';
import type { Scalar } from '../tensor/types';

/** How `cdist` finds Euclidean distances: through a matrix product, which is faster, or from exact differences. */
export type ComputeMode =
  'use_mm_for_euclid_dist_if_necessary' | 'use_mm_for_euclid_dist' | 'donot_use_mm_for_euclid_dist';

/**
 * Python's `input @ other`: the matrix product over the last two dims, with the dims before them broadcast. A vector
 * acts as a row on the left and as a column on the right. Unlike in PyTorch, bool is refused even if it is empty.
 * @forms function method out
 * @complex ByParts<matmul>::op
 * @alias linalg.matmul
 * @fusion reads
 */
export declare function matmul(input: Tensor, other: Tensor): Tensor;

/**
 * The product of matrices `[m, k]` and `[k, n]`.
 * @forms function method out
 * @complex ByParts<mm>::op
 * @fusion reads
 */
export declare function mm(input: Tensor, mat2: Tensor): Tensor;

/**
 * The products of batches of matrices `[b, m, k]` and `[b, k, n]`.
 * @forms function method out
 * @complex ByParts<bmm>::op
 */
export declare function bmm(input: Tensor, mat2: Tensor): Tensor;

/**
 * `beta * input + alpha * (mat1 @ mat2)`, with `input` broadcast. A part whose factor is 0 is not read.
 * @forms function method inplace out
 */
export declare function addmm(
  input: Tensor,
  mat1: Tensor,
  mat2: Tensor,
  keywords?: { beta?: Scalar; alpha?: Scalar },
): Tensor;

/**
 * `beta * input + alpha * bmm(batch1, batch2)`, with `input` broadcast. A part whose factor is 0 is not read.
 * @forms function method inplace out
 */
export declare function baddbmm(
  input: Tensor,
  batch1: Tensor,
  batch2: Tensor,
  keywords?: { beta?: Scalar; alpha?: Scalar },
): Tensor;

/**
 * The product of a matrix `[m, k]` and a vector `[k]`.
 * @forms function method out
 * @fusion reads
 */
export declare function mv(input: Tensor, vec: Tensor): Tensor;

/**
 * The dot product of two vectors.
 * @forms function method out
 */
export declare function dot(input: Tensor, tensor: Tensor): Tensor;

/**
 * The matrix of the products of each element of one vector with each of another.
 * @forms function method out
 * @alias ger
 * @fusion defers
 */
export declare function outer(input: Tensor, vec2: Tensor): Tensor;

/**
 * The `p`-norm distance (2 by default) from each row of `x1` `[..., m, k]` to each row of `x2` `[..., n, k]`. Below 16
 * points or coordinates it takes exact differences, whatever `computeMode` says.
 * @forms function out
 */
export declare function cdist(x1: Tensor, x2: Tensor, p?: number, computeMode?: ComputeMode): Tensor;

/**
 * The `p`-norm distance (2 by default) between each two rows of a matrix: the upper triangle of `cdist`, as a vector.
 * @forms function out
 */
export declare function pdist(input: Tensor, p?: number): Tensor;

/**
 * The `p`-norm (2 by default) of `x1 - x2 + eps` over the last dim. By default `eps` is 1e-6.
 * @forms function out
 * @fusion defers
 */
export declare function pairwiseDistance(x1: Tensor, x2: Tensor, p?: number, eps?: number, keepdim?: boolean): Tensor;

/**
 * `input @ weight.T + bias`.
 * @forms function out
 */
export declare function linear(input: Tensor, weight: Tensor, bias?: Tensor | null): Tensor;

/**
 * `beta * input + alpha * bmm(batch1, batch2).sum(0)`, with `input` broadcast. A part whose factor is 0 is not read.
 * @forms function method inplace out
 */
export declare function addbmm(
  input: Tensor,
  batch1: Tensor,
  batch2: Tensor,
  keywords?: { beta?: Scalar; alpha?: Scalar },
): Tensor;

/**
 * `beta * input + alpha * (mat @ vec)`, with `input` broadcast. A part whose factor is 0 is not read.
 * @forms function method inplace out
 */
export declare function addmv(
  input: Tensor,
  mat: Tensor,
  vec: Tensor,
  keywords?: { beta?: Scalar; alpha?: Scalar },
): Tensor;

/**
 * `beta * input + alpha * outer(vec1, vec2)`, with `input` broadcast. If `beta` is 0, `input` is not read.
 * @forms function method inplace out
 * @fusion defers
 */
export declare function addr(
  input: Tensor,
  vec1: Tensor,
  vec2: Tensor,
  keywords?: { beta?: Scalar; alpha?: Scalar },
): Tensor;

/**
 * The `p`-norm (2 by default) of all of `input - other`.
 * @forms function method out
 * @complex
 * @fusion defers
 */
export declare function dist(input: Tensor, other: Tensor, p?: number): Tensor;
