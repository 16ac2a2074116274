#pragma once

#include "core/tensor.h"

namespace sw {

/// The largest `ratio`.
constexpr int64_t kMostRoiSamples = 1024;

struct RoiOptions {
  double scale;
  /// The samples along a side of a bin. 0 gives about one for each pixel.
  int ratio;
  bool is_aligned;
};

/// Fills a contiguous float32 or float64 `[K, C, rows, columns]` that is not empty. `input` is `[N, C, H, W]`, and
/// `rois` is contiguous float64 `[K, 5]`, with a valid index of an image first.
void align_rois(const Tensor& result, const Tensor& input, const Tensor& rois, const RoiOptions& options);

}  // namespace sw
