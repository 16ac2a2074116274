// Gathering and scattering the elements of a selection.
#include <algorithm>
#include <atomic>

#include "engine/index/index_runner.h"
#include "engine/index/selection.h"
#include "engine/index/tuning.h"
#include "engine/loop.h"
#include "engine/strategy.h"
#include "kernels/copy/shuffle.h"

namespace sw {
namespace {

namespace tuned = tuning::index;

constexpr int kPlain = 0;
constexpr int kBase = 1;
constexpr int kFirstTable = 2;

bool is_one_run(const Plane& plane, size_t rows, size_t cols) {
  return rows == 1 || plane.row == times(cols, plane.col);
}

struct GatherScatter {
  IndexRunner runner;
  std::span<const OffsetTable> tables;
  bool gathers;
  bool replaces;
  bool is_uncached;
  /// Whether the order of writes allows walking a block column by column.
  bool may_transpose;
  std::atomic<bool>* met_bad_index;

  /// Picks that are dense but out of order defeat the processor's prefetching, so their rows are first read in order.
  void touch_rows(const Plane& base, size_t first, size_t count, size_t rows, size_t cols) const {
    const auto pitch = static_cast<size_t>(base.row);
    const bool is_dense = pitch >= tuned::kPrefetchRowMin && pitch <= tuned::kPrefetchRowMax &&
                          pitch / tuned::kPrefetchBytesPerPick <= cols;
    if (is_uncached && base.col == 0 && is_dense && first + count < rows) touch_bytes(base.at(first), count * pitch);
  }

  void run_rows(const Plane& base, const Plane& table, const Plane& plain, size_t rows, size_t cols) const {
    const bool copies_rows = replaces && table.col == 0 && base.col != 0 && cols >= 2 * tuned::kShortRow;
    chosen(copies_rows ? Strategy::GatherRowCopies : Strategy::GatherRows);
    for (size_t r = 0; r < rows; ++r) {
      touch_rows(base, r, 1, rows, cols);
      if (copies_rows) {
        const Plane indexed{base.at(r) + read<Step>(table.at(r)), base.col, 0};
        move_plane(gathers ? plain.from(r) : indexed, gathers ? indexed : plain.from(r), 1, cols, runner.width);
        continue;
      }
      runner.move({base.at(r), base.col, table.at(r), table.col, plain.at(r), plain.col, cols, runner.width});
    }
  }

  void run_table(const Plane& base, const Plane& table, const Plane& plain, size_t rows, size_t cols) const {
    if (cols >= tuned::kFewColumns || rows <= cols || !may_transpose) return run_rows(base, table, plain, rows, cols);
    chosen(Strategy::GatherColumns);
    for (size_t r = 0; r < rows; r += tuned::kStripRows) {
      run_rows(base.from(r).transposed(), table.from(r).transposed(), plain.from(r).transposed(), cols,
               std::min(tuned::kStripRows, rows - r));
    }
  }

  /// Picking the same few columns from every row, such as channels, is a shuffle. Returns how many rows it moved.
  size_t try_shuffle(const Plane& base, const Plane& table, const Plane& plain, size_t rows, size_t cols) const {
    const size_t width = runner.width;
    const bool is_packed = plain.col == static_cast<Step>(width) && is_one_run(plain, rows, cols);
    if (!gathers || table.row != 0 || !is_packed || cols * width > 16 || rows < tuned::kShuffleRows) return 0;
    Step columns[16];
    for (size_t c = 0; c < cols; ++c) columns[c] = times(c, base.col) + read<Step>(table.at(0, c));
    const Shuffle shuffle(base.row, columns, cols, width);
    if (!shuffle.pays()) return 0;
    chosen(Strategy::GatherShuffle);
    return shuffle.run(plain.data, base.data, rows);
  }

  void run(Block block) const {
    Plane& base = block.planes[kBase];
    // Tables that have one offset for the whole block become part of the base.
    Plane only = {no_offset(), 0, 0};
    int varying = 0;
    int across = 0;
    bool is_pending = false;
    for (size_t i = 0; i < tables.size(); ++i) {
      Plane& table = block.planes[kFirstTable + i];
      is_pending |= tables[i].is_pending;
      if (!tables[i].is_pending && table.col == 0 && (table.row == 0 || block.rows == 1)) {
        base.data += read<Step>(std::exchange(table, {no_offset(), 0, 0}).data);
        continue;
      }
      only = table;
      ++varying;
      across += table.col != 0 ? 1 : 0;
    }
    const Plane& plain = block.planes[kPlain];
    if (is_pending || (varying > 1 && (across > 1 || block.cols < tuned::kShortRow))) return run_tiles(block);
    if (varying > 1) {
      chosen(Strategy::GatherSplitRows);
      for (size_t rows = std::exchange(block.rows, 1); rows != 0; --rows) {
        run(block);
        for (Plane& plane : std::span(block.planes, kFirstTable + tables.size())) plane.data += plane.row;
      }
      return;
    }
    const size_t done = try_shuffle(base, only, plain, block.rows, block.cols);
    if (done == 0 && block.rows * block.cols > 2 * tuned::kTile && flattens(block)) return run_tiles(block);
    run_table(base.from(done), only.from(done), plain.from(done), block.rows - done, block.cols);
  }

