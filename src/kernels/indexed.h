// Gathering and scattering through checked byte offsets.
#pragma once

#include "kernels/bytes.h"

namespace sw {

/// Pairs `count` elements of `width` bytes: the i-th lies at `base + i * base_step + offset i` on the indexed side, and
/// at `plain + i * plain_step` on the other. Offsets are `offset_step` bytes apart.
struct IndexedRun {
  char* base;
  Step base_step;
  const char* offsets;
  Step offset_step;
  char* plain;
  Step plain_step;
  size_t count;
  size_t width;

  /// At most `length` pairs, from the one at `first` on.
  IndexedRun part(size_t first, size_t length) const {
    return {base + times(first, base_step),
            base_step,
            offsets + times(first, offset_step),
            offset_step,
            plain + times(first, plain_step),
            plain_step,
            length < count - first ? length : count - first,
            width};
  }
};

using IndexedKernel = void (*)(const IndexedRun& run);

/// Calls `visit(indexed, plain)` for each pair, in order.
template <bool kUnrolled = true, class Visit>
SW_INLINE void for_each_pair(IndexedRun run, const Visit& visit) {
  const auto step = [&] {
    visit(run.base + read<Step>(run.offsets), run.plain);
    run.base += run.base_step;
    run.offsets += run.offset_step;
    run.plain += run.plain_step;
  };
  if constexpr (kUnrolled) {
    for (; run.count >= 4; run.count -= 4) step(), step(), step(), step();
  }
  for (; run.count != 0; --run.count) step();
}

/// The kernels that copy from and to the indexed side.
IndexedKernel gather_kernel(size_t width);
IndexedKernel scatter_kernel(size_t width);

}  // namespace sw
