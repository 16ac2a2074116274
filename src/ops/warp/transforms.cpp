#include "ops/warp/transforms.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/copy/copy.h"
#include "kernels/warp/points.h"

namespace sw::ops {
namespace {

/// The elements in float64, rounded to `precision` first.
std::span<const double> finite_values(const Tensor& input, int position, DType precision = DType::Float64) {
  const Tensor values = as_contiguous(as_dtype(input, precision), DType::Float64);
  const std::span<const double> all(values.data<double>(), values.numel());
  for (const double value : all) {
    if (!std::isfinite(value)) fail(Error::Argument, "{} must be finite, but holds {}", Parameter{position}, value);
  }
  return all;
}

void check_single_or_double(const Tensor& input, int position) {
  if (input.dtype != DType::Float32 && input.dtype != DType::Float64)
    fail(Error::DType, "{} must be float32 or float64, not {}; convert with .float()", Parameter{position},
         input.dtype);
}

Tensor as_matrix(const Homography& m, int rows) {
  Tensor result = new_tensor({rows, 3}, DType::Float64);
  std::copy_n(m.begin(), 3 * rows, result.data<double>());
  return result;
}

Tensor transform_between(const Tensor& src, const Tensor& dst, int count) {
  float corners[2][8];
  for (const int position : {0, 1}) {
    const Tensor& points = position == 0 ? src : dst;
    if (points.numel() != 2 * int64_t{count} || points.sizes.back() != 2)
      fail(Error::Shape, "{} must be points of shape [{}, 2], not {}", Parameter{position}, count, points.sizes);
    std::ranges::copy(finite_values(points, position, DType::Float32), corners[position]);
  }
  Homography m;
  if (!solve_homography(m, corners[0], corners[1], count) && count == 3) m = {};
  return as_matrix(m, count - 1);
}

}  // namespace

Homography to_homography(const Tensor& matrix, int rows, int position) {
  if (matrix.sizes != Dims{rows, 3})
    fail(Error::Shape, "{} must have shape [{}, 3], not {}", Parameter{position}, rows, matrix.sizes);
  check_single_or_double(matrix, position);
  Homography m{0, 0, 0, 0, 0, 0, 0, 0, 1};
  std::ranges::copy(finite_values(matrix, position), m.begin());
  return m;
}

Homography inverse_of(const Homography& m) {
  const auto at = [&](size_t row, size_t col) { return m[row % 3 * 3 + col % 3]; };
  Homography inverse;
  for (size_t i = 0; i < 9; ++i) {
    const auto [row, col] = std::pair(i % 3, i / 3);
    inverse[i] = at(row + 1, col + 1) * at(row + 2, col + 2) - at(row + 1, col + 2) * at(row + 2, col + 1);
  }
  const double determinant = m[0] * inverse[0] + m[1] * inverse[3] + m[2] * inverse[6];
  for (double& entry : inverse) entry *= determinant != 0 ? 1 / determinant : 0;
  return inverse;
}

// Each point gives two homogeneous equations in the nine entries. Gauss-Jordan elimination runs up to the first column
// without a pivot, whose entry is then set to 1.
bool solve_homography(Homography& m, const float* from, const float* to, size_t count) {
  constexpr size_t kLast = 8;
  Homography equations[kLast] = {};
  for (size_t i = 0; i < 2 * count; ++i) {
    const float point[] = {from[i / 2 * 2], from[i / 2 * 2 + 1], 1};
    for (size_t j = 0; j < 3; ++j) {
      equations[i][i % 2 * 3 + j] = point[j];
      // Both libraries round these products to float32.
      if (count == 4 || j == 2) equations[i][6 + j] = -point[j] * to[i];
    }
  }
  if (count == 3) equations[6][6] = equations[7][7] = 1;
  size_t solved = 0;
  for (; solved < kLast; ++solved) {
    Homography& pivot = equations[solved];
    for (Homography& other : std::span(equations).subspan(solved)) {
      if (std::abs(other[solved]) > std::abs(pivot[solved])) std::swap(other, pivot);
    }
    if (std::abs(pivot[solved]) < 100 * DBL_EPSILON) break;
    for (Homography& other : equations) {
      const double factor = other[solved] / pivot[solved];
      for (size_t j = solved; j <= kLast && &other != &pivot; ++j) other[j] -= factor * pivot[j];
    }
  }
  m = {};
  double squares = m[solved] = 1;
  for (size_t i = 0; i < solved; ++i) {
    m[i] = 0 - equations[i][solved] / equations[i][i];
    squares += m[i] * m[i];
  }
  if (solved == kLast) return true;
  for (double& entry : m) entry /= std::sqrt(squares);
  return false;
}

Tensor cv_get_affine_transform(const Tensor& src, const Tensor& dst) { return transform_between(src, dst, 3); }

Tensor cv_get_perspective_transform(const Tensor& src, const Tensor& dst) { return transform_between(src, dst, 4); }

Tensor cv_get_rotation_matrix2_d(const Value& center, double angle, double scale) {
  if (!center.is_list() || center.item_count != 2) center.fail_expected("[x, y]");
  const double x = static_cast<float>(center.items()[0].to_double());
  const double y = static_cast<float>(center.items()[1].to_double());
  if (!std::isfinite(x + y + angle + scale))
    fail(Error::Argument, "center, angle and scale must be finite, not [{}, {}], {} and {}", x, y, angle, scale);
  const double radians = angle * (std::numbers::pi / 180);
  const double cosine = std::cos(radians) * scale;
  const double sine = std::sin(radians) * scale;
  return as_matrix({cosine, sine, (1 - cosine) * x - sine * y, -sine, cosine, sine * x + (1 - cosine) * y}, 2);
}

Tensor cv_invert_affine_transform(const Tensor& m) {
  return as_dtype(as_matrix(inverse_of(to_homography(m, 2, 0)), 2), m.dtype);
}

Tensor cv_perspective_transform(const Tensor& src, const Tensor& m) {
  if (src.rank() != 3 || src.sizes[2] < 2 || src.sizes[2] > 3)
    fail(Error::Shape, "src must be points of shape [N, 1, 2] or [N, 1, 3], not {}; write reshape(-1, 1, 2)",
         src.sizes);
  const int64_t from = src.sizes[2];
  if (m.rank() != 2 || m.sizes[1] != from + 1 || m.sizes[0] < 3 || m.sizes[0] > from + 1)
    fail(Error::Shape, "m must have shape [{}, {}], not {}", from + 1, from + 1, m.sizes);
  check_single_or_double(src, 0);
  const Tensor result = new_tensor({src.sizes[0], src.sizes[1], m.sizes[0] - 1}, DType::Float64);
  transform_points(result.data<double>(), finite_values(src, 0).data(), src.numel() / from, finite_values(m, 1).data(),
                   from, result.sizes[2]);
  return as_dtype(result, src.dtype);
}

}  // namespace sw::ops
