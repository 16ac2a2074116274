// Integer arithmetic with one number, which also tests that its input lies in a range. A pass of its own for the test
// would cost most of what the arithmetic does.
#pragma once

#include <atomic>

#include "core/dtype.h"
#include "kernels/pointwise/dense.h"

namespace sw::math {

enum class BoundedOp : uint8_t {
  /// Writes nothing.
  TestOnly,
  /// `scale * x + shift`, where the scale is 1 or -1.
  Add,
  /// `scale * x + shift`.
  MultiplyAdd,
  Square,
  /// `x` to the power `scale`, which is at least 1.
  Power,
};

/// A kernel's `params`. The numbers wrap into the kernel's dtype.
struct BoundedArguments {
  uint64_t scale;
  uint64_t shift;
  /// The range is from `low` to `low + span`.
  uint64_t low;
  uint64_t span;
  /// Set if any element lies outside the range.
  mutable std::atomic<bool> is_outside;
};

/// `dtype` is int32 or int64. The result must lie apart from the input, and is arbitrary where it wraps.
DenseKernel bounded_kernel(BoundedOp op, DType dtype);

}  // namespace sw::math
