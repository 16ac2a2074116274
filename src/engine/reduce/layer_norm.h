#pragma once

#include "core/tensor.h"
#include "kernels/reduce/layer_norm.h"

namespace sw {

/// Normalises each row of `input` into `result`, which may be the same. Both are contiguous, and of `norm.dtype`.
void normalize_each_row(const Tensor& result, const Tensor& input, const LayerNorm& norm);

}  // namespace sw
