// The steps of Canny's edge detector.
#pragma once

#include <span>

#include "kernels/filter/lines.h"

namespace sw {

/// A row of gradients: pairs of int16 for x and y, and their magnitudes as int32.
struct Gradients {
  char* pairs;
  char* magnitudes;
};

/// Sobel's operator of one size, on one channel. As in OpenCV, that of 7 is divided by 16.
struct SobelKernel {
  /// Smooths and differentiates down the columns, into two lines of int16.
  void (*down)(char* smooth, char* slope, LineTaps rows, size_t count);
  /// The lines start with their left margins. A magnitude is `|x| + |y|`, or with `is_l2` the sum of the squares.
  void (*across)(Gradients dst, const char* smooth, const char* slope, bool is_l2, size_t count);
};

SobelKernel sobel_kernel(int size);

/// Replaces those gradients of `best` that are weaker than the `other`.
void keep_stronger(Gradients best, Gradients other, size_t count);

/// Sets a bit for each pixel whose magnitude is a peak along its gradient: in `weak` if it is above `low`, and also in
/// `strong` if it is above `high`. The bits must start clear. One magnitude before a row and 16 after it must be 0.
void mark_peaks(uint64_t* weak, uint64_t* strong, const char* above, Gradients row, const char* below, int32_t low,
                int32_t high, size_t count);

/// Moves to `strong` all the bits of `weak` that a chain of neighbours joins to it. Rows are `pitch` words apart, and
/// the planes have empty words all around. `fresh` and `stack` are working memory of their size.
void follow_edges(std::span<uint64_t> weak, uint64_t* strong, size_t pitch, uint64_t* fresh, uint32_t* stack);

/// Writes 255 for each set bit, and 0 for the others.
void expand_bits(char* dst, const uint64_t* bits, size_t count);

}  // namespace sw
