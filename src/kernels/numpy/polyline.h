#pragma once

#include <cstddef>
#include <cstdint>

namespace sw {

/// Straight lines between points, and the heights before and after them.
struct Polyline {
  const double* x;
  const double* y;
  /// There is one more point.
  size_t segments;
  double left;
  double right;
};

/// Writes the height at each place, given its segment as Intervals finds it.
void trace_polyline(double* heights, const double* places, const uint32_t* segments, size_t count,
                    const Polyline& line);

}  // namespace sw
