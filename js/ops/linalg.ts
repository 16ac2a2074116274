// Contractions and linear algebra
import type { DType } from '../tensor/dtypes';
import type { Tensor } from '../tensor/tensor';
import type { Dims, NamedTuple } from '../tensor/types';

/**
 * Sums products of the operands over the subscripts that the result lacks, as in `'bij,bjk->bik'`. `...` stands for
 * dims that broadcast. Without `->`, the result has those and then the subscripts that occur once, in alphabetical
 * order. Of three or more operands, the cheapest pair is contracted first. The equation has at most 128 characters. The
 * result's strides may differ from PyTorch's.
 * @forms function out
 * @spread
 * @complex
 */
export declare function einsum(equation: string, operands: readonly Tensor[]): Tensor;

/**
 * Sums products over the last `dims` dims of `a` and the first of `b`, 2 by default, or over two lists of dims. The
 * result's strides may differ from PyTorch's.
 * @forms function out
 */
export declare function tensordot(a: Tensor, b: Tensor, dims?: number | readonly [Dims, Dims]): Tensor;

/**
 * Sums products over the last dim of both tensors. A 0-d tensor multiplies the other.
 * @forms function method out
 */
export declare function inner(input: Tensor, other: Tensor): Tensor;

/**
 * The Kronecker product: a copy of `other` for each element of `input`, scaled by it.
 * @forms function method out
 */
export declare function kron(input: Tensor, other: Tensor): Tensor;

/**
 * The sum of a matrix's diagonal. Integers give int64.
 * @forms function method out
 */
export declare function trace(input: Tensor): Tensor;

/**
 * `linalg.cross`, but by default along the first dim of size 3.
 * @forms function method out
 */
export declare function cross(input: Tensor, other: Tensor, dim?: number | null): Tensor;

/**
 * The covariances of the rows, whose columns are observations. `correction` is 1 by default. `fweights` count how often
 * each observation occurs, and `aweights` weigh them.
 * @forms function method out
 */
export declare function cov(
  input: Tensor,
  keywords?: { correction?: number; fweights?: Tensor | null; aweights?: Tensor | null },
): Tensor;

/**
 * Pearson's correlation coefficients of the rows, whose columns are observations.
 * @forms function method out
 */
export declare function corrcoef(input: Tensor): Tensor;

/**
 * The same as `linalg.inv`.
 * @forms function method out
 */
export declare function inverse(input: Tensor): Tensor;

/**
 * The same as `linalg.det`.
 * @forms function method out
 */
export declare function det(input: Tensor): Tensor;

/**
 * The same as `linalg.slogdet`.
 * @forms function method out
 */
export declare function slogdet(input: Tensor): NamedTuple<['sign', 'logabsdet']>;

/**
 * The logarithm of each determinant, which does not overflow. It is NaN for a negative one.
 * @forms function method out
 */
export declare function logdet(input: Tensor): Tensor;

/**
 * The same as `linalg.matrixPower`.
 * @forms function method out
 */
export declare function matrixPower(input: Tensor, n: number): Tensor;

/**
 * `linalg.pinv` with an `rcond` of 1e-15 by default.
 * @forms function method out
 */
export declare function pinverse(input: Tensor, rcond?: number): Tensor;

/**
 * The `X` with `A @ X = input`, where `input2` is the Cholesky factor of `A`: the lower one, unless `upper` is true.
 * @forms function method out
 */
export declare function choleskySolve(input: Tensor, input2: Tensor, upper?: boolean): Tensor;

export namespace linalg {
  /**
   * The inverse of each matrix. A singular one is refused.
   * @forms function out
   */
  export declare function inv(A: Tensor): Tensor;

  /**
   * The `X` with `A @ X = B`, or with `X @ A = B` if `left` is false. `B` may be a vector, or one for each matrix. A
   * singular `A` is refused.
   * @forms function out
   */
  export declare function solve(A: Tensor, B: Tensor, keywords?: { left?: boolean }): Tensor;

  /**
   * `solve` for matrices `B`, reading only one triangle of `A`. With `unitriangular` its diagonal counts as 1. A zero
   * on the diagonal gives infinities or NaN.
   * @forms function out
   */
  export declare function solveTriangular(
    A: Tensor,
    B: Tensor,
    keywords: { upper: boolean; left?: boolean; unitriangular?: boolean },
  ): Tensor;

  /**
   * The shortest `X` that minimises the length of `A @ X - B`. Singular values up to `rcond` times the largest count as
   * 0. As in PyTorch, the default driver, `'gelsy'`, leaves `residuals` and `singularValues` empty, and `'gels'` needs
   * full rank. Unlike there, `'gelsy'` finds the rank from singular values, and `'gels'` refuses a matrix of zeros too.
   * @forms function out
   */
  export declare function lstsq(
    A: Tensor,
    B: Tensor,
    rcond?: number | null,
    keywords?: { driver?: 'gels' | 'gelsy' | 'gelsd' | 'gelss' | null },
  ): NamedTuple<['solution', 'residuals', 'rank', 'singularValues']>;

