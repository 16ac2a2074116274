// Sampling uint8 or float32 pixels at points whose windows lie inside the picture.
#pragma once

#include "core/border.h"
#include "core/dtype.h"
#include "kernels/copy/strided_copy.h"
#include "kernels/warp/points.h"

namespace sw {

/// Positions on a longer side are not whole numbers in the way that `locate_windows` needs.
constexpr int kLongestSampledSide = 1 << 22;
constexpr int kMostSampledTaps = 8;
/// A window of 8 has weights for so many positions between two pixels.
constexpr int kTableSteps = 32;

/// How a picture is read: up to four adjacent channels at a time.
struct Sampler {
  DType dtype;
  size_t channels;
  /// The pixels that a point reads along each axis: 1 for nearest, 2 for linear, 4 for cubic, or 8.
  int taps;
  /// For 8 taps: their weights at each of kTableSteps positions.
  const float* table;

  size_t pixel_bytes() const { return channels * width_of(dtype); }
};

/// For each point: where its window starts, and how far the point is past a pixel's centre.
struct SampleWindows {
  alignas(16) Step offsets[kTilePoints];
  Points fractions;
};

/// For four points: a bit for each whose window is inside the picture, and above those, one for each that touches it.
using Placement = uint8_t;
constexpr Placement kAllInside = 0xFF;

/// Gives the offset 0 to windows that are not inside, and returns whether all are. Those of one or two taps are moved
/// inside where a replicated or reflected `border` has the same pixels there.
bool locate_windows(SampleWindows& windows, Placement* placements, const Points& points, size_t count, int taps,
                    const Plane& picture, int width, int height, Border border);

/// Writes adjacent pixels for the points from `first`, a multiple of 4, up to `end`. `dst` is where point 0 goes, and
/// has room for a whole tile and one vector more. In uint8, the columns of `picture` must be 1 to 4 bytes apart.
/// Weights for uint8 have 14 bits, so results are within 0.6 of the exact ones.
void sample_windows(char* dst, const Plane& picture, const Sampler& sampler, const SampleWindows& windows, size_t first,
                    size_t end);

}  // namespace sw
