#include "kernels/contour/polygon.h"

#include <algorithm>
#include <cmath>

#include "kernels/simd/lanes.h"

namespace sw {

namespace {

using math::as;
using math::F32;
using math::F64;

SW_INLINE F64 widened(Vec pair, bool is_float) {
  return as<F64>(is_float ? wasm_f64x2_promote_low_f32x4(pair) : wasm_f64x2_convert_low_i32x4(pair));
}

SW_INLINE F64 point_at(const Coordinates& points, size_t i) {
  return widened(wasm_v128_load64_zero(points.data + 8 * i), points.is_float);
}

/// Floats as int32 that are in the same order, and back.
SW_INLINE Vec ordered(Vec bits, Vec magnitude) { return bits ^ ((bits >> 31) & magnitude); }

}  // namespace

bool are_finite(Coordinates points) {
  if (!points.is_float || points.count == 0) return true;
  // NaNs are ordered beyond the infinities.
  const auto [low, high] = bounds_of(points);
  return std::isfinite(low.x + low.y + high.x + high.y);
}

void widen(Point* dst, Coordinates given) {
  const Coordinates points = given;
  for (size_t i = 0; i < points.count; ++i) write(dst + i, point_at(points, i));
}

Bounds bounds_of(Coordinates points) {
  const Vec magnitude = wasm_i32x4_splat(points.is_float ? INT32_MAX : 0);
  const char* last = points.data + 8 * (points.count - 1);
  Vec low = ordered(wasm_v128_load64_splat(last), magnitude);
  Vec high = low;
  for (const char* at = points.data; at < last; at += 16) {
    const Vec two = ordered(load(at), magnitude);
    low = wasm_i32x4_min(low, two);
    high = wasm_i32x4_max(high, two);
  }
  low = ordered(wasm_i32x4_min(low, zip_high<8>(low, low)), magnitude);
  high = ordered(wasm_i32x4_max(high, zip_high<8>(high, high)), magnitude);
  return {as<Point>(widened(low, points.is_float)), as<Point>(widened(high, points.is_float))};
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

double signed_area(Coordinates given) {
  const Coordinates points = given;
  double twice = 0;
  auto before = as<Point>(point_at(points, points.count - 1));
  for (size_t i = 0; i < points.count; ++i) {
    const auto point = as<Point>(point_at(points, i));
    twice += cross(std::exchange(before, point), point);
  }
  return twice / 2;
}

double perimeter(Coordinates given, bool is_closed) {
  const Coordinates points = given;
  const auto two_from = [&](size_t i) {
    const Vec two = load(points.data + 8 * i);
    return as<F32>(points.is_float ? two : wasm_f32x4_convert_i32x4(two));
  };
  const auto lengths = [](F32 a, F32 b) {
    return math::sqrt(as<F32>(low_words(as<Vec>(a * a), as<Vec>(b * b))) +
                      as<F32>(high_words(as<Vec>(a * a), as<Vec>(b * b))));
  };
  F64 sums{};
  size_t i = 0;
  for (; i + 4 < points.count; i += 4) {
    const F32 four = lengths(two_from(i + 1) - two_from(i), two_from(i + 3) - two_from(i + 2));
    sums += math::widen_low(four) + math::widen_high(four);
  }
  double length = sums[0] + sums[1];
  for (; i + (is_closed ? 0 : 1) < points.count; ++i) {
    const F32 side = two_from(i + 1 < points.count ? i + 1 : 0) - two_from(i);
    length += lengths(side, side)[0];
  }
  return length;
}

// Scaled, a square of a distance is that across the segment's line and that by which the point lies past an end.
void find_farthest(Farthest& best, Points points, size_t first, const Segment& segment) {
  const Point start = segment.start;
  const Point along = segment.end == start ? Point{1, 0} : segment.end - start;
  const F64 length = math::splat<F64>(dot(segment.end - start, along));
  const F64 zero = as<F64>(opaque(Vec{}));
  F64 most = zero;
  Vec where{};
  const Point* last = &points.back();
  for (const Point* point = points.data(); point <= last; point += 2) {
    const Vec a = load(point);
    const Vec b = load(point + (point < last ? 1 : 0));
    const F64 x = as<F64>(zip_low<8>(a, b)) - start.x;
    const F64 y = as<F64>(zip_high<8>(a, b)) - start.y;
    const F64 projection = x * along.x + y * along.y;
    const F64 past = projection - math::at_most(math::at_least(projection, zero), length);
    const F64 across = y * along.x - x * along.y;
    const F64 distances = across * across + past * past;
    where = wasm_i32x4_max(where, wasm_i32x4_splat(point - points.data()) & as<Vec>(distances > most));
    most = math::at_least(most, distances);
  }
  SW_UNROLL for (const int lane : {0, 1}) {
    const size_t index = first + where[2 * lane] + lane;
    if (most[lane] > best.distance || (most[lane] == best.distance && index < best.index)) best = {index, most[lane]};
  }
}

}  // namespace sw
