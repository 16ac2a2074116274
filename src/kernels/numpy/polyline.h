#pragma once

#include <cstddef>

namespace sw {

/// Straight lines between at least one point, and the heights before and after them.
struct Polyline {
  const double* x;
  const double* y;
  size_t count;
  double left;
  double right;
};

/// Writes the height at each place.
void trace_polyline(double* heights, const double* places, size_t count, const Polyline& line);

}  // namespace sw
