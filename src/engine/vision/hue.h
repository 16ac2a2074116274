#pragma once

#include "core/tensor.h"

namespace sw {

/// Turns the hue of a contiguous float32 `[N, 3, H, W]` where it lies.
void turn_hue(const Tensor& images, float turn);

}  // namespace sw