  /**
   * The pseudoinverse. Singular values count as 0 up to `atol`, or `rtol` times the largest. Without either, `rtol` is
   * the dtype's `eps` times the longer side. `rcond` is another name for it. `hermitian` reads only the lower triangle.
   * @forms function out
   */
  export declare function pinv(
    A: Tensor,
    rcond?: number | Tensor | null,
    hermitian?: boolean,
    keywords?: { atol?: number | Tensor | null; rtol?: number | Tensor | null },
  ): Tensor;

  /**
   * How many singular values `pinv` would keep. `tol` is an `atol` with an `rtol` of 0.
   * @forms function out
   */
  export declare function matrixRank(
    A: Tensor,
    tol?: number | Tensor | null,
    hermitian?: boolean,
    keywords?: { atol?: number | Tensor | null; rtol?: number | Tensor | null },
  ): Tensor;

  /**
   * The determinant of each matrix.
   * @forms function out
   */
  export declare function det(A: Tensor): Tensor;

  /**
   * The sign of each determinant, and the logarithm of its size, which does not overflow.
   * @forms function out
   */
  export declare function slogdet(A: Tensor): NamedTuple<['sign', 'logabsdet']>;

  /**
   * The lower triangular `L` with `L @ L.mT = A`, from the lower triangle of `A`. With `upper`, both triangles are the
   * upper ones. A matrix that is not positive definite is refused.
   * @forms function out
   */
  export declare function cholesky(A: Tensor, keywords?: { upper?: boolean }): Tensor;

  /**
   * `Q @ R = A`, where `Q` has orthonormal columns and `R` is upper triangular. `'complete'` makes `Q` square, and
   * `'r'` leaves it empty.
   * @forms function out
   */
  export declare function qr(A: Tensor, mode?: 'reduced' | 'complete' | 'r'): NamedTuple<['Q', 'R']>;

  /**
   * `U @ diag(S) @ Vh = A`, with `S` descending. `U` and `Vh` are square unless `fullMatrices` is false. The signs of
   * the vectors may differ from PyTorch's.
   * @forms function out
   */
  export declare function svd(A: Tensor, fullMatrices?: boolean): NamedTuple<['U', 'S', 'Vh']>;

  /**
   * The singular values, descending.
   * @forms function out
   */
  export declare function svdvals(A: Tensor): Tensor;

  /**
   * The ascending eigenvalues of a symmetric matrix, and its eigenvectors as columns, whose signs may differ from
   * PyTorch's. Only the lower triangle is read, or with `'U'` the upper one.
   * @forms function out
   */
  export declare function eigh(A: Tensor, UPLO?: 'L' | 'U'): NamedTuple<['eigenvalues', 'eigenvectors']>;

  /**
   * The eigenvalues of `eigh`.
   * @forms function out
   */
  export declare function eigvalsh(A: Tensor, UPLO?: 'L' | 'U'): Tensor;

  /**
   * The cross products of the vectors of length 3 along `dim`, the last by default. Other dims broadcast.
   * @forms function out
   */
  export declare function cross(input: Tensor, other: Tensor, keywords?: { dim?: number }): Tensor;

  /**
   * `vectorNorm` over one dim, or `matrixNorm` over two. Without `ord` and `dim`, the 2-norm of all elements.
   * @forms function out
   * @complex
   */
  export declare function norm(
    A: Tensor,
    ord?: number | 'fro' | 'nuc' | null,
    dim?: Dims | null,
    keepdim?: boolean,
    keywords?: { dtype?: DType },
  ): Tensor;

  /**
   * The `ord`-norm over `dim`, or of all elements. `ord` is 2 by default, and may be 0, negative or infinite.
   * @forms function out
   * @complex
   */
  export declare function vectorNorm(
    x: Tensor,
    ord?: number,
    dim?: Dims | null,
    keepdim?: boolean,
    keywords?: { dtype?: DType },
  ): Tensor;

  /**
   * A norm of the matrices in `dim`, the last two by default: `'fro'`, the default; `'nuc'`, the sum of the singular
   * values; or the largest singular value (2), column sum (1) or row sum (Infinity). Negated, these take the smallest.
   * @forms function out
   * @complex
   */
  export declare function matrixNorm(
    A: Tensor,
    ord?: number | 'fro' | 'nuc',
    dim?: Dims,
    keepdim?: boolean,
    keywords?: { dtype?: DType },
  ): Tensor;

  /**
   * The product of `n` copies of each matrix, or of its inverse if `n` is negative.
   * @forms function out
   */
  export declare function matrixPower(A: Tensor, n: number): Tensor;

  /**
   * The condition number of each matrix: its `matrixNorm` of order `p` (2) times that of its inverse.
   * @forms function out
   */
  export declare function cond(input: Tensor, p?: number | 'fro' | 'nuc' | null): Tensor;

  /**
   * The product of two or more matrices, in the cheapest order. The first and the last may be vectors.
   * @forms function out
   * @complex
   */
  export declare function multiDot(tensors: readonly Tensor[]): Tensor;

  /**
   * The dot products of the vectors along `dim`, the last by default, after broadcasting. `x` is conjugated.
   * @forms function out
   * @complex
   * @fusion defers
   */
  export declare function vecdot(x: Tensor, y: Tensor, keywords?: { dim?: number }): Tensor;
}
