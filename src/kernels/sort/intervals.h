// Finding the interval that a value lies in, for histograms and interpolation.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace sw {

/// The intervals between rising edges. Each includes its left edge, and the last one its right edge too.
///
/// A table over even slots tells where to look, and a few halvings without a branch do the rest. Edges in any other
/// order give intervals that mean nothing, but exist.
class Intervals {
 public:
  /// How many slots repay their set-up.
  static size_t slots_for(size_t count, size_t searches);

  /// There is one more edge than `count`. `table` has an entry for each slot.
  Intervals(const double* edges, size_t count, std::span<uint32_t> table);

  /// Writes the interval of each value, or `count` if it has none, and garbage up to the next multiple of 4.
  void find(uint32_t* found, const double* values, size_t size) const;

 private:
  const double* edges_;
  size_t count_;
  std::span<uint32_t> table_;
  /// How many intervals from that of the table on may hold a value.
  size_t reach_;
};

}  // namespace sw
