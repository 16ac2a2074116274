// What the kernels of the filters share. Each makes one line from several others, and knows nothing of pictures: taps
// down a column are rows, and taps along a row are one line at several offsets.
#pragma once

#include "kernels/simd/advance.h"

namespace sw {

/// A kernel has no code for tails. It may read and write up to this many bytes past the end of a line.
constexpr size_t kLineSlack = 128;

struct LineTaps {
  const char* base;
  const Step* offsets;
  size_t count;

  /// Where a tap is after `done` bytes.
  SW_INLINE const char* at(size_t tap, size_t done) const { return advanced(base + done, offsets[tap]); }
};

}  // namespace sw
