#pragma once

#include "core/tensor.h"

namespace sw::audio {

/// Kaldi's window of frames. A centred one has `size` frames. Any other has the frame itself and the `size` before it,
/// and ends no sooner than at frame `least_end`. Each is shifted to lie within the frames that there are.
struct SlidingWindow {
  int64_t size;
  int64_t least_end;
  bool is_centered;
};

/// Normalises each frame of contiguous [..., frames, features] by the mean, and perhaps the variance, of its window.
void normalize_sliding(const Tensor& dst, const Tensor& src, const SlidingWindow& window, bool scales);

}  // namespace sw::audio
