#include "ops/contour/polygons.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/overlap.h"
#include "engine/contour/fill.h"
#include "engine/contour/hull.h"
#include "engine/contour/runs.h"
#include "engine/contour/simplify.h"
#include "engine/copy/copy.h"
#include "kernels/contour/polygon.h"
#include "kernels/simd/simd.h"
#include "ops/common/picture.h"
#include "ops/contour/masks.h"

namespace sw::ops {
namespace {

/// As in Python, int64 is taken as int32.
Tensor narrowed(const Tensor& points) {
  const Tensor wide = as_contiguous(points, DType::Int64);
  for (const int64_t value : std::span(wide.data<int64_t>(), wide.numel())) {
    if (value != static_cast<int32_t>(value)) fail(Error::Argument, "points must fit int32, but one has {}", value);
  }
  return as_dtype(wide, DType::Int32);
}

Coordinates to_coordinates(const Tensor& given) {
  const int rank = given.rank();
  if (rank < 2 || rank > 3 || given.sizes.back() != 2 || (rank == 3 && given.sizes[0] != 1 && given.sizes[1] != 1)) {
    fail(Error::Shape, "points must have shape [N, 2] or [N, 1, 2], not {}", given.sizes);
  }
  if (given.dtype == DType::Int64) return to_coordinates(narrowed(given));
  if (given.dtype != DType::Int32 && given.dtype != DType::Float32) {
    fail(Error::DType, "points must be int32 or float32, not {}; convert with .int() or .float()", given.dtype);
  }
  const Coordinates points{given.is_contiguous() ? given.data() : copy_of(given, given.dtype).data(),
                           static_cast<size_t>(given.numel() / 2), given.dtype == DType::Float32};
  if (!are_finite(points)) fail(Error::Argument, "points must be finite, but one has NaN or an infinity");
  return points;
}

Points to_points(const Tensor& given) {
  const Coordinates coordinates = to_coordinates(given);
  const auto points = temporary<Point>(coordinates.count);
  widen(points.data(), coordinates);
  return points;
}

/// `[N, 1, 2]`, of float32 if `model` is, and else of int32.
Tensor points_result(Points points, const Tensor& model) {
  const bool is_float = model.dtype == DType::Float32;
  const Tensor result = new_tensor({points.size(), 1, 2}, is_float ? DType::Float32 : DType::Int32);
  char* target = result.data();
  for (const Point point : points) {
    for (const double value : {point.x, point.y}) {
      is_float ? write(target, static_cast<float>(value)) : write(target, static_cast<int32_t>(value));
      target += 4;
    }
  }
  return result;
}

Tensor numbers_result(std::initializer_list<double> numbers) {
  const Tensor result = new_tensor({numbers.size()}, DType::Float64);
  std::ranges::copy(numbers, result.data<double>());
  return result;
}

/// A list of polygons, or one tensor with a polygon in each row.
std::span<Points> to_polygons(const Value& pts) {
  if (pts.is_tensor() && pts.tensor->rank() < 3) pts.fail_expected("an array of polygons, such as [points]");
  const TensorList list = pts.is_tensor() ? TensorList() : pts.to_tensors();
  const auto polygons = temporary<Points>(pts.is_tensor() ? pts.tensor->sizes[0] : list.size());
  for (size_t i = 0; i < polygons.size(); ++i) {
    Tensor polygon = pts.is_tensor() ? *pts.tensor : list[i];
    if (pts.is_tensor()) {
      polygon.narrow_dim(0, i, 1);
      polygon.erase_dim(0);
    }
    if (is_floating(polygon.dtype)) fail(Error::DType, "pts must be int32, not {}; convert with .int()", polygon.dtype);
    polygons[i] = to_points(polygon);
    if (polygons[i].empty()) fail(Error::Shape, "polygon {} has no points", i);
  }
  return polygons;
}

}  // namespace

double cv_contour_area(const Tensor& contour, std::optional<bool> oriented) {
  const Coordinates points = to_coordinates(contour);
  const double area = points.count == 0 ? 0 : signed_area(points);
  return oriented.value_or(false) ? area : std::abs(area);
}

double cv_arc_length(const Tensor& curve, bool closed) {
  const Coordinates points = to_coordinates(curve);
  return points.count == 0 ? 0 : perimeter(points, closed);
}

Tensor cv_bounding_rect(const Tensor& array) {
  if (array.dtype == DType::UInt8 || array.dtype == DType::Bool) {
    const Dims box = array.empty() ? Dims(4, 0) : bounds_of(as_mask(array));
    return numbers_result({1.0 * box[0], 1.0 * box[1], 1.0 * box[2], 1.0 * box[3]});
  }
  const Coordinates points = to_coordinates(array);
  if (points.count == 0) return numbers_result({0, 0, 0, 0});
  const auto [low, high] = bounds_of(points);
  // Adding 0 turns -0 into 0.
  const Point first{std::floor(low.x) + 0, std::floor(low.y) + 0};
  return numbers_result({first.x, first.y, std::floor(high.x) - first.x + 1, std::floor(high.y) - first.y + 1});
}

Tensor cv_convex_hull(const Tensor& points, std::optional<bool> clockwise, std::optional<bool> return_points) {
  const Points all = to_points(points);
  if (all.empty()) return points_result(all, points);
  const auto hull = convex_hull(all, clockwise.value_or(false), !return_points.value_or(true));
  if (!return_points.value_or(true)) {
    const Tensor result = new_tensor({hull.size(), 1}, DType::Int32);
    std::ranges::copy(hull, result.data<int32_t>());
    return result;
  }
  const auto corners = temporary<Point>(hull.size());
  for (size_t i = 0; i < hull.size(); ++i) corners[i] = all[hull[i]];
  return points_result(corners, points);
}

Tensor cv_approx_poly_dp(const Tensor& curve, double epsilon, bool closed) {
  if (!(epsilon >= 0 && epsilon < 1e30)) fail(Error::Argument, "epsilon must be from 0 up to 1e30, not {}", epsilon);
  const Points points = to_points(curve);
  return points_result(points.empty() ? points : simplify(points, epsilon, closed), curve);
}

Tensor cv_min_area_rect(const Tensor& points) {
  const Points all = to_points(points);
  const RotatedRect rect = all.empty() ? RotatedRect{0, 0, 0, 0, -90} : min_area_rect(all);
  return numbers_result({rect.x, rect.y, rect.width, rect.height, rect.angle});
}

Tensor cv_box_points(const Value& box) {
  const auto parts = box.items();
  const auto is_pair = [&](int i) { return parts[i].is_list() && parts[i].item_count == 2; };
  if (!box.is_list() || parts.size() != 3 || !is_pair(0) || !is_pair(1))
    box.fail_expected("[[x, y], [width, height], angle]");
  float numbers[5];
  for (int i = 0; i < 5; ++i) {
    numbers[i] = static_cast<float>((i < 4 ? parts[i / 2].items()[i % 2] : parts[2]).to_double());
    if (!std::isfinite(numbers[i])) fail(Error::Argument, "box must be finite, but has {}", double{numbers[i]});
  }
  const auto [x, y, width, height, degrees] = numbers;
  const double angle = degrees * std::numbers::pi / 180;
  const float sine = static_cast<float>(std::sin(angle)) / 2;
  const float cosine = static_cast<float>(std::cos(angle)) / 2;
  const Tensor result = new_tensor({4, 2}, DType::Float32);
  auto* corner = result.data<float>();
  for (const auto& [across, down] : {std::pair(-width, height), {-width, -height}, {width, -height}, {width, height}}) {
    *corner++ = x - sine * down + cosine * across;
    *corner++ = y + cosine * down + sine * across;
  }
  return result;
}

Tensor cv_fill_poly(const Tensor& img, const Value& pts, const Value& color, std::optional<int64_t> line_type,
                    std::optional<int64_t> shift, const Value& offset) {
  const Tensor picture = as_picture(img);
  check_writable(img);
  const int64_t neighbours = line_type.value_or(8);
  if (neighbours != 4 && neighbours != 8)
    fail(Error::Argument, "lineType must be LINE_4 or LINE_8, not {}", neighbours);
  const int64_t bits = shift.value_or(0);
  if (bits < 0 || bits > 16) fail(Error::Argument, "shift must be from 0 to 16, not {}", bits);
  if (color.is_none()) color.fail_expected("a number, or an array of at most 4");
  const auto [x, y] = to_position(offset, 0);
  fill_polygons(picture, to_polygons(pts), to_color(color, picture), neighbours == 8, static_cast<int>(bits),
                {1.0 * x, 1.0 * y});
  return img;
}

}  // namespace sw::ops
