#include "kernels/numpy/polyline.h"

#include <algorithm>
#include <cmath>

#include "kernels/sort/intervals.h"

namespace sw {

void trace_polyline(double* heights, const double* places, size_t count, const Polyline& line) {
  const auto [xs, ys, points, left, right] = line;
  const size_t last = points - 1;
  // The segment of the place before, in which rising places mostly stay.
  size_t k = 0;
  double start = NAN;
  double end = NAN;
  double slope = 0;
  for (size_t i = 0; i < count; ++i) {
    const double x = places[i];
    if (!((x >= start) & (x < end))) {
      if (!((x >= xs[0]) & (x < xs[last]))) {
        heights[i] = x > xs[last] ? right : (x < xs[0] ? left : (std::isnan(x) && last != 0 ? x : ys[last]));
        continue;
      }
      const bool is_next = (x >= end) & (x < xs[std::min(k + 2, last)]);
      k = is_next ? k + 1 : last_at_most(xs, last, x);
      start = xs[k];
      end = xs[k + 1];
      slope = (ys[k + 1] - ys[k]) / (end - start);
    }
    double y = slope * (x - start) + ys[k];
    // Beside an infinite height, the other end may still have an answer.
    if (std::isnan(y)) [[unlikely]] {
      y = x == start ? ys[k] : slope * (x - end) + ys[k + 1];
      if (std::isnan(y) && ys[k] == ys[k + 1]) y = ys[k];
    }
    heights[i] = y;
  }
}

}  // namespace sw
