#pragma once

#include "core/tensor.h"

namespace sw {

/// Finds the edges of bytes that are [H, C, W], with contiguous rows. Each pixel takes the gradient of its strongest
/// channel. The thresholds are those of the magnitudes in kernels/filter/canny.h, and at least 0.
void find_edges(const Tensor& result, const Tensor& planes, int aperture, bool is_l2, int32_t low, int32_t high);

}  // namespace sw
