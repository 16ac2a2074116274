#pragma once

#include "core/tensor.h"

namespace sw {

/// The int64 count of each bin between rising `edges`, or the float64 sum of its weights, of which there is one for
/// each element. Only the last bin includes its right edge.
Tensor bin_totals(const Tensor& input, const Tensor& edges, const Tensor* weight);

}  // namespace sw
