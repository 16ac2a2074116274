#include "engine/linalg/inverse_iteration.h"

#include <algorithm>
#include <cmath>

#include "kernels/linalg/rows.h"

namespace sw {
namespace {

/// A vector leans towards another by about 1e-15 over the distance of their values, as a share of the largest. From
/// this distance on, float32 does not show that.
constexpr double kApart = 3e-7;

/// Far below rounding. It stands in for a pivot of 0, and a smaller element of a vector is dropped.
constexpr double kTiny = 1e-30;

/// Solves `(t - value) z = e_r` by eliminating from both ends towards row r, for the r that makes z longest.
void solve_twisted(const Band& t, double value, double* z, double* down, double* up) {
  const size_t last = t.size - 1;
  const auto step = [&](size_t row, double beside, double& pivot) {
    const double ratio = beside / (std::abs(pivot) < kTiny ? kTiny : pivot);
    pivot = (t.diagonal[row] - value) - ratio * beside;
    return ratio;
  };
  double above = t.diagonal[0] - value;
  double below = t.diagonal[last] - value;
  down[0] = up[last] = 0;
  for (size_t i = 0; i < last; ++i) {
    down[i + 1] = step(i + 1, t.beside[i], above);
    up[last - i - 1] = step(last - i - 1, t.beside[last - i - 1], below);
  }
  size_t twist = 0;
  double least = INFINITY;
  for (size_t i = 0; i <= last; ++i) {
    const double pivot = t.diagonal[i] - value - (i > 0 ? down[i] * t.beside[i - 1] : 0) - up[i] * t.beside[i];
    if (std::abs(pivot) < least) least = std::abs(pivot), twist = i;
  }
  const auto next = [](double ratio, double known) { return std::abs(known) < kTiny * kTiny ? 0 : -ratio * known; };
  double known = z[twist] = 1;
  for (size_t i = twist; i > 0; --i) z[i - 1] = known = next(down[i], known);
  known = 1;
  for (size_t i = twist; i < last; ++i) z[i + 1] = known = next(up[i], known);
}

/// Makes row `k` a unit vector along every `step`th element of `z`, at right angles to the rows from `near` on.
bool add_vector(const Matrix& rows, size_t size, size_t k, size_t near, const double* z, size_t step) {
  const Matrix row = rows.from(k);
  for (size_t i = 0; i < size; ++i)
    write(row.at(0, i), static_cast<float>(std::abs(z[i * step]) < kTiny ? 0 : z[i * step]));
  const double before = dot_rows(row, row.data, size);
  for (size_t j = near; j < k; ++j) subtract_multiple(row.data, size, rows.from(j), dot_rows(row, rows.at(j), size));
  const double square = dot_rows(row, row.data, size);
  divide_row(row, size, std::sqrt(square));
  // If much of the vector was along the others, rounding has spoilt what is left.
  return square > 0.9 * before && square > 0.01;
}

}  // namespace

bool find_vectors(const Band& band, const double* values, const Matrix& left, const Matrix* right, double* scratch) {
  const size_t n = band.size;
  // A bidiagonal matrix's entries, in turn beside a diagonal of zeros, make a symmetric one. Its eigenvectors hold
  // the elements of the right and the left singular vectors in turn.
  const size_t size = right != nullptr ? 2 * n : n;
  const Band t = right != nullptr ? Band{scratch, scratch + size, size} : band;
  for (size_t i = 0; i < size && right != nullptr; ++i) {
    t.diagonal[i] = 0;
    t.beside[i] = (i % 2 == 0 ? band.diagonal : band.beside)[i / 2];
  }
  double* const z = scratch + 2 * size;
  const double apart = kApart * std::max(std::abs(values[0]), std::abs(values[n - 1]));
  for (size_t k = 0, near = 0; k < n; ++k) {
    while (std::abs(values[k] - values[near]) > apart) ++near;
    solve_twisted(t, values[k], z, z + size, z + 2 * size);
    if (right != nullptr && !add_vector(*right, n, k, near, z, 2)) return false;
    if (!add_vector(left, n, k, near, z + size / n - 1, size / n)) return false;
  }
  return true;
}

}  // namespace sw
