// Sampling an image or a volume at arbitrary points.
#pragma once

#include "core/dtype.h"
#include "kernels/copy/strided_copy.h"

namespace sw {

constexpr size_t kMostGridPoints = 128;
constexpr int kMostGridDims = 3;

enum class GridPadding : uint8_t { Zeros, Border, Reflection };

struct GridAxis {
  int size;
  Step step;
};

struct GridSampler {
  /// float32 or float64.
  DType dtype;
  /// The pixels that a point reads along each axis: 1 for nearest, 2 for linear and 4 for cubic.
  int taps;
  GridPadding padding;
  bool aligns_corners;
  int dims;
  /// In the order of a point's coordinates, which starts with the last dim.
  GridAxis axes[kMostGridDims];
  size_t channels;
  Step channel_step;
};

/// Writes a contiguous row of `count` samples for each channel. `points` has a row for each coordinate, filled up to a
/// whole vector. Its rows are contiguous, or are two of float32 that alternate.
void sample_points(const GridSampler& sampler, const Plane& dst, const char* image, const Plane& points, size_t count);

}  // namespace sw
