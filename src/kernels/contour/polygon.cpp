#include "kernels/contour/polygon.h"

#include <algorithm>
#include <cmath>

#include "kernels/simd/lanes.h"

namespace sw {

using math::as;
using math::F64;

bool read_points(std::span<Point> points, const Plane& source, bool is_float) {
  const auto [first, col, row] = source;
  const char* at = first;
  F64 poison{};
  for (Point& point : points) {
    const Vec pair = col == 4 ? wasm_v128_load64_zero(at) : Vec{read<int32_t>(at), read<int32_t>(at + col)};
    const auto value = as<F64>(is_float ? wasm_f64x2_promote_low_f32x4(pair) : wasm_f64x2_convert_low_i32x4(pair));
    write(&point, value);
    // Only a finite number times 0 is not NaN.
    poison = as<F64>(math::bits(poison) | math::bits(value * F64{}));
    at += row;
  }
  return !math::any(math::is_nan(poison));
}

Bounds bounds_of(Points points) {
  auto low = read<F64>(points.data());
  F64 high = low;
  for (const Point& point : points) {
    low = math::at_most(low, read<F64>(&point));
    high = math::at_least(high, read<F64>(&point));
  }
  return {as<Point>(low), as<Point>(high)};
}

double signed_area(Points points) {
  double twice = 0;
  Point before = points.back();
  for (const Point point : points) twice += cross(std::exchange(before, point), point);
  return twice / 2;
}

double perimeter(Points points, bool is_closed) {
  double length = 0;
  Point before = is_closed ? points.back() : points.front();
  for (const Point point : points) {
    const Point side = point - std::exchange(before, point);
    const auto [x, y] = std::pair<float, float>(side.x, side.y);
    length += std::sqrt(x * x + y * y);
  }
  return length;
}

void find_farthest(Farthest& best, Points points, size_t first, const Segment& segment) {
  const auto [start, end] = segment;
  const Point along = end - start;
  const double scale = segment.scale();
  Farthest found = best;
  for (size_t i = 0; i < points.size(); ++i) {
    const Point from_start = points[i] - start;
    const double projection = dot(from_start, along);
    double distance = cross(along, from_start) * cross(along, from_start);
    if (projection <= 0) distance = dot(from_start, from_start) * scale;
    if (projection > scale) distance = dot(points[i] - end, points[i] - end) * scale;
    if (distance < found.distance) continue;
    if (distance > found.distance || first + i < found.index) found = {first + i, distance};
  }
  best = found;
}

}  // namespace sw
