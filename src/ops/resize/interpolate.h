#pragma once

#include "ops/common/out.h"
#include "ops/common/value.h"

namespace sw::ops {

/// `size` and `scale_factor` are each none, one number, or a list with one for each dim after the channels.
Tensor interpolate(const Tensor& input, const Value& size, const Value& scale_factor, const Value& mode,
                   std::optional<bool> align_corners, std::optional<bool> recompute_scale_factor,
                   std::optional<bool> antialias, const Out& out);

/// Mode 'area' into a result that is not empty, and lies apart from the input.
void resize_by_area(const Tensor& result, const Tensor& input);

}  // namespace sw::ops
