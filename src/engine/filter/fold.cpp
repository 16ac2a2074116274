#include "engine/filter/fold.h"

#include <algorithm>

#include "engine/filter/tuning.h"
#include "kernels/copy/bytes.h"

namespace sw {
namespace {

using tuning::filter::kLastTaps;
using tuning::filter::kTallWindow;
using tuning::filter::kTapsPerPass;

/// Folds a window along the first line. Each pass makes a further line, whose pixels cover kTapsPerPass times as many.
class RowFold {
 public:
  /// No tap covers more than `longest` pixels.
  RowFold(const BorderedRows& source, Fold fold, size_t longest) : source_(source), kernel_(fold_kernel(fold)) {
    const size_t width = source.reach.width();
    size_t span = 1;
    for (; width > kLastTaps * span && span * kTapsPerPass <= longest; span *= kTapsPerPass) ++passes_;
    offsets_ = temporary<Step>(width / span + kTapsPerPass * passes_ + 1);
    const bool may_overlap = fold < Fold::SumFloats;
    size_t count = 0;
    for (size_t x = 0, line = passes_; x < width; x += span) {
      if (may_overlap) x = std::min(x, width - span);
      for (; x + span > width; span /= kTapsPerPass) --line;
      offsets_[count++] = times(line, source.pitch) + times(x - source.reach.left, source.pixel);
    }
    offsets_ = offsets_.first(count);
  }

  size_t lines() const { return passes_ + 1; }
  Work cost() const { return kTapsPerPass * passes_ + offsets_.size(); }

  /// Extends the line and runs the passes. Returns the taps that are left to fold.
  LineTaps prepare(char* line) const {
    source_.extend(line);
    char* from = line - times(source_.reach.left, source_.pixel);
    size_t pixels = source_.width + source_.reach.width() - 1;
    for (size_t pass = 0, span = 1; pass < passes_; ++pass, span *= kTapsPerPass, from += source_.pitch) {
      Step offsets[kTapsPerPass];
      for (size_t i = 0; i < kTapsPerPass; ++i) offsets[i] = times(i * span, source_.pixel);
      pixels -= (kTapsPerPass - 1) * span;
      kernel_(from + source_.pitch, {from, offsets, kTapsPerPass}, pixels * source_.pixel);
    }
    return {line, offsets_.data(), offsets_.size()};
  }

