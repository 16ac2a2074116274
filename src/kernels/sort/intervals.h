// Finding the interval that a value lies in.
#pragma once

#include "kernels/simd/simd.h"

namespace sw {

/// The position of the last of `count` rising edges that is at most `x`, or 0. No branch depends on the values.
SW_INLINE size_t last_at_most(const double* edges, size_t count, double x) {
  size_t first = 0;
  for (size_t half = count / 2; half != 0; count -= half, half = count / 2)
    first += half & (0 - size_t{edges[first + half] <= x});
  return first;
}

/// At least one bin. Each includes its left edge, and the last one its right edge too.
class Bins {
 public:
  /// There is one more edge than `count`.
  Bins(const double* edges, size_t count);

  /// Adds each weight, or 1, to the total of its value's bin, if it has one.
  void add(double* totals, const double* values, const double* weights, size_t count) const;

 private:
  const double* edges_;
  size_t count_;
  double scale_;
  /// Whether scaling a value comes near its bin, which spares the search.
  bool is_even_ = true;
};

}  // namespace sw
