// The plan that the filters share. A row of results first combines the picture's own rows, where they lie, into lines.
// Those get their left and right borders, and are then combined along themselves. So the picture is never copied, and
// the work of a row stays in the first cache.
#pragma once

#include <span>

#include "core/border.h"
#include "core/tensor.h"
#include "kernels/filter/lines.h"
#include "kernels/index/gather_scatter.h"
#include "runtime/parallel.h"

namespace sw {

/// How many pixels a window covers on each side of its own.
struct Reach {
  size_t left, right, top, bottom;

  static Reach around(size_t x, size_t y) { return {x, x, y, y}; }
  size_t width() const { return left + 1 + right; }
  size_t height() const { return top + 1 + bottom; }
};

/// One row of results to compute. Rows come in order, in bands that start anywhere.
struct FilterRow {
  size_t y;
  bool starts_band;
  /// It has kLineSlack.
  char* out;
  /// The first pixel of the first line. The lines hold what the band's last row left there.
  char* lines;
};

class BorderedRows {
 public:
  /// `picture` is [H, W, C], with dense rows. `color` is a constant border in it, and `line_color` the same in a line,
  /// whose dtype it gives. Each is a pixel or one value.
  BorderedRows(const Tensor& picture, const Reach& reach, Border border, const Tensor& color, const Tensor& line_color);

  const Reach reach;
  const size_t height, width;
  /// The elements of a row, and its bytes in the picture.
  const size_t count, bytes;
  /// In a line: the bytes of a pixel, and the distance to the next line.
  const Step pixel, pitch;

  /// The rows under the windows of row `y`.
  LineTaps rows(size_t y) const { return {first_row_, &row_offsets_[y], reach.height()}; }
  /// The pixels of a line under the first window.
  LineTaps columns(const char* line) const { return {line, column_offsets_.data(), reach.width()}; }
  /// Fills the margins on both sides of a line.
  void extend(char* line) const;

  /// Calls `body` for each row of `result`, which is contiguous, on any thread. `cost` is the Work of one element, and
  /// `warm_up` the number of rows that the start of a band is worth.
  void run(const Tensor& result, uint64_t lines, Work cost, size_t warm_up,
           FunctionRef<void(const FilterRow&)> body) const;

 private:
  const char* first_row_;
  std::span<Step> row_offsets_;
  std::span<Step> column_offsets_;
  /// Where in a line the pixels of its margins come from, or else their constant.
  std::span<Step> margin_sources_;
  IndexedKernel gather_;
  const char* constant_margin_ = nullptr;
};

/// The offsets of the positions from `-before` up to `size + after`. Those of a constant border are `outside`.
std::span<Step> bordered_offsets(size_t size, size_t before, size_t after, Border border, Step step, Step outside = 0);

}  // namespace sw
