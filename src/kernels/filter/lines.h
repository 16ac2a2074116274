// What the kernels of the filters share. Each makes one line from several others, and knows nothing of pictures: taps
// down a column are rows, and taps along a row are one line at several offsets.
#pragma once

#include <array>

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

  template <size_t kCount>
  SW_INLINE std::array<const char*, kCount> lines() const {
    std::array<const char*, kCount> starts;
    SW_UNROLL for (size_t i = 0; i < kCount; ++i) starts[i] = at(i, 0);
    return starts;
  }
};

SW_INLINE void advance_all(auto& pointers, Step step) {
  SW_UNROLL for (auto& pointer : pointers) pointer = advanced(pointer, step);
}

}  // namespace sw
