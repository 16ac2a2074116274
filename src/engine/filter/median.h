#pragma once

#include "core/tensor.h"

namespace sw {

/// The medians of [H, W, C] with dense rows, whose edges are repeated. `size` is odd, from 3 to kLargestMedian, and for
/// floats at most 5.
void filter_median(const Tensor& result, const Tensor& picture, size_t size);

}  // namespace sw