 private:
  const BorderedRows& source_;
  FoldKernel kernel_;
  size_t passes_ = 0;
  std::span<Step> offsets_;
};

/// Van Herk's method, down the columns. Rows are in blocks as tall as the window, so a window is the end of one block
/// and the start of the next. `kept` has a line for that start, and then one for each end. Blocks do not depend on the
/// band, so neither does the rounding of a sum.
void fold_tall_window(const FilterRow& row, const BorderedRows& source, FoldKernel kernel, char* kept) {
  const auto join = [&](char* dst, const char* a, const char* b) {
    const Step offsets[] = {0, static_cast<Step>(b - a)};
    kernel(dst, {a, offsets, 2}, source.bytes);
  };
  const size_t size = source.reach.height();
  const size_t phase = row.y % size;
  const LineTaps rows = source.rows(row.y - phase);
  const auto end_from = [&](size_t i) { return kept + times(1 + i, source.pitch); };
  if (phase == 0 || row.starts_band) {
    const char* rest = rows.at(size - 1, 0);
    const size_t last = std::min(size, source.height - (row.y - phase)) - 1;
    if (last == size - 1) copy_bytes(end_from(last), rest, source.bytes);
    for (size_t i = size - 1; i-- > phase; rest = end_from(std::min(i, last))) {
      join(end_from(std::min(i, last)), rest, rows.at(i, 0));
    }
  }
  if (phase == 0) return copy_bytes(row.lines, end_from(0), source.bytes);
  if (phase == 1 || row.starts_band) {
    kernel(kept, {rows.base, rows.offsets + size, phase}, source.bytes);
  } else {
    join(kept, kept, rows.at(size + phase - 1, 0));
  }
  join(row.lines, kept, end_from(phase));
}

/// The fold of one pattern of rows, which one or more columns of a shape have.
struct ColumnFold {
  /// Whether it has all the rows of the one before it. `rows` are then only the others.
  bool extends_last;
  std::span<size_t> rows;
};

}  // namespace

void fold_rectangle(const Tensor& result, const BorderedRows& source, Fold fold) {
  const FoldKernel kernel = fold_kernel(fold);
  const RowFold across(source, fold, SIZE_MAX);
  const size_t height = source.reach.height();
  const bool is_tall = height >= kTallWindow;
  const auto scale = static_cast<float>(1.0 / height / source.reach.width());
  const size_t lines = across.lines() + (is_tall ? 1 + std::min(height, source.height) : 0);
  const Work cost = (std::min(height, kTallWindow) + across.cost()) * result.width() / 2;
  source.run(result, lines, cost, is_tall ? height / 4 : 0, [&](const FilterRow& row) {
    if (is_tall) {
      fold_tall_window(row, source, kernel, row.lines + times(across.lines(), source.pitch));
    } else {
      kernel(row.lines, source.rows(row.y), source.bytes);
    }
    kernel(row.out, across.prepare(row.lines), source.bytes);
    if (fold == Fold::SumFloats) scale_floats(row.out, scale, source.bytes);
  });
}

// The totals of a row are those of the last, and the sums along the difference of the rows that came and went.
void average_bytes(const Tensor& result, const BorderedRows& source) {
  const RowFold across(source, Fold::SumShorts, kMostBytesInShort);
  const size_t height = source.reach.height();
  const size_t area = height * source.reach.width();
  char* zeros = allocate_temporary(source.bytes);
  std::fill_n(zeros, source.bytes, 0);
  source.run(result, across.lines() + 2, 8 + across.cost(), height, [&](const FilterRow& row) {
    char* totals = row.lines + times(across.lines(), source.pitch);
    const auto add = [&](const char* coming, const char* going) {
      subtract_bytes(row.lines, coming, going, source.count);
      const LineTaps taps = across.prepare(row.lines);
      const size_t group = source.reach.width() <= kMostBytesInShort ? taps.count : 1;
      for (size_t i = 0; i < taps.count; i += group) {
        add_and_average(row.out, totals, {taps.base, taps.offsets + i, group}, area, source.count);
      }
    };
    const LineTaps rows = source.rows(row.y);
    if (!row.starts_band) return add(rows.at(height - 1, 0), source.rows(row.y - 1).at(0, 0));
    std::fill_n(totals, 4 * source.count, 0);
    for (size_t i = 0; i < height; ++i) add(rows.at(i, 0), zeros);
  });
}

// Each pattern of rows that a column has is folded into a line, and each column is then one tap of its line. Columns
// are taken from whichever side has the shorter one, so that in a convex shape each pattern extends the last.
void fold_shape(const Tensor& result, const BorderedRows& source, const bool* shape, Fold fold) {
  const size_t width = source.reach.width();
  const size_t height = source.reach.height();
  const auto length_of = [&](size_t x) {
    size_t length = 0;
    for (size_t y = 0; y < height; ++y) length += shape[y * width + x] ? 1 : 0;
    return length;
  };
  const auto folds = temporary<ColumnFold>(width);
  const auto taps = temporary<Step>(width);
  size_t* next_row = temporary<size_t>(width * height).data();
  size_t fold_count = 0;
  size_t tap_count = 0;
  Work cost = 0;
  for (size_t left = 0, right = width, last = 0; left < right;) {
    const size_t x = length_of(left) <= length_of(right - 1) ? left++ : --right;
    if (length_of(x) == 0) continue;
    bool extends_last = fold_count != 0;
    for (size_t y = 0; y < height; ++y) extends_last &= shape[y * width + x] || !shape[y * width + last];
    size_t* first_row = next_row;
    for (size_t y = 0; y < height; ++y) {
      if (shape[y * width + x] && !(extends_last && shape[y * width + last])) *next_row++ = y;
    }
    if (next_row != first_row) folds[fold_count++] = {extends_last, {first_row, next_row}};
    taps[tap_count++] = times(fold_count - 1, source.pitch) + times(x - source.reach.left, source.pixel);
    cost += 2 + (next_row - first_row);
    last = x;
  }
  const FoldKernel kernel = fold_kernel(fold);
  const ThreadWorkspace<Step> workspace(height + 1);
  source.run(result, fold_count, cost * result.width() / 2, 0, [&](const FilterRow& row) {
    const LineTaps rows = source.rows(row.y);
    Step* offsets = workspace.get().data();
    char* line = row.lines;
    for (const ColumnFold& column : folds.first(fold_count)) {
      size_t count = 0;
      if (column.extends_last) offsets[count++] = static_cast<Step>(line - source.pitch - rows.base);
      for (const size_t y : column.rows) offsets[count++] = rows.offsets[y];
      kernel(line, {rows.base, offsets, count}, source.bytes);
      source.extend(line);
      line += source.pitch;
    }
    kernel(row.out, {row.lines, taps.data(), tap_count}, source.bytes);
  });
}

}  // namespace sw
