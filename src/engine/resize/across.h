#pragma once

#include "kernels/resize/bytes.h"
#include "kernels/resize/resample.h"

namespace sw {

/// Pixels of up to four adjacent channels, which are `step` elements apart. That is at most 4 too.
struct PixelRow {
  uint32_t channels;
  uint32_t step;
};

/// A filter's weights for two positions of a window.
WeightPair weight_pair(const Filter& filter, size_t output, size_t pair, BytePass pass);

/// Lays out a filter for `filter_across`, which then gives `outputs` pixels without gaps.
AcrossTable make_across_table(const Filter& filter, size_t outputs, PixelRow row, BytePass pass);

}  // namespace sw
