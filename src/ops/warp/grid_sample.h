// Sampling at a grid of points, whose coordinates run from -1 to 1 across the input.
#pragma once

#include "ops/common/out.h"
#include "ops/common/value.h"

namespace sw::ops {

Tensor grid_sample(const Tensor& input, const Tensor& grid, const Value& mode, const Value& padding_mode,
                   std::optional<bool> align_corners, const Out& out);
Tensor affine_grid(const Tensor& theta, IntList size, std::optional<bool> align_corners);

/// Refuses an input with a spatial dim that is empty, or too long for an int.
void check_sampled(const Tensor& input);

}  // namespace sw::ops