  /// Whether the short rows of a block are better made one run, whose offsets include the steps of the base.
  static bool flattens(const Block& block) {
    return block.cols < tuned::kShortRow && block.rows > tuned::kShortRow &&
           is_one_run(block.planes[kPlain], block.rows, block.cols);
  }

  /// Writes the offsets of a tile of one table, plus `addends` if there are any. Returns false at a bad index.
  bool sum_table(Step* sums, const Step* addends, size_t index, const Plane& plane, size_t rows, size_t cols) const {
    alignas(16) char staged[tuned::kTile * sizeof(int64_t) + kReadSlack];
    const OffsetTable& table = tables[index];
    const size_t width = table.entries.width();
    const bool is_dense = plane.col == static_cast<Step>(width) && is_one_run(plane, rows, cols);
    if (!is_dense) move_plane(dense_plane(staged, cols, width), plane, rows, cols, width);
    const char* entries = is_dense ? plane.data : staged;
    const size_t count = rows * cols;
    if (table.is_pending) return to_offsets(sums, addends, entries, width, count, table.into) == count;
    add_offsets(sums, addends, entries, count);
    return true;
  }

  /// Flat tiles also pay where the base moves along a large block's rows, which the kernel is slow at.
  static Strategy choose_tiles(const Block& block, size_t max_rows) {
    const bool base_moves = block.planes[kBase].col != 0 && block.rows * block.cols > 8 * tuned::kTile;
    const bool is_flat = flattens(block) || (base_moves && is_one_run(block.planes[kPlain], max_rows, block.cols));
    return is_flat ? Strategy::GatherFlatTiles : Strategy::GatherTiles;
  }

  /// Whether a table is the same in every flat tile, so that it can be added to their pattern once.
  bool repeats_in_tiles(const Block& block, size_t table) const {
    return block.cols <= tuned::kTile && !tables[table].is_pending && block.planes[kFirstTable + table].row == 0;
  }

  /// Writes the offsets that all flat tiles share: the steps of the base, plus the tables that repeat.
  void write_pattern(Step* pattern, const Block& block, size_t rows) const {
    const Plane& base = block.planes[kBase];
    const size_t cols = std::min(tuned::kTile, block.cols);
    for (size_t i = 0; i < rows * cols; ++i) pattern[i] = i < cols ? times(i, base.col) : pattern[i - cols] + base.row;
    for (size_t i = 0; i < tables.size(); ++i) {
      if (repeats_in_tiles(block, i)) sum_table(pattern, pattern, i, block.planes[kFirstTable + i], rows, cols);
    }
  }

  /// Works out the offsets tile by tile, in cache. `x.gather(1, index)` with an index of [5000, 4] has flat tiles of
  /// 256 rows: the pattern holds where each element's row starts, and the checked indices are added to it.
  [[gnu::noinline]] void run_tiles(const Block& block) const {
    alignas(16) Step sums[tuned::kTile];
    alignas(16) Step pattern[tuned::kTile];
    const size_t max_rows = std::clamp<size_t>(tuned::kTile / block.cols, 1, block.rows);
    const Plane& base = block.planes[kBase];
    const bool is_flat = chosen(choose_tiles(block, max_rows)) == Strategy::GatherFlatTiles;
    if (is_flat) write_pattern(pattern, block, max_rows);
    for (size_t r = 0, rows = 0; r < block.rows; r += rows) {
      rows = std::min(max_rows, block.rows - r);
      touch_rows(base, r, rows, block.rows, block.cols);
      for (size_t c = 0, cols = 0; c < block.cols; c += cols) {
        cols = std::min(tuned::kTile, block.cols - c);
        Step* offsets = is_flat ? pattern : nullptr;
        for (size_t i = 0; i < tables.size(); ++i) {
          if (is_flat && repeats_in_tiles(block, i)) continue;
          if (!sum_table(sums, offsets, i, block.planes[kFirstTable + i].from(r, c), rows, cols)) {
            *met_bad_index = true;
            return;
          }
          offsets = sums;
        }
        const Plane table = dense_plane(reinterpret_cast<char*>(offsets), cols, sizeof(Step));
        const Plane plain = block.planes[kPlain].from(r, c);
        if (is_flat) {
          run_rows({base.at(r, c), 0, 0}, table, plain, 1, rows * cols);
        } else {
          run_table(base.from(r, c), table, plain, rows, cols);
        }
      }
    }
  }

  void run_all(const Loop& loop) const {
    loop.for_each_block(SIZE_MAX, SIZE_MAX, [&](const Block& block) { run(block); });
  }

