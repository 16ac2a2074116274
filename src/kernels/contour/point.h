#pragma once

#include <span>

namespace sw {

/// Doubles hold both int32 and float32 coordinates exactly.
struct Point {
  double x, y;

  bool operator==(const Point&) const = default;
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  bool operator<(Point other) const { return x < other.x || (x == other.x && y < other.y); }
};

using Points = std::span<const Point>;

inline double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }

/// Positive if `b` points to the left of `a`, with y up.
inline double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }

}  // namespace sw
