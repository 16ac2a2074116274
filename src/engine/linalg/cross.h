#pragma once

#include "core/tensor.h"

namespace sw {

/// The cross products along `dim`, of contiguous tensors with one shape and dtype: float32, float64 or int64.
void cross_along(const Tensor& result, const Tensor& a, const Tensor& b, int dim);

}  // namespace sw
