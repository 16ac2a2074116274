// Conversions of whole pictures. Each gives a new `[H, W, C]`.
#pragma once

#include "core/tensor.h"
#include "kernels/color/convert.h"

namespace sw {

/// `picture` is `[H, W, C]` with contiguous rows, and not empty. The conversion takes its channels and width from it.
Tensor convert_pixels(const Tensor& picture, Conversion conversion);

enum class ChromaLayout : uint8_t { Nv12, Nv21, Yv12, I420 };

/// `frame` is `[H * 3 / 2, W, 1]` with contiguous rows, where H and W are even.
Tensor convert_yuv(const Tensor& frame, ChromaLayout layout, size_t channels, bool is_bgr);

}  // namespace sw
