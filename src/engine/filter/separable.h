#pragma once

#include <span>

#include "core/border.h"
#include "core/tensor.h"

namespace sw {

/// Filters [H, W, C] with dense rows by two symmetric kernels whose weights add up to 1. Each is given from its first
/// tap to its middle one. For bytes, weights must be multiples of 1/256, and the result is rounded once.
void filter_separable(const Tensor& result, const Tensor& picture, std::span<const double> across,
                      std::span<const double> down, Border border);

}  // namespace sw
