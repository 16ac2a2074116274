#pragma once

#include "core/dtype.h"

namespace sw {

/// The correlation of two vectors of float32 or float64, one tap at a time. It needs no plan, and never multiplies a
/// tap with padding.
struct VectorCorrelation {
  char* results;
  size_t result_count;
  const char* signal;
  size_t length;
  /// In reverse order, as for a convolution. There are no more than `length`.
  const char* taps;
  size_t tap_count;
  /// How far before the signal the first window starts.
  size_t padding;

  void run(DType dtype) const;
};

}  // namespace sw
