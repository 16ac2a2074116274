#include "engine/loop.h"

#include <algorithm>
#include <cstdlib>
#include "engine/tuning.h"

namespace sw {
namespace {

namespace tuned = tuning::loop;

constexpr Loop::Axis kUnitAxis{1, {}, false};

uint32_t distance(Step step) { return step < 0 ? 0U - step : step; }

bool lies_inside(const Loop::Axis& a, const Loop::Axis& b, int operands) {
  if (a.ordered && b.ordered) return false;
  for (int i = 0; i < operands; ++i) {
    const uint32_t first = distance(a.steps[i]);
    const uint32_t second = distance(b.steps[i]);
    if (first != 0 && second != 0 && first != second) return first < second;
  }
  return false;
}

}  // namespace

Loop::Loop(const Dims& sizes, Operands operands, DimSet ordered)
    : operands_(static_cast<int>(operands.size())), count_(check_visitable(sizes)) {
  for (int i = 0; i < operands_; ++i) data_[i] = operands[i]->data();
  for (int d = sizes.size() - 1; d >= 0; --d) {
    if (sizes[d] == 1) continue;
    Axis& axis = axes_[rank_];
    axis = {static_cast<size_t>(sizes[d]), {}, contains(ordered, d)};
    for (int i = 0; i < operands_; ++i) {
      const Tensor& operand = *operands[i];
      const int dim = d - (sizes.size() - operand.rank());
      if (dim >= 0 && operand.sizes[dim] != 1) axis.steps[i] = operand.step(dim);
    }
    if (axis.steps[0] < 0 && !axis.ordered) {
      for (int i = 0; i < operands_; ++i) {
        data_[i] += times(axis.size - 1, axis.steps[i]);
        axis.steps[i] = -axis.steps[i];
      }
    }
    for (int a = rank_++; a > 0 && lies_inside(axes_[a], axes_[a - 1], operands_); --a)
      std::swap(axes_[a], axes_[a - 1]);
  }
  if (rank_ > 1) merge_axes();
  while (rank_ < 2) axes_[rank_++] = kUnitAxis;
}

void Loop::merge_axes() {
  int last = 0;
  for (int next = 1; next < rank_; ++next) {
    Axis& inner = axes_[last];
    const Axis& outer = axes_[next];
    bool continues = inner.ordered == outer.ordered;
    for (int i = 0; i < operands_; ++i) continues &= outer.steps[i] == times(inner.size, inner.steps[i]);
    if (continues) {
      inner.size *= outer.size;
    } else if (++last != next) {
      axes_[last] = outer;
    }
  }
  rank_ = last + 1;
}

size_t Loop::coalesce_inner(size_t width, int operands) {
  for (int i = 0; i < operands_; ++i) {
    if (axes_[0].steps[i] != (i < operands ? static_cast<Step>(width) : 0)) return width;
  }
  // A long row stays an axis, so that threads can share it.
  return uint64_t{axes_[0].size} * width > kMaxCoalescedWidth ? width : width * take_axis(0).size;
}

[[clang::no_builtin]] Loop::Axis Loop::take_axis(int axis) {
  const Axis taken = axes_[axis];
  count_ /= taken.size;
  for (int a = axis + 1; a < rank_; ++a) axes_[a - 1] = axes_[a];
  if (--rank_ < 2) axes_[rank_++] = kUnitAxis;
  return taken;
}

[[clang::no_builtin]] void Loop::make_rows(int axis) {
  for (; axis > 1; --axis) std::swap(axes_[axis], axes_[axis - 1]);
}

bool Loop::pair_with_fastest_axis(int operand) {
  int fastest = 0;
  for (int a = 1; a < rank_; ++a) {
    const uint32_t step = distance(axes_[a].steps[operand]);
    if (step != 0 && step < distance(axes_[fastest].steps[operand]) && !axes_[a].ordered) fastest = a;
  }
  make_rows(fastest);
  return fastest != 0;
}

void Loop::avoid_tiny_blocks() {
  size_t area = axes_[0].size * axes_[1].size;
  bool passes_ordered = axes_[0].ordered || axes_[1].ordered;
  for (int a = 2; a < rank_ && area < 16 * tuned::kTinyBlock && axes_[0].size * axes_[1].size < tuned::kTinyBlock;
       ++a) {
    if (axes_[a].size >= tuned::kTinyBlock / 2 && !(axes_[a].ordered && passes_ordered)) {
      make_rows(a);
      near_axes_ = a - 1;
      return;
    }
    area *= axes_[a].size;
    passes_ordered |= axes_[a].ordered;
  }
}

int Loop::axis_to_split() const {
  int best = -1;
  for (int a = rank_ - 1; a >= 0; --a) {
    if (axes_[a].ordered || (best >= 0 && axes_[a].size <= axes_[best].size)) continue;
    best = a;
    if (axes_[a].size >= tuned::kEnoughParts) break;
  }
  return best;
}

void Loop::share(Work cost, FunctionRef<void(const Loop&)> body) const {
  const int split = axis_to_split();
  if (split < 0) return body(*this);
  // Parts are whole vectors and cache lines where the axis is an inner one.
  const Axis& axis = axes_[split];
  const size_t grain =
      split < 2 ? std::clamp<size_t>(256 / std::max(distance(axis.steps[0]), 1U), axis.size >= 256 ? 16 : 1, 256) : 1;
  parallel_for((axis.size - 1) / grain + 1, cost * count_, [&](size_t begin, size_t end) {
    Loop part = *this;
    const size_t first = begin * grain;
    part.axes_[split].size = std::min<uint64_t>(uint64_t{end} * grain, axis.size) - first;
    part.count_ = count_ / axis.size * part.axes_[split].size;
    for (int i = 0; i < operands_; ++i) part.data_[i] += times(first, axis.steps[i]);
    body(part);
  });
}

void Loop::for_each_block(size_t max_rows, size_t max_cols, FunctionRef<void(const Block&)> body) const {
  Block block;
  block.rows = axes_[1].size;
  block.cols = axes_[0].size;
  for (int i = 0; i < operands_; ++i) block.planes[i] = plane_of(i);
  if (rank_ == 2 && block.rows <= max_rows && block.cols <= max_cols) return body(block);
  walk(rank_ - 1, block, near_axes_ == 0 ? max_rows : std::min(max_rows, tuned::kNearRows), max_cols, body);
}

// Levels run from the outer axes, through tiles of rows and the near axes, down to tiles of columns. With four axes, of
// which one is near, the levels 3, 2, 1 and 0 walk the axes 3, 1 (rows), 2 and 0 (columns).
[[clang::no_builtin]] void Loop::walk(int level, const Block& start, size_t max_rows, size_t max_cols,
                                      FunctionRef<void(const Block&)> body) const {
  Block block;
  block.rows = start.rows;
  block.cols = start.cols;
  for (int i = 0; i < operands_; ++i) block.planes[i] = start.planes[i];
  const int rows_level = near_axes_ + 1;
  const bool is_near = level > 0 && level < rows_level;
  const int index = level == rows_level ? 1 : level + (is_near ? 1 : 0);
  const Axis& axis = axes_[index];
  const size_t tile = index > 1 ? 1 : (index == 1 ? max_rows : max_cols);
  // The levels below are skipped where they would cut nothing.
  const bool columns_fit = block.cols <= max_cols;
  const bool is_last = level == 0 || (level == 1 && columns_fit) ||
                       (level == 2 && near_axes_ == 0 && columns_fit && block.rows <= max_rows);
  for (size_t left = axis.size, length = 0; left != 0; left -= length) {
    length = std::min(tile, left);
    if (index < 2) (index == 1 ? block.rows : block.cols) = length;
    if (is_last) {
      body(block);
    } else {
      walk(level - 1, block, max_rows, max_cols, body);
    }
    for (int i = 0; i < operands_; ++i) block.planes[i].data += times(length, axis.steps[i]);
  }
}

}  // namespace sw
