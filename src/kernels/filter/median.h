// Medians of square windows.
#pragma once

#include "kernels/copy/strided_copy.h"
#include "kernels/filter/lines.h"

namespace sw {

/// Sorting networks for one size of window. Each column is sorted once, for all the windows that have it.
struct MedianNetwork {
  /// Writes a line for each rank, `pitch` bytes apart.
  void (*sort_columns)(char* lines, Step pitch, LineTaps rows, size_t bytes);
  /// `lines` start with their left margins, and twice as many more follow them for its own use.
  void (*select)(char* dst, char* lines, Step pitch, Step pixel, size_t bytes);
};

/// There are networks for 3 and 5, and in bytes for 7. For other sizes its functions are null.
MedianNetwork median_network(int size, bool is_float);

/// The counts of a column must fit a byte.
constexpr int kLargestMedian = 255;

/// The working memory for each column of `columns`.
constexpr size_t kHistogramBytes = 17 * 16;

/// Medians of one channel of bytes, at a cost that does not grow with `size`, by the method of Perreault and Hébert.
/// `rows` and `columns` are the offsets of what the windows cover: `size - 1` more than there are results.
void median_by_histograms(const Plane& dst, LineTaps rows, const Step* columns, size_t width, size_t size,
                          char* histograms);

}  // namespace sw