  /// Every thread walks all the rows of a scatter in order. It writes one band of the columns if those never meet, and
  /// else what lands in its own pages. More parts than threads would only repeat the walk.
  void run_in_shares(const Loop& loop, Work work) const {
    const size_t shares = work < kParallelWork ? 1 : thread_count();
    parallel_for(shares, work, [&](size_t begin, size_t end) {
      if (end - begin == shares) return run_all(loop);
      if (chosen(loop.axis(0).ordered ? Strategy::ScatterSplitByPage : Strategy::ScatterSplitByBand) ==
          Strategy::ScatterSplitByPage) {
        const auto boundary = [&](uint64_t i) { return static_cast<uint32_t>((i << 32) / shares); };
        GatherScatter own = *this;
        own.runner.share = {boundary(begin), boundary(end) - boundary(begin)};
        return own.run_all(loop);
      }
      const size_t cols = loop.axis(0).size;
      const size_t grain = std::max<size_t>(128 / runner.width, 1);
      const auto boundary = [&](size_t i) { return i == shares ? cols : cols * i / shares / grain * grain; };
      loop.for_each_block(SIZE_MAX, SIZE_MAX, [&](Block band) {
        band.cols = boundary(end) - boundary(begin);
        for (Plane& plane : std::span(band.planes, kFirstTable + tables.size())) plane = plane.from(0, boundary(begin));
        if (band.cols != 0) run(band);
      });
    });
  }
};

/// Whether writes might meet along every axis but the columns.
bool has_ordered_rows(const Loop& loop) {
  for (int a = 1; a < loop.rank(); ++a) {
    if (loop.axis(a).size > 1 && !loop.axis(a).ordered) return false;
  }
  return true;
}

/// Whether threads can share a scatter only by each walking all of its rows.
bool needs_shares(const Loop& loop, size_t width, DType dtype, bool is_uncached) {
  if (!has_ordered_rows(loop)) return false;
  if (!loop.axis(0).ordered) return loop.axis(0).size * width < tuned::kBandedRowBytes;
  return is_uncached || width >= (is_half(dtype) ? tuned::kSlowHalfWidth : tuned::kSlowWidth);
}

}  // namespace

void Selection::gather_or_scatter(const Tensor& plain, bool gathers, ReductionType reduction,
                                  const Tensor* factor) const {
  if (base_.empty()) return;
  const Tensor* operands[kMaxOperands] = {&plain, &base_, &tables_[0].entries, &tables_[1].entries,
                                          &tables_[2].entries};
  // Two writes can meet only along the dims that indices span.
  DimSet ordered = 0;
  for (int d = 0; d < base_.rank() && !gathers; ++d) ordered |= base_.strides[d] == 0 ? 1U << d : 0;

  Loop loop(base_.sizes, {operands, static_cast<size_t>(kFirstTable + table_count_)}, ordered);
  // Reducing gains from a wide element only if that fills a vector.
  const bool coalesces = reduction == ReductionType::Replace || loop.axis(0).size >= sizeof(Vec) / base_.width();
  const size_t width = coalesces ? loop.coalesce_inner(base_.width(), kFirstTable) : base_.width();
  if (loop.rank() > 2) loop.avoid_tiny_blocks();
  const IndexedKernel kernel = gathers ? gather_kernel(width) : scatter_reduce_kernel(reduction, base_.dtype, width);
  const bool is_uncached = source_.capacity >= tuned::kCacheBytes;
  std::atomic<bool> met_bad_index = false;
  const GatherScatter job{{kernel, width, factor, is_uncached && width >= tuned::kPrefetchWidth},
                          std::span(tables_, table_count_),
                          gathers,
                          reduction == ReductionType::Replace,
                          is_uncached,
                          !loop.axis(0).ordered || !loop.axis(1).ordered,
                          &met_bad_index};
  const Work cost = !gathers && writes_may_race(source_, Work{width + 32} * loop.count()) ? 0 : width + 32;
  if (!gathers && needs_shares(loop, width, base_.dtype, is_uncached)) {
    job.run_in_shares(loop, cost * loop.count());
  } else {
    loop.in_parts(cost, [&](const Loop& part) { job.run_all(part); });
  }
  if (!met_bad_index) return;
  for (const OffsetTable& table : job.tables) {
    if (table.is_pending) checked_offsets(table.entries, table.dim, table.into);
  }
}

void Selection::gather(const Tensor& out) const { gather_or_scatter(out, true, ReductionType::Replace, nullptr); }

void Selection::scatter(const Tensor& values, ReductionType reduction, const Tensor* factor) const {
  // One value for every channel of a pixel is spread over a pixel first, which is then one wide element.
  alignas(16) char pixel[tuned::kShortRow * kMaxWidth + kReadSlack];
  const int last = base_.rank() - 1;
  if (last < 1 || base_.strides[last] != 1 || base_.sizes[last] >= tuned::kShortRow || values.numel() != 1 ||
      base_.empty())
    return gather_or_scatter(values, false, reduction, factor);
  const Tensor spread{.storage = pixel, .dtype = values.dtype, .sizes = {base_.sizes[last]}, .strides = {1}};
  move_plane(dense_plane(pixel, 0, values.width()), {values.data(), 0, 0}, 1, base_.sizes[last], values.width());
  gather_or_scatter(spread, false, reduction, factor);
}

}  // namespace sw
