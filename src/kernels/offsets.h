// Checking indices and turning them into byte offsets, in one pass.
#pragma once

#include "kernels/simd.h"

namespace sw {

/// The dim that indices point into.
struct IndexedDim {
  int64_t size;
  Step step;
  /// Whether negative indices count from the end. If not, they are out of bounds.
  bool wraps;
};

/// Sets each offset to that of its contiguous int32 or int64 index, or with `add` adds it.
/// Returns the position of the first index that is out of bounds, or `count`.
size_t to_offsets(Step* offsets, const char* indices, size_t index_width, size_t count, const IndexedDim& dim,
                  bool add);

}  // namespace sw
