#include "kernels/color/levels.h"

namespace sw {

Histogram count_levels(const Plane& bytes, size_t rows, size_t cols) {
  // Neighbours are often equal. With a table each, they do not wait for one another.
  Histogram counts[4] = {};
  for (size_t r = 0; r < rows; ++r) {
    const auto* next = reinterpret_cast<const uint8_t*>(bytes.at(r));
    for (size_t left = cols / 4; left != 0; --left, next += 4) {
      SW_UNROLL for (size_t i = 0; i < 4; ++i)++ counts[i][next[i]];
    }
    for (size_t i = 0; i < cols % 4; ++i) ++counts[0][next[i]];
  }
  for (size_t level = 0; level < kLevels; ++level)
    counts[0][level] += counts[1][level] + counts[2][level] + counts[3][level];
  return counts[0];
}

}  // namespace sw
