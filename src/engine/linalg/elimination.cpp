#include "engine/linalg/elimination.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "engine/linalg/tuning.h"
#include "engine/matmul/matmul.h"
#include "kernels/linalg/rows.h"

namespace sw {
namespace {

namespace tuned = tuning::linalg;

Tensor tensor_of(const Plane& plane, size_t rows, size_t cols, size_t width) {
  const auto size = static_cast<Step>(width);
  return {.storage = plane.data,
          .dtype = width == 4 ? DType::Float32 : DType::Float64,
          .sizes = {rows, cols},
          .strides = {plane.row / size, plane.col / size}};
}

/// `c -= a b`, where `c` is `m` by `n` and each sum has `k` terms.
void subtract_product(const Matrix& c, const Plane& a, const Plane& b, size_t m, size_t n, size_t k) {
  if (m == 0 || k == 0) return;
  const Tensor sums = tensor_of(c.plane(), m, n, c.width);
  multiply_matrices(sums, tensor_of(a, m, k, c.width), tensor_of(b, k, n, c.width),
                    {.addend = &sums, .subtracts = true});
}

/// Solves a triangular system in place, by halves.
struct Substitution {
  Plane a;
  const Matrix& x;
  size_t cols;
  Triangle triangle;
  /// Whether `x` is lower triangular, as the identity is, so that its zeros can be skipped.
  bool skips_zeros = false;

