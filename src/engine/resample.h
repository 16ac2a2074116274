#pragma once

#include "core/tensor.h"
#include "kernels/resample.h"

namespace sw {

/// Filters `src` along one dim into `dst`, which differs from it only in that dim's size, and lies apart from it.
/// Both are float32, float64 or uint8, in any layout, and not empty. It neither allocates nor fails.
void resample_dim(const Tensor& dst, const Tensor& src, int dim, const Filter& filter);

}  // namespace sw
