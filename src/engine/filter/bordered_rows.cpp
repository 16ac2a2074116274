#include "engine/filter/bordered_rows.h"

#include <algorithm>

#include "core/division.h"
#include "engine/copy/copy.h"
#include "engine/filter/tuning.h"

namespace sw {
namespace {

constexpr size_t kCacheLine = 64;

/// A line is its margins, its pixels and the slack. An odd number of cache lines spreads lines over the cache's sets.
Step pitch_of(int64_t pixels, int64_t pixel) {
  const int64_t pitch = (ceil_div(checked_mul(pixels, pixel) + 2 * kLineSlack, int64_t{kCacheLine}) | 1) * kCacheLine;
  if (pitch > INT32_MAX) fail(Error::Memory, "a row of {} pixels with its border is larger than 2 GB", pixels);
  return static_cast<Step>(pitch);
}

const char* repeated(const Tensor& color, size_t pixels, int64_t channels) {
  const Tensor row = temporary_tensor({pixels, channels}, color.dtype);
  copy_elements(row, color);
  return row.data();
}

}  // namespace

std::span<Step> bordered_offsets(size_t size, size_t before, size_t after, Border border, Step step, Step outside) {
  const auto offsets = temporary<Step>(uint64_t{size} + before + after);
  for (size_t i = 0; i < offsets.size(); ++i) {
    const int64_t index = border_index(int64_t{i} - before, size, border);
    offsets[i] = index < 0 ? outside : times(index, step);
  }
  return offsets;
}

BorderedRows::BorderedRows(const Tensor& picture, const Reach& reach, Border border, const Tensor& color,
                           const Tensor& line_color)
    : reach(reach),
      height(picture.sizes[0]),
      width(picture.sizes[1]),
      count(width * picture.sizes[2]),
      bytes(count * picture.width()),
      pixel(static_cast<Step>(picture.sizes[2] * line_color.width())),
      pitch(pitch_of(int64_t{width} + reach.left + reach.right, picture.sizes[2] * line_color.width())),
      first_row_(picture.data()),
      column_offsets_(temporary<Step>(reach.width())),
      gather_(gather_kernel(pixel)) {
  Step outside = 0;
  if (border == Border::Constant) {
    outside = static_cast<Step>(repeated(color, width, picture.sizes[2]) - first_row_);
    constant_margin_ = repeated(line_color, std::max(reach.left, reach.right), picture.sizes[2]);
  } else {
    margin_sources_ = temporary<Step>(reach.left + reach.right);
  }
  row_offsets_ = bordered_offsets(height, reach.top, reach.bottom, border, picture.step(0), outside);
  for (size_t i = 0; i < reach.width(); ++i) column_offsets_[i] = times(i - reach.left, pixel);
  for (size_t i = 0; i < margin_sources_.size(); ++i) {
    const int64_t x = int64_t{i} - reach.left;
    margin_sources_[i] = times(border_index(x < 0 ? x : x + width, width, border), pixel);
  }
}

void BorderedRows::extend(char* line) const {
  char* left = line - times(reach.left, pixel);
  char* right = line + times(width, pixel);
  if (constant_margin_ != nullptr) {
    copy_bytes(left, constant_margin_, reach.left * pixel);
    copy_bytes(right, constant_margin_, reach.right * pixel);
    return;
  }
  const auto* sources = reinterpret_cast<const char*>(margin_sources_.data());
  const size_t size = pixel;
  gather_({line, 0, sources, sizeof(Step), left, pixel, reach.left, size});
  gather_({line, 0, sources + reach.left * sizeof(Step), sizeof(Step), right, pixel, reach.right, size});
}

void BorderedRows::run(const Tensor& result, uint64_t lines, Work cost, size_t warm_up,
                       FunctionRef<void(const FilterRow&)> body) const {
  const size_t rows = result.sizes[0];
  const size_t row_bytes = result.step(0);
  char* const results = result.data();
  const size_t band = std::max<size_t>(1, warm_up * tuning::filter::kWarmUpsPerBand);
  const ThreadWorkspace<char> workspace(uint64_t{row_bytes} + kLineSlack + kCacheLine + lines * pitch);
  parallel_for(ceil_div(rows, band), cost * result.numel(), [&](size_t first, size_t last) {
    char* spare = workspace.get().data();
    char* first_line = __builtin_align_up(spare + row_bytes + kLineSlack + reach.left * pixel, kCacheLine);
    const size_t end = std::min(last * band, rows);
    for (size_t y = first * band; y < end; ++y) {
      // The slack of a row may spill only into rows that this band has yet to write.
      char* out = results + y * row_bytes;
      const bool spills = (end - 1 - y) * row_bytes < kLineSlack;
      body({y, y == first * band, spills ? spare : out, first_line});
      if (spills) copy_bytes(out, spare, row_bytes);
    }
  });
}

}  // namespace sw
