// Weighted sums along one dim, for float32 and float64.
#pragma once

#include "core/dtype.h"
#include "kernels/copy/strided_copy.h"

namespace sw {

/// The adjacent input positions that one output position is made from. Neither end ever moves back along the outputs.
struct Window {
  uint32_t first;
  uint32_t count;

  uint32_t end() const { return first + count; }
};

struct Filter {
  Window* windows;
  /// For each window, a weight for each position, in the dtype of the data. For uint8 they are int32 with `shift`
  /// bits of fraction, padded with zero to an even number.
  char* weights;
  /// The bytes from one window's weights to the next.
  size_t pitch;
  int shift;
  uint32_t longest;
  /// The input position that the first row of the source holds. Only the kernel for lines follows it.
  uint32_t origin = 0;

  Filter from(size_t output) const { return {windows + output, weights + output * pitch, pitch, shift, longest}; }
};

/// Turns float64 weights, where they lie and two at a time, into those of a Filter for data of `dtype`.
void narrow_weights(double* weights, size_t count, DType dtype, int shift);

/// Kernels work on groups of four units. A unit is one vector.
constexpr size_t kUnitsInGroup = 4;
constexpr size_t kUnitBytes = sizeof(Vec);

/// Computes `outputs` rows of `dst`, each of `groups` groups, from the rows of `src`. A plane's columns are units.
using ResampleKernel = void (*)(const Plane& dst, const Plane& src, const Filter& filter, size_t outputs,
                                size_t groups);

/// One row of a float32 image, filtered down and then across in one step, by windows of at most two positions. The
/// planes' rows are pixels and their columns are up to four channels, which are adjacent in `above`. The second input
/// row is `below` bytes further on.
void blend_row(const Plane& dst, const Plane& above, Step below, const float* row_weights, const Filter& across,
               size_t outputs, size_t channels);

/// For units that follow each other without gaps.
ResampleKernel resample_lines_kernel(DType dtype);

/// For one group of units anywhere.
ResampleKernel resample_pixels_kernel(DType dtype);

}  // namespace sw
