#include "kernels/contour/quickhull.h"

#include <algorithm>

namespace sw {
namespace {

/// The points to the right of an edge, in the order of their indices.
struct Outside {
  Point start, along;
  int32_t* first;
  int32_t* end = first;
  double most = 0;
  int32_t farthest = 0;

  /// Of points that are equally far, the one nearest to the start is a corner.
  [[gnu::always_inline]] bool take(const Point* points, int32_t index) {
    const double distance = cross(points[index] - start, along);
    if (distance <= 0) return false;
    *end++ = index;
    if (distance > most || (distance == most && dot(points[index] - points[farthest], along) < 0)) {
      most = distance;
      farthest = index;
    }
    return true;
  }
};

struct Search {
  const Point* points;
  int32_t* next_copy;
  int32_t* spare;
  int32_t* corners;

  /// Lists the corners between `a` and `c`, which `b` is among. The area of the triangles falls by three quarters at
  /// each level, which bounds the depth.
  void split(Point a, int32_t b, Point c, std::span<int32_t> candidates) {
    const Point apex = points[b];
    Outside before{a, apex - a, candidates.data()};
    Outside after{apex, c - apex, spare};
    int32_t last_copy = b;
    for (const int32_t index : candidates) {
      if (before.take(points, index) || after.take(points, index)) continue;
      if (index > b && points[index] == apex) last_copy = next_copy[last_copy] = index;
    }
    next_copy[last_copy] = -1;
    int32_t* end = before.end;
    for (const int32_t index : std::span(after.first, after.end)) *end++ = index;
    if (before.first != before.end) split(a, before.farthest, apex, {before.first, before.end});
    *corners++ = b;
    if (before.end != end) split(apex, after.farthest, c, {before.end, end});
  }
};

}  // namespace

size_t quickhull(int32_t* hull, int32_t* next_copy, int32_t* work, Points points) {
  const auto count = static_cast<int32_t>(points.size());
  int32_t least = 0;
  int32_t greatest = 0;
  int32_t last_copy = 0;
  for (int32_t i = 0; i < count; ++i) {
    work[i] = i;
    if (points[i] < points[least]) least = i;
    if (points[i] < points[greatest]) continue;
    if (points[i] == points[greatest]) {
      next_copy[last_copy] = i;
    } else {
      greatest = i;
    }
    last_copy = i;
  }
  next_copy[last_copy] = -1;
  *hull = greatest;
  Search search{points.data(), next_copy, work + count, hull + 1};
  if (least != greatest) search.split(points[greatest], least, points[greatest], {work, points.size()});
  return search.corners - hull;
}

}  // namespace sw
