#include "engine/linalg/spectrum.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "engine/linalg/inverse_iteration.h"
#include "engine/linalg/qr_iteration.h"
#include "engine/linalg/tuning.h"
#include "kernels/linalg/rows.h"

namespace sw {
namespace {

/// Divides the rows by the power of two that brings the largest element near 1, and returns it. If an element is not
/// finite, returns that instead.
double normalize(const Matrix& a, size_t rows) {
  const size_t count = rows * a.pitch / a.width;
  const double largest = std::abs(a.get(0, find_largest(a, count)));
  if (!std::isfinite(largest)) return largest;
  const auto power = __builtin_bit_cast(double, __builtin_bit_cast(uint64_t, largest) >> 52 << 52);
  const double scale = largest == 0 ? 1 : std::max(power, DBL_MIN);
  divide_row(a, count, scale);
  return scale;
}

/// The band and the vectors of one decomposition. Without `right` it is symmetric.
struct Spectrum {
  Band band;
  /// Each has `vectors` rows, which is 0 or the size of the band.
  const Matrix& left;
  const Matrix* right;
  size_t vectors;

  /// Finds the values and the vectors of the band, in PyTorch's order. `logs` are two matrices for rotations.
  bool solve(const Matrix* logs) const {
    return (left.is_single() && is_large() && vectors != 0 && try_values_first(logs)) || iterate(logs);
  }

  bool is_large() const { return band.size >= tuning::linalg::kInverseIterationRows; }

  bool iterate(const Matrix* logs) const {
    // Inverse iteration needs all digits, and the values must not depend on whether vectors are wanted.
    const double epsilon = left.is_single() && !is_large() ? 0x1p-27 : 0x1p-53;
    RotatedVectors turned_left(left, vectors, logs[0]);
    RotatedVectors turned_right(right != nullptr ? *right : left, vectors, logs[1]);
    if (right != nullptr) set_identity(*right, vectors);
    set_identity(left, vectors);
    if (!diagonalize(band, epsilon, turned_left, right != nullptr ? &turned_right : nullptr)) return false;
    sort();
    return true;
  }

  /// Finds the values alone, and the vectors from them. If that fails, it leaves all as it was.
  bool try_values_first(const Matrix* logs) const {
    const size_t n = band.size;
    // A log has room for 32 rotations for each row.
    static_assert((2 + kInverseIterationScratch) * sizeof(double) <= 32 * sizeof(Rotation));
    double* const values = doubles_in(logs[0]);
    std::copy_n(band.diagonal, n, values);
    std::copy_n(band.beside, n, values + n);
    if (Spectrum{{values, values + n, n}, left, right, 0}.iterate(logs) &&
        find_vectors(band, values, left, right, values + 2 * n)) {
      std::copy_n(values, n, band.diagonal);
      return true;
    }
    std::memset(left.data, 0, n * left.pitch);
    if (right != nullptr) std::memset(right->data, 0, n * right->pitch);
    return false;
  }

  void sort() const {
    double* const values = band.diagonal;
    for (size_t i = 0; i < band.size; ++i) {
      size_t best = i;
      for (size_t j = i + 1; j < band.size; ++j) {
        if (right != nullptr ? std::abs(values[j]) > std::abs(values[best]) : values[j] < values[best]) best = j;
      }
      std::swap(values[i], values[best]);
      swap_rows(left, i, best, vectors);
      if (right == nullptr) continue;
      swap_rows(*right, i, best, vectors);
      if (values[i] < 0) divide_row(right->from(i), vectors, -1);
      values[i] = std::abs(values[i]);
    }
  }

