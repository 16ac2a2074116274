#include "ops/vision/warp.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/copy/copy.h"
#include "engine/warp/warp.h"
#include "ops/join/flip_roll.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/pointwise/comparison.h"
#include "ops/view/dim_views.h"
#include "ops/view/views.h"
#include "ops/vision/images.h"
#include "ops/warp/grid_sample.h"
#include "ops/warp/transforms.h"

namespace sw::ops {
namespace {

using Pair = std::array<double, 2>;

/// From the pixels of a result to positions in the image.
struct Mapping {
  Homography matrix;
  /// The width and height of the result.
  Pair size;
  /// An affine one measures from the centres of both, and a perspective one from their corners.
  bool is_affine;
};

double finite(double number, int position) {
  if (!std::isfinite(number)) fail(Error::Argument, "{} must be finite, not {}", Parameter{position}, number);
  return number;
}

Pair to_pair(const Value& value) {
  if (!value.is_list() || value.item_count != 2) value.fail_expected("[x, y]");
  return {finite(value.items()[0].to_double(), value.position), finite(value.items()[1].to_double(), value.position)};
}

Pair size_of(const Tensor& image) {
  check_image(image);
  return {static_cast<double>(image.sizes.back()), static_cast<double>(image.sizes[image.rank() - 2])};
}

/// The inverse of a shear, a turn and a scaling about `center`, and then a shift. Angles are in degrees.
Mapping affine_mapping(const Tensor& image, const Value& center, double angle, Pair shift, double scale, Pair shear) {
  constexpr double kDegree = std::numbers::pi / 180;
  const Pair size = size_of(image);
  Pair pivot{};
  if (!center.is_none()) pivot = {to_pair(center)[0] - size[0] / 2, to_pair(center)[1] - size[1] / 2};
  const double turn = finite(angle, 1) * kDegree;
  const double slant = std::sin(shear[0] * kDegree) / std::cos(shear[0] * kDegree);
  const double a = std::cos(turn - shear[1] * kDegree) / std::cos(shear[1] * kDegree);
  const double c = std::sin(turn - shear[1] * kDegree) / std::cos(shear[1] * kDegree);
  Homography m{std::cos(turn) - c * slant, a * slant + std::sin(turn), 0, -c, a};
  for (double& entry : m) entry /= scale;
  for (const size_t i : {0, 1})
    m[3 * i + 2] = pivot[i] - m[3 * i] * (pivot[0] + shift[0]) - m[3 * i + 1] * (pivot[1] + shift[1]);
  m[8] = 1;
  return {m, size, true};
}

/// The size that holds the whole image. torchvision finds it in float32, and forgives an excess below 1e-4.
Pair expanded_size(const Mapping& mapping) {
  constexpr float kForgiven = 1e-4F;
  Pair size;
  for (const size_t i : {0, 1}) {
    const auto entry = [&](size_t j) { return static_cast<float>(mapping.matrix[3 * i + j]); };
    const auto half = [&](size_t j) { return static_cast<float>(mapping.size[j] / 2); };
    const float reach = std::abs(entry(0) * half(0)) + std::abs(entry(1) * half(1));
    const auto edge = [&](float corner) {
      return std::trunc((corner + entry(2) + half(i)) * (1 / kForgiven)) * kForgiven;
    };
    size[i] = std::ceil(edge(reach)) - std::floor(edge(-reach));
  }
  return size;
}

/// uint8 and float32 are sampled where they lie. `color` has their dtype.
Tensor warp_pixels(const Tensor& image, const Mapping& mapping, const Dims& sizes, int taps, const Tensor& color,
                   bool has_fill) {
  const auto& [m, size, is_affine] = mapping;
  const Pair sides = size_of(image);
  const Pair origin = is_affine ? Pair{(1 - size[0]) / 2, (1 - size[1]) / 2} : Pair{0.5, 0.5};
  // Many pixels of an affine warp may lie halfway between two, so the nearest follow each rounding of torchvision's
  // grid.
  const bool follows_grid = is_affine && taps == 1;
  const auto source = [&](Points& points, size_t row, size_t col, size_t count) {
    const double y = origin[1] + row;
    Line lines[3] = {{}, {}, {static_cast<float>(m[6]), static_cast<float>(m[7] * y + 1)}};
    for (const size_t i : {0, 1}) {
      const auto scaled = [&](size_t j) { return static_cast<float>(m[3 * i + j]) / static_cast<float>(sides[i] / 2); };
      const double shift = is_affine ? (sides[i] - 1) / 2 : -0.5;
      lines[i] = follows_grid ? Line{scaled(0), scaled(1) * static_cast<float>(y), scaled(2)}
                              : Line{static_cast<float>(m[3 * i] + shift * m[6]),
                                     static_cast<float>(m[3 * i + 1] * y + m[3 * i + 2] + shift * (m[7] * y + 1))};
    }
    project_points(points, lines, !is_affine, static_cast<float>(origin[0] + col), count);
    if (!follows_grid) return;
    unnormalize(points.x, count, static_cast<int>(sides[0]));
    unnormalize(points.y, count, static_cast<int>(sides[1]));
  };
  Tensor result = new_tensor(sizes, image.dtype);
  warp(movedim(result, {{1}}, {{3}}), movedim(image, {{1}}, {{3}}),
       {.taps = taps, .color = color.data(), .fades = has_fill}, source);
  return result;
}

/// float64 needs points of that precision, and so a grid.
Tensor warp_doubles(const Tensor& image, const Mapping& mapping, const Dims& sizes, const Value& mode,
                    const Tensor& color, bool has_fill) {
  const Pair sides = size_of(image);
  const Tensor grid = temporary_tensor({1, sizes[2], sizes[3], 2}, DType::Float64);
  double* point = grid.data<double>();
  for (int64_t i = 0; i < sizes[2] * sizes[3]; ++i, point += 2) {
    const int64_t pixel[] = {i % sizes[3], i / sizes[3]};
    double centre[2];
    for (const size_t j : {0, 1}) centre[j] = pixel[j] + 0.5 - (mapping.is_affine ? mapping.size[j] / 2 : 0);
    transform_points(point, centre, 1, mapping.matrix.data(), 2, 2);
    for (const size_t j : {0, 1}) point[j] = point[j] / (sides[j] / 2) - (mapping.is_affine ? 0 : 1);
  }
  const Tensor samples = grid_sample(image, expand(grid, {{sizes[0], -1, -1, -1}}), mode, {}, {}, {});
  if (!has_fill) return samples;
  const Tensor ones = expand(scalar_tensor(1, DType::Float64), {{1, 1, image.sizes[2], image.sizes[3]}});
  return add(mul(sub(samples, color), grid_sample(ones, grid, mode, {}, {}, {})), color);
}

Tensor warp_image(const Tensor& inpt, const Mapping& mapping, const Value& mode, const Value& fill) {
  const int taps = mode.to_choice("nearest, bilinear") + 1;
  const Tensor image = as_batch(inpt);
  const int64_t channels = image.sizes[1];
  if (fill.is_list() && fill.item_count != 1 && fill.item_count != channels)
    fail(Error::Argument, "fill has {} entries, but the image has {} channels", fill.item_count, channels);
  const Dims sizes{image.sizes[0], channels, Scalar(mapping.size[1]).integer, Scalar(mapping.size[0]).integer};
  if (check_shape(sizes) == 0) return unbatched(new_tensor(sizes, inpt.dtype), inpt);
  check_sampled(image);
  const DType work = inpt.dtype == DType::UInt8 || inpt.dtype == DType::Float64 ? inpt.dtype : DType::Float32;
  Tensor color = per_channel(fill.is_none() ? number_value(0) : fill, DType::Float64);
  if (work == DType::UInt8) color = round(clamp_between(color.dtype, color, 0, 255, {}));
  color = copy_of(expand(color, {{channels, 1, 1}}), work);
  const Tensor result = work == DType::Float64
                            ? warp_doubles(image, mapping, sizes, mode, color, !fill.is_none())
                            : warp_pixels(as_dtype(image, work), mapping, sizes, taps, color, !fill.is_none());
  return unbatched(rounded_back(result, inpt.dtype), inpt);
}

}  // namespace

Tensor vision_rotate(const Tensor& inpt, double angle, const Value& interpolation, std::optional<bool> expand,
                     const Value& center, const Value& fill) {
  const double degrees = finite(angle, 1) - 360 * std::floor(angle / 360);
  const double quarters = degrees / 90;
  check_min_rank(inpt, 2);
  check_channels_first(inpt);
  const bool fits = expand == true || inpt.sizes.back() == inpt.sizes[inpt.rank() - 2];
  if (center.is_none() && (quarters == 0 || quarters == 2 || (fits && (quarters == 1 || quarters == 3))))
    return rot90(inpt, static_cast<int64_t>(quarters), IntList({-2, -1}), {});
  Mapping mapping = affine_mapping(inpt, center, -degrees, {}, 1, {});
  if (expand == true) mapping.size = expanded_size(mapping);
  return warp_image(inpt, mapping, interpolation_mode(interpolation, "nearest"), fill);
}

Tensor vision_affine(const Tensor& inpt, double angle, const Value& translate, double scale, const Value& shear,
                     const Value& interpolation, const Value& fill, const Value& center) {
  if (!(finite(scale, 3) > 0)) fail(Error::Argument, "scale must be positive, not {}", scale);
  Pair angles{};
  if (shear.is_list() && shear.item_count != 1) {
    angles = to_pair(shear);
  } else {
    angles[0] = finite((shear.is_list() ? shear.items()[0] : shear).to_double(), shear.position);
    if (shear.is_list()) angles[1] = angles[0];
  }
  return warp_image(inpt, affine_mapping(inpt, center, angle, to_pair(translate), scale, angles),
                    interpolation_mode(interpolation, "nearest"), fill);
}

Tensor vision_perspective(const Tensor& inpt, const Value& startpoints, const Value& endpoints,
                          const Value& interpolation, const Value& fill, const Value& coefficients) {
  Mapping mapping{{0, 0, 0, 0, 0, 0, 0, 0, 1}, size_of(inpt), false};
  if ((startpoints.is_none() || endpoints.is_none()) == coefficients.is_none())
    fail(Error::Argument, "give either startpoints and endpoints, or coefficients");
  if (coefficients.is_none()) {
    float corners[2][8];
    for (const size_t side : {0, 1}) {
      const Value& points = side == 0 ? endpoints : startpoints;
      if (!points.is_list() || points.item_count != 4) points.fail_expected("four corners [x, y]");
      for (size_t i = 0; i < 4; ++i) std::ranges::copy(to_pair(points.items()[i]), &corners[side][2 * i]);
    }
    if (!solve_homography(mapping.matrix, corners[0], corners[1], 4))
      fail(Error::Argument, "no perspective takes these corners to those; three of them may lie on a line");
    for (double& entry : mapping.matrix) entry = static_cast<float>(entry);
  } else {
    if (!coefficients.is_list() || coefficients.item_count != 8) coefficients.fail_expected("an array of 8 numbers");
    for (size_t i = 0; i < 8; ++i)
      mapping.matrix[i] = finite(coefficients.items()[i].to_double(), coefficients.position);
  }
  return warp_image(inpt, mapping, interpolation_mode(interpolation, "bilinear"), fill);
}

}  // namespace sw::ops
