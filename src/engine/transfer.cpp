// Gathering and scattering the elements of a selection.
#include <algorithm>

#include "engine/loop.h"
#include "engine/selection.h"
#include "kernels/shuffle.h"

namespace sw {
namespace {

constexpr int kPlain = 0;
constexpr int kBase = 1;
constexpr int kFirstTable = 2;

struct Transfer {
  IndexedKernel kernel;
  size_t width;
  int operands;
  bool gathers;
  /// Whether the order of writes allows walking a block column by column.
  bool may_transpose;

  void run_rows(const Plane& base, const Plane& table, const Plane& plain, size_t rows, size_t cols) const {
    for (size_t r = 0; r < rows; ++r)
      kernel({base.at(r), base.col, table.at(r), table.col, plain.at(r), plain.col, cols, width});
  }

  /// Picking the same few columns from every row, such as channels, is a shuffle. Returns how many rows it moved.
  size_t try_shuffle(const Plane& base, const Plane& table, const Plane& plain, size_t rows, size_t cols) const {
    const bool is_packed = plain.col == static_cast<Step>(width) && plain.row == times(cols, plain.col);
    if (!gathers || table.row != 0 || !is_packed || cols * width > 16 || rows < 32) return 0;
    Step columns[16];
    for (size_t c = 0; c < cols; ++c) columns[c] = times(c, base.col) + read<Step>(table.at(0, c));
    const Shuffle shuffle(base.row, columns, cols, width);
    return shuffle.pays() ? shuffle.run(plain.data, base.data, rows) : 0;
  }

  void run_table(const Plane& base, const Plane& table, const Plane& plain, size_t rows, size_t cols) const {
    size_t r = try_shuffle(base, table, plain, rows, cols);
    if (cols >= 8 || rows <= cols || !may_transpose)
      return run_rows(base.from(r), table.from(r), plain.from(r), rows - r, cols);
    // Short rows go column by column, in strips that stay in cache.
    for (constexpr size_t kStrip = 128; r < rows; r += kStrip) {
      run_rows(base.from(r).transposed(), table.from(r).transposed(), plain.from(r).transposed(), cols,
               std::min(kStrip, rows - r));
    }
  }

  /// Folds the tables that stay still into the base. Several that vary are summed, strip by strip.
  void run(const Block& block) const {
    static constexpr Step kNoOffset = 0;
    Plane base = block.planes[kBase];
    Plane tables[kMaxOperands] = {{reinterpret_cast<char*>(const_cast<Step*>(&kNoOffset)), 0, 0}};
    int varying = 0;
    int across = 0;
    for (int i = kFirstTable; i < operands; ++i) {
      const Plane& table = block.planes[i];
      if (table.col == 0 && (table.row == 0 || block.rows == 1)) {
        base.data += read<Step>(table.data);
        continue;
      }
      tables[varying++] = table;
      across += table.col != 0 ? 1 : 0;
    }
    const Plane& plain = block.planes[kPlain];
    if (varying <= 1) return run_table(base, tables[0], plain, block.rows, block.cols);
    if (across <= 1 && block.cols >= 16) return run_by_rows(block);
    run_summed({block.rows, block.cols, {plain, base}}, {tables, static_cast<size_t>(varying)});
  }

  void run_by_rows(Block block) const {
    for (size_t rows = std::exchange(block.rows, 1); rows != 0; --rows) {
      run(block);
      for (int i = 0; i < operands; ++i) block.planes[i].data += block.planes[i].row;
    }
  }

  void run_summed(const Block& block, std::span<const Plane> tables) const {
    constexpr size_t kRoom = 1024;
    Step sums[kRoom];
    for (size_t r = 0, rows = 0; r < block.rows; r += rows) {
      rows = std::clamp<size_t>(kRoom / block.cols, 1, block.rows - r);
      for (size_t c = 0, cols = 0; c < block.cols; c += cols) {
        cols = std::min(kRoom, block.cols - c);
        std::fill_n(sums, rows * cols, 0);
        for (const Plane& table : tables) {
          for (size_t i = 0; i < rows; ++i) {
            for (size_t j = 0; j < cols; ++j) sums[i * cols + j] += read<Step>(table.at(r + i, c + j));
          }
        }
        run_table(block.planes[kBase].from(r, c), dense_plane(reinterpret_cast<char*>(sums), cols, sizeof(Step)),
                  block.planes[kPlain].from(r, c), rows, cols);
      }
    }
  }
};

}  // namespace

void Selection::transfer(const Tensor& plain, bool gathers, Combine combine) const {
  if (base_.empty()) return;
  const Tensor* operands[kMaxOperands] = {&plain, &base_, &tables_[0], &tables_[1], &tables_[2]};
  // Two writes can meet only along the dims that indices span.
  DimSet ordered = 0;
  for (int d = 0; d < base_.rank() && !gathers; ++d) ordered |= base_.strides[d] == 0 ? 1U << d : 0;

  Loop loop(base_.sizes, {operands, static_cast<size_t>(kFirstTable + table_count_)}, ordered);
  const size_t width = loop.fold_contiguous(base_.width(), kFirstTable);
  if (loop.rank() > 2) loop.avoid_tiny_blocks();
  IndexedKernel kernel = gathers ? gather_kernel(width) : scatter_kernel(width);
  if (combine != Combine::Replace) kernel = combine_kernel(combine, base_.dtype);
  const Transfer transfer{kernel, width, kFirstTable + table_count_, gathers,
                          !loop.axis(0).ordered || !loop.axis(1).ordered};
  const Work cost = width + 24;
  loop.in_parts(!gathers && writes_may_race(source_, cost * loop.count()) ? 0 : cost, [&](const Loop& part) {
    part.for_each_block(SIZE_MAX, SIZE_MAX, [&](const Block& block) { transfer.run(block); });
  });
}

void Selection::gather(const Tensor& out) const { transfer(out, true, Combine::Replace); }

void Selection::scatter(const Tensor& values, Combine combine) const { transfer(values, false, combine); }

}  // namespace sw
