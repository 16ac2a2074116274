#pragma once

#include "core/tensor.h"
#include "kernels/resize/resample.h"

namespace sw {

/// Filters `src` along one dim into `dst`, which differs from it only in that dim's size, and lies apart from it.
/// Both are float32 or float64, in any layout, and not empty.
struct ResamplePass {
  Tensor dst;
  Tensor src;
  int dim;
  Filter filter;
};

/// Runs passes over different dims, each of which reads what the one before it writes. Only the last `dst` is left
/// whole. It neither allocates nor fails.
void resample(std::span<const ResamplePass> passes);

}  // namespace sw
