#include "engine/contour/hull.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "kernels/contour/quickhull.h"
#include "runtime/memory.h"

namespace sw {
namespace {

/// If the indices rise or fall all the way round, starts them at the least or the greatest.
void start_sorted(std::span<int32_t> hull) {
  const size_t count = hull.size();
  size_t rises = 0;
  size_t after_rise = 0;
  size_t after_fall = 0;
  for (size_t i = 0; i < count; ++i) {
    const bool is_rise = hull[(i + count - 1) % count] < hull[i];
    rises += is_rise ? 1 : 0;
    (is_rise ? after_rise : after_fall) = i;
  }
  if (count < 3 || (rises != 1 && rises != count - 1)) return;
  const size_t first = rises == 1 ? after_rise : after_fall;
  for (const auto part : {hull.first(first), hull.subspan(first), hull}) std::ranges::reverse(part);
}

/// Which of two equally small rectangles wins depends on rounding, so these are float32, as in OpenCV.
struct Vector {
  float x, y;

  Vector operator-(Vector other) const { return {x - other.x, y - other.y}; }
  Vector operator*(float factor) const { return {x * factor, y * factor}; }
  float dot(Vector other) const { return x * other.x + y * other.y; }
  double length() const { return std::sqrt(double{x} * x + double{y} * y); }
  Vector turned_left() const { return {-y, x}; }
  Vector turned_right(int quarters) const { return quarters == 0 ? *this : Vector{y, -x}.turned_right(quarters - 1); }
};

/// A rectangle whose sides are `along` and, to the left of that, `across`.
RotatedRect rect_of(Vector centre, Vector along, Vector across) {
  const auto width = static_cast<float>(across.length());
  const auto height = static_cast<float>(along.length());
  if (along.x == 0 && along.y >= 0) return {centre.x, centre.y, height, width, -90};
  return {centre.x, centre.y, width, height,
          static_cast<float>(-std::atan2(double{along.x}, double{along.y}) * 180 / std::numbers::pi)};
}

RotatedRect rect_of_segment(Vector a, Vector b) {
  const Vector centre{(a.x + b.x) / 2, (a.y + b.y) / 2};
  const Vector line = a - b;
  if (line.y >= 0) return rect_of(centre, line, {});
  const double angle = std::atan2(double{line.y}, double{line.x}) * 180 / std::numbers::pi;
  return {centre.x, centre.y, static_cast<float>(line.length()), 0, static_cast<float>(angle)};
}

/// Four calipers touch the hull at its bottom, right, top and left, and turn by a quarter, from edge to edge.
RotatedRect rotate_calipers(std::span<const Vector> hull) {
  const auto edge = [&](size_t i) { return hull[(i + 1) % hull.size()] - hull[i]; };
  size_t at[4] = {};
  for (size_t i = 0; i < hull.size(); ++i) {
    if (hull[i].y < hull[at[0]].y) at[0] = i;
    if (hull[i].x > hull[at[1]].x) at[1] = i;
    if (hull[i].y > hull[at[2]].y) at[2] = i;
    if (hull[i].x < hull[at[3]].x) at[3] = i;
  }
  struct {
    Vector base, left, bottom;
    float width = INFINITY, height = INFINITY;
  } best{};
  for (size_t turn = 0; turn < hull.size(); ++turn) {
    int leader = 0;
    Vector lead = edge(at[0]);
    for (int side = 1; side < 4; ++side) {
      const Vector rival = edge(at[side]).turned_right(side);
      if (rival.turned_right(1).dot(lead) >= 0) continue;
      leader = side;
      lead = rival;
    }
    const Vector base = lead * static_cast<float>(1 / lead.length());
    at[leader] = (at[leader] + 1) % hull.size();
    const float width = (hull[at[1]] - hull[at[3]]).dot(base);
    const float height = (hull[at[2]] - hull[at[0]]).dot(base.turned_left());
    if (width * height <= best.width * best.height) best = {base, hull[at[3]], hull[at[0]], width, height};
  }
  const Vector base = best.base;
  const Vector up = base.turned_left();
  const float left = base.dot(best.left);
  const float bottom = up.dot(best.bottom);
  const Vector corner = Vector{left * up.y - bottom * base.y, base.x * bottom - up.x * left} * (1 / base.dot(base));
  const Vector along = base * best.width;
  const Vector across = up * best.height;
  return rect_of({corner.x + (along.x + across.x) / 2, corner.y + (along.y + across.y) / 2}, along, across);
}

}  // namespace

std::span<int32_t> convex_hull(Points points, bool is_clockwise, bool prefers_sorted) {
  const size_t total = points.size();
  const auto memory = temporary<int32_t>(uint64_t{total} * 4);
  int32_t* next_copy = &memory[total];
  const auto hull = memory.first(quickhull(memory.data(), next_copy, &memory[2 * total], points));
  const size_t count = hull.size();
  if (count == 1) return hull;
  const auto leftmost = std::ranges::min_element(hull, [&](int32_t a, int32_t b) { return points[a] < points[b]; });
  const int32_t least = *leftmost;
  const int32_t greatest = hull[0];
  if (is_clockwise) {
    std::reverse(hull.begin(), leftmost + 1);
    std::reverse(leftmost + 1, hull.end());
  }
  // Which copy of a corner OpenCV takes decides where the hull starts. It walks from the least and the greatest point
  // to the top and the bottom, and has the last copy only of the greatest and on the way from the least.
  const auto is_on_left = [&](size_t edge) {
    const double rise = points[hull[(edge + 1) % count]].y - points[hull[edge % count]].y;
    return is_clockwise ? rise > 0 : rise < 0;
  };
  for (size_t i = 0; i < count; ++i) {
    const bool takes_last = is_on_left(i) ? hull[i] != least && is_on_left(i + count - 1) : hull[i] == greatest;
    while (takes_last && next_copy[hull[i]] >= 0) hull[i] = next_copy[hull[i]];
  }
  for (size_t i = 0; prefers_sorted && i < count; ++i) {
    const auto [low, high] = std::minmax({hull[(i + count - 1) % count], hull[(i + 1) % count]});
    int32_t copy = hull[i];
    while (copy >= 0 && (copy <= low || copy >= high)) copy = next_copy[copy];
    if (copy >= 0) hull[i] = copy;
  }
  start_sorted(hull);
  return hull;
}

RotatedRect min_area_rect(Points points) {
  const auto indices = convex_hull(points, false, false);
  const auto hull = temporary<Vector>(indices.size());
  for (size_t i = 0; i < hull.size(); ++i) {
    hull[i] = {static_cast<float>(points[indices[i]].x), static_cast<float>(points[indices[i]].y)};
  }
  return hull.size() > 2 ? rotate_calipers(hull) : rect_of_segment(hull.front(), hull.back());
}

}  // namespace sw
