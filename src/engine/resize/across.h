#pragma once

#include "kernels/resize/bytes.h"
#include "kernels/resize/resample.h"

namespace sw {

/// The weights of positions `first` and `first` + 1 in the window of an output. They are 0 outside it.
WeightPair weight_pair(const Filter& filter, size_t output, int first, BytePass pass);

/// Lays out a filter for `filter_across`, which then gives `outputs` pixels without gaps.
AcrossTable make_across_table(const Filter& filter, size_t outputs, PixelRow row, BytePass pass);

}  // namespace sw
