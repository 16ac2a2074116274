// The one walker over strided tensors: it orders and merges dims, splits the work, and hands out planes.
#pragma once

#include "core/overlap.h"
#include "core/tensor.h"
#include "kernels/copy/strided_copy.h"
#include "runtime/parallel.h"

namespace sw {

constexpr int kMaxOperands = 8;

/// The most bytes that coalesce_inner makes one element of. Buffers on the stack are sized by it.
constexpr size_t kMaxCoalescedWidth = 64 << 10;

/// One tile of a loop: the same `rows` by `cols` elements of each operand.
struct Block {
  size_t rows;
  size_t cols;
  Plane planes[kMaxOperands];
};

class Loop {
 public:
  struct Axis {
    size_t size;
    Step steps[kMaxOperands];
    bool ordered;
  };

  /// Walks `sizes`, which is not empty, in the memory order of the first operand. Operands broadcast to it.
  /// The dims in `ordered` are walked forwards, keep their order among themselves, and are never split over threads.
  Loop(const Dims& sizes, Operands operands, DimSet ordered = 0);

  /// Axis 0 is a block's columns and axis 1 its rows. Both always exist, if only with size 1.
  const Axis& axis(int i) const { return axes_[i]; }
  /// The steps of an operand within a block.
  Plane plane_of(int operand) const { return {data_[operand], axes_[0].steps[operand], axes_[1].steps[operand]}; }
  int rank() const { return rank_; }
  size_t count() const { return count_; }

  /// If the first `operands` are contiguous along axis 0 and the rest stay still, drops that axis, which makes its
  /// elements one wide element. Returns the width that results.
  size_t coalesce_inner(size_t width, int operands);

  /// Leaves an axis to the caller.
  Axis take_axis(int axis);

  /// If an operand's memory runs across axis 0, makes its own fastest axis the rows, and returns true.
  bool pair_with_fastest_axis(int operand);

  /// If a block would have only a few elements, makes a long outer axis the rows.
  void avoid_tiny_blocks();

  /// Calls `body` with parts of the loop, on several threads if that pays. `cost` is the Work for one element.
  void in_parts(Work cost, FunctionRef<void(const Loop&)> body) const {
    cost* count_ < kParallelWork ? body(*this) : share(cost, body);
  }

  void for_each_block(size_t max_rows, size_t max_cols, FunctionRef<void(const Block&)> body) const;

 private:
  void share(Work cost, FunctionRef<void(const Loop&)> body) const;
  void merge_axes();
  void make_rows(int axis);
  int axis_to_split() const;
  void walk(int level, const Block& start, size_t max_rows, size_t max_cols,
            FunctionRef<void(const Block&)> body) const;

  int operands_;
  int rank_ = 0;
  /// How many of the axes after the rows are walked inside each tile of rows, while it is in cache.
  int near_axes_ = 0;
  size_t count_;
  char* data_[kMaxOperands];
  Axis axes_[kMaxRank + 1];
};

/// Whether a job is large enough for threads, but must do without them because `dst` may overlap itself.
inline bool writes_may_race(const Tensor& dst, Work work) { return work >= kParallelWork && may_overlap_itself(dst); }

}  // namespace sw
