// Loops over the points of a polygon. Those that measure need at least one.
#pragma once

#include "kernels/contour/point.h"

namespace sw {

/// Contiguous pairs of x and y, in int32 or float32.
struct Coordinates {
  const char* data;
  size_t count;
  bool is_float;
};

struct Bounds {
  Point low, high;
};

bool are_finite(Coordinates points);
void widen(Point* dst, Coordinates points);
Bounds bounds_of(Coordinates points);
Bounds bounds_of(Points points);
double signed_area(Coordinates points);

/// As in OpenCV, each side is measured in float32.
double perimeter(Coordinates points, bool is_closed);

/// The first of the points that lie farthest from something, and a measure of how far.
struct Farthest {
  size_t index = 0;
  double distance = 0;
};

struct Segment {
  Point start, end;

  /// What the squares of its distances are multiplied by, which spares them a division.
  double scale() const { return start == end ? 1 : dot(end - start, end - start); }
};

/// Updates `best` with `points`, whose indices start at `first`. Distances are squared and scaled.
void find_farthest(Farthest& best, Points points, size_t first, const Segment& segment);

}  // namespace sw
