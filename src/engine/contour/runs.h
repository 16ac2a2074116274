// Components and contours are found among a mask's runs, so after one pass of vectors they cost what its edges do.
#pragma once

#include <span>

#include "core/tensor.h"

namespace sw {

struct Runs {
  size_t width, height;
  /// Those of all rows, as in kernels/contour/runs.h. Run `i` has the changes `2 * i` and `2 * i + 1`.
  std::span<int32_t> changes;
  /// Where the changes of each row start, and where those of the last end.
  std::span<size_t> starts;
};

/// `mask` is [H, W] of bytes, with contiguous rows.
Runs find_runs(const Tensor& mask);

/// The same mask's `[x, y, width, height]` around its set pixels, or zeros.
Dims bounds_of(const Tensor& mask);

}  // namespace sw
