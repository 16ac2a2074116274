// How the lines of a reduction or a scan are cut into bundles and tiles.
#pragma once

#include "engine/fusion/expression.h"
#include "engine/loop.h"
#include "engine/reduce/reduce.h"
#include "engine/strategy.h"

namespace sw {

constexpr size_t kReduceBufferBytes = 16 << 10;

/// What a kernel takes of each run in one step, if the tile is wide.
constexpr size_t kWideBytes = 64;

/// Summing a contiguous float32 [5000, 300] over dim 0 is ReduceOuterWide: one bundle of 300 lines, in 385 tiles that
/// span 13 rows. Over dim 1 it is ReduceInner: bundles of 109 lines, each one tile.
struct ReducePlan {
  /// `line` walks the reduced dims, and `kept` the others.
  ReducePlan(const ReduceJob& job, const Loop& line, const Loop& kept, const fusion::Expression* offered);

  Work line_work() const { return (job.cost + load_cost) * line.count(); }

  const ReduceJob& job;
  const Loop& line;
  /// The axis of the kept loop along which a bundle's lines lie.
  int bundle_axis;
  size_t bundle_size;
  bool across;
  bool is_wide;
  /// Whether a kernel walks more runs at once than the processor can prefetch by itself.
  bool prefetches = false;
  /// The axis of `line` that is cut into tiles. If it is 1, each tile packs many short runs of axis 0 into one.
  int cut_axis;
  /// The length of a tile along that axis, how many such lengths it has, and how many tiles a line has.
  size_t span;
  size_t cuts;
  size_t tiles;
  /// A tile across lines takes every so many runs. Far apart, each is part of a long stream that the processor fetches
  /// ahead, as it does not for neighbouring runs.
  size_t gap = 1;
  /// For the input and the other operand: the dtype in memory, the kernel's, and whether it needs no buffer.
  DType stored[2];
  DType wanted[2];
  bool is_direct[2];
  /// The expression of a deferred input, if its tiles are computed as they are needed. That changes no cut of a line.
  const fusion::Expression* feed = nullptr;
  /// The Work of bringing in one element.
  Work load_cost;
  /// Whether threads share each pass, because there are too few bundles to share those.
  bool shares_passes;

 private:
  Strategy choose_strategy(const Loop::Axis& lines) const;
  bool has_narrow_channels(size_t lines) const;
  bool choose_staging(const Loop::Axis& inner);
  bool takes_feed(const Loop::Axis& lines) const;
  void choose_tiles(size_t lines, bool is_buffered);
  bool has_few_bundles(const Loop& kept) const;
};

}  // namespace sw
