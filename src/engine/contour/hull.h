// Convex hulls, and the smallest rectangle around one. There is at least one point.
#pragma once

#include <cstdint>

#include "kernels/contour/point.h"

namespace sw {

/// The indices of the hull's corners, in OpenCV's order. `is_clockwise` is with y up. With `prefers_sorted`, a point
/// that is repeated gets an index that lies between its neighbours', if it has one.
std::span<int32_t> convex_hull(Points points, bool is_clockwise, bool prefers_sorted);

/// The angle is in degrees, from -90 up to 0.
struct RotatedRect {
  float x, y, width, height, angle;
};

RotatedRect min_area_rect(Points points);

}  // namespace sw
