#include "ops/warp/opencv.h"

#include <algorithm>
#include <cmath>

#include "engine/warp/warp.h"
#include "ops/common/picture.h"
#include "ops/resize/weights.h"
#include "ops/view/views.h"
#include "ops/warp/transforms.h"

namespace sw::ops {
namespace {

constexpr int64_t kFillOutliers = 8;
constexpr int64_t kInverseMap = 16;

/// A picture, and how a call samples it.
struct Warp {
  Tensor picture;
  Sampling sampling;
  /// Whether positions are rounded to 1/32 of a pixel. OpenCV 5 still does so where it has no newer kernel.
  bool snaps;

  Warp(const Tensor& src, const Value& flags, int64_t other_flags, const Value& border_mode, const Value& border_value)
      : picture(as_picture(src)) {
    constexpr int kTaps[] = {1, 2, 4, 2, kMostSampledTaps};
    const uint64_t method = (flags.is_none() && other_flags != 0 ? 1 : flags.to_int()) & ~other_flags;
    if (method >= std::size(kTaps)) flags.fail_expected("INTER_NEAREST, INTER_LINEAR, INTER_CUBIC or INTER_LANCZOS4");
    const int taps = kTaps[method];
    const int64_t channels = picture.sizes[2];
    snaps = taps == kMostSampledTaps || (taps <= 2 && (channels == 2 || channels > 4));
    sampling = {taps, taps == kMostSampledTaps ? lanczos_table() : nullptr, to_border(border_mode, Border::Constant),
                to_color(border_value, picture).data()};
  }

  static const float* lanczos_table() {
    const auto table = temporary<float>(uint64_t{kTableSteps} * kMostSampledTaps);
    for (size_t step = 0; step < kTableSteps; ++step) {
      double weights[kMostSampledTaps];
      neighbour_weights(FilterKind::Lanczos4, static_cast<double>(step) / kTableSteps, weights);
      std::ranges::copy(weights, &table[step * kMostSampledTaps]);
    }
    return table.data();
  }

  Tensor run(int64_t height, int64_t width, PointSource source) const {
    const Tensor result = new_tensor({height, width, picture.sizes[2]}, picture.dtype);
    warp(unsqueeze(result, 0), unsqueeze(picture, 0), sampling,
         [&](Points& points, size_t row, size_t col, size_t count) {
           source(points, row, col, count);
           if (snaps && sampling.taps > 1) snap_points(points, count, kTableSteps);
         });
    return picture_result(result);
  }
};

/// One coordinate of an affine warp as OpenCV's older kernels round it: two terms with 10 bits of fraction, whose sum
/// goes to the nearest of `steps` positions in a pixel, with halves upwards.
void set_fixed_point(float* coordinates, const double* m, double row, double col, size_t count, double steps) {
  constexpr double kUnit = 1024;
  const double start = std::rint((m[1] * row + m[2]) * kUnit) + kUnit / steps / 2;
  for (size_t i = 0; i < count; ++i, ++col)
    coordinates[i] = static_cast<float>(std::floor((start + std::rint(m[0] * col * kUnit)) * (steps / kUnit)) / steps);
}

Tensor warp_by_matrix(const Tensor& src, const Tensor& matrix, int rows, const Value& dsize, const Value& flags,
                      const Value& border_mode, const Value& border_value) {
  const Warp plan(src, flags, kFillOutliers | kInverseMap, border_mode, border_value);
  Homography m = to_homography(matrix, rows, 1);
  if (flags.is_none() || (flags.to_int() & kInverseMap) == 0) m = inverse_of(m);
  // The older kernels take a divisor of 0 for the origin.
  if (plan.snaps && m == Homography{}) m.back() = 1;
  const Size size = dsize.is_none() ? Size{} : to_size(dsize, 0);
  const bool has_size = size.width != 0 && size.height != 0;
  const auto source = [&](Points& points, size_t row, size_t col, size_t count) {
    if (plan.snaps && rows == 2) {
      const double steps = plan.sampling.taps == 1 ? 1 : kTableSteps;
      set_fixed_point(points.x, m.data(), row, col, count, steps);
      return set_fixed_point(points.y, m.data() + 3, row, col, count, steps);
    }
    Line lines[3];
    for (size_t i = 0; i < 3; ++i)
      lines[i] = {static_cast<float>(m[3 * i]), static_cast<float>(m[3 * i + 1] * row + m[3 * i + 2])};
    project_points(points, lines, rows == 3, static_cast<float>(col), count);
  };
  return plan.run(has_size ? size.height : src.sizes[0], has_size ? size.width : src.sizes[1], source);
}

}  // namespace

Tensor cv_warp_affine(const Tensor& src, const Tensor& m, const Value& dsize, const Value& flags,
                      const Value& border_mode, const Value& border_value) {
  return warp_by_matrix(src, m, 2, dsize, flags, border_mode, border_value);
}

Tensor cv_warp_perspective(const Tensor& src, const Tensor& m, const Value& dsize, const Value& flags,
                           const Value& border_mode, const Value& border_value) {
  return warp_by_matrix(src, m, 3, dsize, flags, border_mode, border_value);
}

Tensor cv_remap(const Tensor& src, const Tensor& map1, const Tensor* map2, const Value& interpolation,
                const Value& border_mode, const Value& border_value) {
  const Warp plan(src, interpolation, 0, border_mode, border_value);
  const Tensor& second = map2 != nullptr ? *map2 : map1;
  const int64_t coordinates = map1.rank() == 3 ? map1.sizes[2] : static_cast<int>(map1.rank() == 2);
  if (coordinates != (map2 != nullptr ? 1 : 2) || map1.sizes != second.sizes || map1.empty()) {
    fail(Error::Shape, "the maps must be two of one shape [H, W], or [H, W, 2] and null, not {} and {}", map1.sizes,
         map2 != nullptr ? map2->sizes : Dims());
  }
  if (map1.dtype != DType::Float32 || second.dtype != DType::Float32)
    fail(Error::DType, "the maps must be float32, not {} and {}; convert with .float()", map1.dtype, second.dtype);
  const Plane xs{map1.data(), map1.step(1), map1.step(0)};
  const Plane ys{second.data() + (map2 != nullptr ? 0 : map1.step(2)), second.step(1), second.step(0)};
  return plan.run(map1.sizes[0], map1.sizes[1], [&](Points& points, size_t row, size_t col, size_t count) {
    const auto read_into = [&](float* coordinates, const Plane& map) {
      const Plane target = dense_plane(reinterpret_cast<char*>(coordinates), count, sizeof(float));
      move_plane(target, map.from(row, col), 1, count, sizeof(float));
    };
    read_into(points.x, xs);
    read_into(points.y, ys);
  });
}

}  // namespace sw::ops