  void store_values(const Plane& target, double scale) const {
    for (size_t i = 0; i < band.size; ++i) Matrix{target.at(0, i), 0, left.width}.set(0, 0, band.diagonal[i] * scale);
  }
};

/// Sets `rows` rows to NaN, which is all ones.
void set_nan(const Matrix& matrix, size_t rows) { std::memset(matrix.data, 0xFF, rows * matrix.pitch); }

}  // namespace

Failure decompose_symmetric(const Batch& values, const Batch& vectors, const Batch& a) {
  if (try_in_lanes(LaneTask::Eigenvalues, a, values, vectors)) return {};
  const size_t n = a.rows;
  const size_t wanted = vectors.cols;
  const auto decompose = [&](size_t index, const Matrix* matrices) -> Failure {
    const Matrix& upper = matrices[0];
    const Reflections q{matrices[1], doubles_in(matrices[2]), n};
    const Spectrum spectrum{{q.taus + n, q.taus + 2 * n, n}, matrices[3], nullptr, wanted};
    a.load(index, upper);
    for (size_t i = 1; i < n; ++i) {
      if (i >= 4) std::memset(upper.at(i), 0, i * a.width);
      for (size_t j = i / 4 * 4; j < i; ++j) upper.set(i, j, upper.get(j, i));
    }
    const double scale = normalize(upper, n);
    if (std::isnan(scale)) return {index, kHasNan};
    if (std::isinf(scale)) {
      set_nan(spectrum.left, wanted);
    } else {
      reduce_to_tridiagonal(upper, q, spectrum.band, matrices[4]);
      if (!spectrum.solve(matrices + 5)) return {index, kDoesNotConverge};
      multiply_by_q(spectrum.left, wanted, q, n - 1);
    }
    spectrum.store_values(values[index], scale);
    vectors.transposed().store(index, spectrum.left);
    return {};
  };
  return for_each_matrix(a.count, a.width, Work{n} * n * (2 * n + 6 * wanted + 500),
                         {{n + 1, n},
                          {n, n},
                          room_for<double>(3 * n),
                          {wanted, RotatedVectors::cols_for(n)},
                          {2, n},
                          RotatedVectors::log_for(wanted),
                          {}},
                         decompose);
}

Failure decompose_singular(const Batch& u, const Batch& values, const Batch& v, const Batch& a) {
  if (try_in_lanes(LaneTask::Svd, a, values, u, v)) return {};
  const size_t m = a.rows;
  const size_t n = a.cols;
  const size_t wanted = v.cols;
  // The triangle of a QR decomposition has the same singular values, and is cheaper to reduce.
  const size_t triangle = m >= 2 * n && m >= 32 ? n : 0;
  const auto decompose = [&](size_t index, const Matrix* matrices) -> Failure {
    double* const numbers = doubles_in(matrices[3]);
    const Reflections q{matrices[0], numbers, m};
    const Reflections left = triangle != 0 ? Reflections{matrices[1], numbers + n, n} : q;
    const Reflections right{matrices[2], numbers + 2 * n, n};
    const Spectrum spectrum{{numbers + 3 * n, numbers + 4 * n, n}, matrices[4], &matrices[5], wanted};
    a.transposed().load(index, q.vectors);
    const double scale = normalize(q.vectors, n);
    if (std::isnan(scale)) return {index, kHasNan};
    if (std::isinf(scale)) {
      set_nan(spectrum.left, u.cols);
      set_nan(*spectrum.right, wanted);
    } else {
      reduce_to_triangle(q, triangle, left.vectors);
      reduce_to_bidiagonal(left, right, spectrum.band, matrices[6]);
      if (!spectrum.solve(matrices + 7)) return {index, kDoesNotConverge};
      set_identity(spectrum.left.from(wanted, wanted), u.cols - wanted);
      multiply_by_q(spectrum.left, triangle != 0 ? wanted : u.cols, left, n);
      multiply_by_q(spectrum.left, u.cols, q, triangle);
      multiply_by_q(*spectrum.right, wanted, right, n - 1);
    }
    spectrum.store_values(values[index], scale);
    u.transposed().store(index, spectrum.left);
    v.transposed().store(index, *spectrum.right);
    return {};
  };
  const size_t strips = RotatedVectors::cols_for(n);
  return for_each_matrix(a.count, a.width, Work{n} * (Work{m} * (3 * n + 4 * u.cols) + Work{n} * (12 * wanted + 1000)),
                         {{n, m},
                          {triangle, n},
                          {n, n},
                          room_for<double>(5 * n),
                          {u.cols, std::max(m, strips)},
                          {wanted, strips},
                          {2, m},
                          RotatedVectors::log_for(wanted),
                          RotatedVectors::log_for(wanted)},
                         decompose);
}

}  // namespace sw
