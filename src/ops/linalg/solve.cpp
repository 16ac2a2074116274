#include "ops/linalg/solve.h"

#include "engine/copy/copy.h"
#include "engine/linalg/elimination.h"
#include "ops/join/triangular.h"
#include "ops/linalg/matrices.h"
#include "ops/matmul/matmul.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/pointwise/transcendental.h"
#include "ops/reduce/sum.h"
#include "ops/view/dim_views.h"
#include "ops/view/reshape.h"

namespace sw::ops {
namespace {

void check_regular(const Tensor& a, const Failure& failure) {
  if (failure.detail != 0)
    fail_at(a, failure.index, "{}{} is singular: pivot {} is 0; linalg.pinv and linalg.lstsq take such matrices",
            failure.detail);
}

using Solver = FunctionRef<void(const Batch& x, const Batch& a, const Batch& b)>;

/// Broadcasts `a x = b`, or `x a = b`. The systems that share a matrix become one with more columns, so that no matrix
/// is factored twice.
Tensor solve_each(const Tensor& a, const Tensor& b, bool is_left, Solver solver) {
  check_min_rank(b, 2);
  const Tensor sides = is_left ? b : matrix_transpose(b);
  const int64_t n = cols_of(a);
  if (rows_of(sides) != n)
    fail(Error::Shape, "shapes {} and {} do not fit {} = B", a.sizes, b.sizes, is_left ? "A @ X" : "X @ A");
  Dims shape = broadcast_shapes(batch_of(a), batch_of(b));
  const int batch_rank = shape.size();
  shape.append({{n, cols_of(sides)}});
  const Tensor matrices = with_min_rank(is_left ? a : matrix_transpose(a), shape.size());
  const Tensor given = expand(sides, shape);
  const Tensor x = new_matrices(given, n, cols_of(sides));

  Dims order;
  Dims shared{batch_rank};
  Dims folded{1, n, cols_of(sides)};
  for (int d = 0; d < batch_rank; ++d) {
    const bool is_shared = matrices.sizes[d] == 1;
    (is_shared ? shared : order).push_back(d);
    folded[is_shared ? 2 : 0] *= shape[d];
  }
  order.append(shared);
  order.push_back(batch_rank + 1);
  const Tensor source = permute(given, order);
  const Tensor all_sides = reshape(source, folded);
  const bool has_shared = folded[2] != cols_of(sides);
  const Tensor solutions = has_shared ? new_tensor(folded, x.dtype) : x;
  solver(Batch(solutions), Batch(matrices), Batch(all_sides));
  if (has_shared) copy_elements(permute(x, order), view_shape(solutions, source.sizes));
  return is_left ? x : matrix_transpose(x);
}

/// The pivots of each matrix, along the last dim.
Tensor pivots_of(const Tensor& a) {
  check_square_matrices(a);
  // With the batch innermost, products over few pivots run across the matrices.
  Dims sizes = batch_of(a);
  sizes.insert(0, cols_of(a));
  Tensor pivots = new_tensor(sizes, a.dtype);
  pivots.insert_dim(pivots.rank(), sizes[0], pivots.strides[0]);
  pivots.erase_dim(0);
  if (!a.empty()) find_pivots(Batch(unsqueeze(pivots, -2)), Batch(a));
  return pivots;
}

}  // namespace

Tensor linalg_inv(const Tensor& a) {
  check_square_matrices(a);
  const Tensor x = new_matrices(a, cols_of(a), cols_of(a));
  if (!a.empty()) check_regular(a, solve_systems(Batch(x), Batch(a), {}));
  return x;
}

Tensor inverse(const Tensor& input) { return linalg_inv(input); }

Tensor linalg_solve(const Tensor& a, const Tensor& b, Flag left) {
  check_square_matrices(a);
  check_same_dtype(a, b);
  const bool is_vector = is_vectors_for(a, b);
  if (is_vector && left == false) fail(Error::Shape, "B {} counts as vectors, which need left: true", b.sizes);
  const auto solver = [&](const Batch& x, const Batch& matrices, const Batch& sides) {
    if (!a.empty()) check_regular(a, solve_systems(x, matrices, sides));
  };
  Tensor x = solve_each(a, is_vector ? unsqueeze(b, -1) : b, left.value_or(true), solver);
  if (is_vector) x.erase_dim(x.rank() - 1);
  return x;
}

Tensor linalg_solve_triangular(const Tensor& a, const Tensor& b, bool upper, Flag left, Flag unitriangular) {
  check_square_matrices(a);
  const bool is_left = left.value_or(true);
  return solve_each(a, as_dtype(b, a.dtype), is_left, [&](const Batch& x, const Batch& matrices, const Batch& sides) {
    if (x.rows != 0 && x.cols != 0) solve_triangles(x, matrices, sides, {upper == is_left, unitriangular == true});
  });
}

Tensor linalg_det(const Tensor& a) { return prod(pivots_of(a), -1, {}, {}, {}); }

Tensor det(const Tensor& input) { return linalg_det(input); }

Results linalg_slogdet(const Tensor& a) {
  const Tensor pivots = pivots_of(a);
  const int64_t last[] = {-1};
  return {prod(sign(pivots), -1, {}, {}, {}), sum(log(abs(pivots)), last)};
}

Tensor linalg_cholesky(const Tensor& a, Flag upper) {
  check_square_matrices(a);
  const Tensor factor = new_matrices(a, cols_of(a), cols_of(a));
  if (a.empty()) return factor;
  const Batch factors(factor);
  const Batch matrices(a);
  const Failure failure =
      upper == true ? factor_cholesky(factors, matrices) : factor_cholesky(factors.transposed(), matrices.transposed());
  if (failure.detail != 0)
    fail_at(a, failure.index, "{}{} is not positive definite: its leading minor of order {} is not", failure.detail);
  return factor;
}

Tensor linalg_matrix_power(const Tensor& a, int64_t n) {
  check_square(a);
  if (n == 0 || n == 1) return copy_of(n == 1 ? a : expand(eye(cols_of(a), {}, a.dtype, {}), a.sizes), a.dtype);
  const Tensor base = n < 0 ? linalg_inv(a) : a;
  const uint64_t exponent = n < 0 ? 0 - static_cast<uint64_t>(n) : n;
  // Two tensors take turns to hold the power, so memory does not grow with the exponent.
  Tensor power = base;
  Tensor spare = base;
  const auto multiply = [&](const Tensor& factor) {
    const Tensor product = matmul(power, factor, spare.storage != base.storage ? Out(&spare, false, false) : Out());
    spare = power;
    power = product;
  };
  for (int bit = 62 - __builtin_clzll(exponent); bit >= 0; --bit) {
    multiply(power);
    if ((exponent >> bit & 1) != 0) multiply(base);
  }
  return power;
}

Tensor matrix_power(const Tensor& input, int64_t n) { return linalg_matrix_power(input, n); }

Results slogdet(const Tensor& input) { return linalg_slogdet(input); }

Tensor logdet(const Tensor& input) {
  const TensorList parts = linalg_slogdet(input).tensors;
  return add(log(parts[0]), parts[1]);
}

Tensor cholesky_solve(const Tensor& input, const Tensor& input2, Flag upper) {
  check_square_matrices(input2);
  check_same_dtype(input, input2);
  const Tensor lower = upper == true ? matrix_transpose(input2) : input2;
  return linalg_solve_triangular(matrix_transpose(lower), linalg_solve_triangular(lower, input, false), true);
}

}  // namespace sw::ops