  void solve(size_t begin, size_t end) const {
    const bool is_upper = triangle.is_upper;
    if (end - begin > tuned::kSubstitutedRows) {
      const size_t middle = begin + (end - begin + 8) / 16 * 8;
      const size_t known[] = {is_upper ? middle : begin, is_upper ? end : middle};
      const size_t rest[] = {is_upper ? begin : middle, is_upper ? middle : end};
      solve(known[0], known[1]);
      subtract_product(x.from(rest[0]), a.from(rest[0], known[0]), x.plane(known[0]), rest[1] - rest[0],
                       skips_zeros ? middle : cols, known[1] - known[0]);
      return solve(rest[0], rest[1]);
    }
    for (size_t done = 0; done < end - begin; ++done) {
      const size_t i = is_upper ? end - 1 - done : begin + done;
      const size_t known = is_upper ? i + 1 : begin;
      const double divisor = triangle.is_unit ? 1 : Matrix{a.at(i, i), 0, x.width}.get(0, 0);
      eliminate(x.at(i), skips_zeros ? i : cols, x.from(known), done, a.at(i, known), a.col, divisor);
    }
  }
};

/// Factors `a` in place into L and U, and notes the row that each step swapped in. Returns the first pivot that is 0,
/// counted from 1. The columns of a panel are held as the rows of `panel`, so both factors grow by row operations.
size_t factor_lu(const Matrix& a, size_t n, const Matrix& panel, size_t* swaps) {
  size_t zero_pivot = 0;
  for (size_t first = 0; first < n; first += tuned::kPanel) {
    const size_t count = std::min(tuned::kPanel, n - first);
    const size_t end = first + count;
    move_plane(panel.plane(0, first), a.plane(first, first).transposed(), count, n - first, a.width);
    for (size_t j = 0, k = first; j < count; ++j, ++k) {
      eliminate(panel.at(j, k), n - k, panel.from(0, k), j, a.at(first, k), a.plane().row, 1);
      const size_t row = swaps[k] = k + find_largest(panel.from(j, k), n - k);
      const double pivot = panel.get(j, row);
      if (row != k) swap_rows(a, k, row, n);
      for (size_t p = 0; p < count; ++p) {
        const double value = panel.get(p, row);
        panel.set(p, row, panel.get(p, k));
        panel.set(p, k, value);
        if (p <= j) a.set(k, first + p, value);
      }
      if (pivot != 0) divide_row(panel.from(j, k + 1), n - k - 1, pivot);
      if (pivot == 0 && zero_pivot == 0) zero_pivot = k + 1;
      eliminate(a.at(k, k + 1), n - k - 1, a.from(first, k + 1), j, a.at(k, first), a.plane().col, 1);
    }
    if (end == n) break;
    move_plane(a.plane(end, first), panel.plane(0, end).transposed(), n - end, count, a.width);
    subtract_product(a.from(end, end), a.plane(end, first), a.plane(first, end), n - end, n - end, count);
  }
  return zero_pivot;
}

}  // namespace

Failure solve_systems(const Batch& x, const Batch& a, const Batch& b) {
  const size_t n = a.rows;
  const bool inverts = b.count == 0;
  if (try_in_lanes(inverts ? LaneTask::Invert : LaneTask::Solve, a, x, b)) return {};
  const auto solve = [&](size_t index, const Matrix* matrices) -> Failure {
    const Matrix& factors = matrices[0];
    const Matrix& solution = matrices[1];
    auto* const swaps = reinterpret_cast<size_t*>(matrices[3].data);
    a.load(index, factors);
    if (const size_t pivot = factor_lu(factors, n, matrices[2], swaps); pivot != 0) return {index, pivot};
    if (inverts) {
      set_identity(solution, n);
    } else {
      b.load(index, solution);
      for (size_t i = 0; i < n; ++i) swap_rows(solution, i, swaps[i], x.cols);
    }
    Substitution{factors.plane(), solution, x.cols, {false, true}, inverts}.solve(0, n);
    Substitution{factors.plane(), solution, x.cols, {true, false}}.solve(0, n);
    x.store(index, solution);
    for (size_t i = n; inverts && i-- > 0;) swap_rows({x[index].data, n * x.width, x.width}, i, swaps[i], n);
    return {};
  };
  return for_each_matrix(a.count, a.width, Work{n} * n * (n + 2 * x.cols),
                         {{n, n}, {n, x.cols}, {std::min(n, tuned::kPanel), n}, {1, n}}, solve);
}

void find_pivots(const Batch& pivots, const Batch& a) {
  const size_t n = a.rows;
  if (try_in_lanes(LaneTask::Pivots, a, pivots)) return;
  const auto factor = [&](size_t index, const Matrix* matrices) -> Failure {
    const Matrix& factors = matrices[0];
    auto* const swaps = reinterpret_cast<size_t*>(matrices[2].data);
    a.load(index, factors);
    factor_lu(factors, n, matrices[1], swaps);
    for (size_t i = 0; i < n; ++i) factors.set(0, i, swaps[i] == i ? factors.get(i, i) : -factors.get(i, i));
    pivots.store(index, factors);
    return {};
  };
  for_each_matrix(a.count, a.width, Work{n} * n * n, {{n, n}, {std::min(n, tuned::kPanel), n}, {1, n}}, factor);
}

void solve_triangles(const Batch& x, const Batch& a, const Batch& b, Triangle triangle) {
  const size_t n = a.rows;
  for_each_matrix(a.count, a.width, Work{n} * n * x.cols, {{n, x.cols}}, [&](size_t index, const Matrix* solution) {
    b.load(index, *solution);
    Substitution{a[index], *solution, x.cols, triangle}.solve(0, n);
    x.store(index, *solution);
    return Failure{};
  });
}

Failure factor_cholesky(const Batch& u, const Batch& a) {
  const size_t n = a.rows;
  if (try_in_lanes(LaneTask::Cholesky, a, u)) return {};
  return for_each_matrix(a.count, a.width, Work{n} * n * n / 3, {{n, n}}, [&](size_t index, const Matrix* matrices) {
    const Matrix& factor = *matrices;
    a.load(index, factor);
    for (size_t k = 0; k < n; ++k) {
      const size_t first = k / tuned::kPanel * tuned::kPanel;
      const Matrix rest = factor.from(k, k);
      if (k == first) {
        const Plane above = factor.plane(0, k);
        subtract_product(rest, above.transposed(), above, std::min(tuned::kPanel, n - k), n - k, k);
      }
      eliminate(rest.data, n - k, factor.from(first, k), k - first, factor.at(first, k), factor.plane().row, 1);
      const double root = std::sqrt(rest.get(0, 0));
      if (!(root > 0 && root < INFINITY)) return Failure{index, k + 1};
      divide_row(rest, n - k, root);
      rest.set(0, 0, root);
      std::memset(factor.at(k), 0, k * a.width);
    }
    u.store(index, factor);
    return Failure{};
  });
}

}  // namespace sw
