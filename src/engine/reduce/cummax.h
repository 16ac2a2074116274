#pragma once

#include "core/tensor.h"

namespace sw {

/// Writes the running extremes along `dim`, and their positions. All three tensors are contiguous and not empty, and
/// `values` has the dtype of `input`: float32, float64 or int64.
void scan_extremes(const Tensor& values, const Tensor& indices, const Tensor& input, int dim, bool smallest);

}  // namespace sw
