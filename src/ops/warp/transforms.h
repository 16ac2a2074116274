// The matrices of affine and perspective transforms.
#pragma once

#include <array>

#include "ops/common/value.h"

namespace sw::ops {

/// Three rows of three. An affine transform ends in 0, 0, 1.
using Homography = std::array<double, 9>;

/// A finite float matrix of `rows`, which is 2 or 3, by 3. Messages name the parameter at `position`.
Homography to_homography(const Tensor& matrix, int rows, int position);

/// As in OpenCV, the inverse of a singular matrix is 0.
Homography inverse_of(const Homography& m);

/// The transform that takes `count` points, which is 3 or 4, to others. They are pairs of x and y. If none ends in 1,
/// this returns false, and leaves a solution with a norm of 1.
bool solve_homography(Homography& m, const float* from, const float* to, size_t count);

Tensor cv_get_affine_transform(const Tensor& src, const Tensor& dst);
Tensor cv_get_perspective_transform(const Tensor& src, const Tensor& dst);
Tensor cv_get_rotation_matrix2_d(const Value& center, double angle, double scale);
Tensor cv_invert_affine_transform(const Tensor& m);
Tensor cv_perspective_transform(const Tensor& src, const Tensor& m);

}  // namespace sw::ops
