// The one resampler. It resizes one dim at a time: the nearest kinds gather, and all the others filter.
#pragma once

#include "ops/resize/weights.h"

namespace sw::ops {

constexpr int kFirstSpatial = 2;
constexpr int kMostResizedDims = 5;

/// Fills `result`, which is not empty and lies apart from `input`. `resizings` has an entry at each dim after batch
/// and channels. uint8 can only be filtered in two dims. With `has_alpha`, it is one RGBA image, whose
/// colours are weighted by their alpha, and `result` has pixels without gaps.
void resize_dims(const Tensor& result, const Tensor& input, const Resizing* resizings, bool has_alpha = false);

/// The same for `[H, W, C]`, into a new tensor.
Tensor resize_picture(const Tensor& picture, const Resizing& down, const Resizing& across, bool has_alpha = false);

}  // namespace sw::ops
