#pragma once

#include "engine/row_major.h"
#include "kernels/index/gather_scatter.h"
#include "runtime/empty_tensor.h"

namespace sw {

/// A mask whose true entries are counted, piece by piece, so that threads can share the work on them. Any nonzero
/// element is true. A mask that is broadcast, has gaps or is not of bytes is read through a buffer.
class CountedMask {
 public:
  /// `mask` broadcasts to `sizes`, and must not change while this is in use.
  CountedMask(const Tensor& mask, const Dims& sizes);

  /// The number of true entries.
  size_t count() const { return starts_.back(); }

  /// The byte offsets of the true entries in `source`, whose dims from `dim` on the mask covers. An int32 vector.
  Tensor offsets(const Tensor& source, int dim) const;

  /// Writes the coordinates of each true entry as a row of int64.
  void coordinates(char* dst) const;

  /// Packs the elements of `source`, which broadcasts to the mask's sizes, that lie at the true entries.
  void gather(char* dst, const Tensor& source) const;

  /// Hands `kernel` the true entries of `target` and as many values, which are `step` bytes apart.
  void scatter(const Tensor& target, char* values, Step step, IndexedKernel kernel) const;

 private:
  struct Piece;

  void for_each_piece(Work work, FunctionRef<void(const Piece&)> body) const;

  Dims sizes_;
  RowMajor mask_;
  /// The dtype in which the mask is read.
  DType bytes_;
  size_t size_;
  /// For each piece, and for the end, the number of true entries before it.
  std::span<size_t> starts_;
};

}  // namespace sw
