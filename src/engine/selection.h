// The index plan. Indices are checked once, into tables of byte offsets; one gather and one scatter do the rest.
#pragma once

#include "core/tensor.h"
#include "kernels/combine.h"
#include "kernels/offsets.h"

namespace sw {

/// Elements picked from a tensor. Each lies at its place by the selection's strides, moved by its entry in every table.
class Selection {
 public:
  /// A selection from `source`, which must outlive it. `strides` are 0 along the dims that indices span.
  Selection(const Tensor& source, const Dims& sizes, const Dims& strides);

  const Dims& sizes() const { return base_.sizes; }

  /// Adds int32 or int64 indices into a dim, which messages call `dim`. Their last dim lines up with the one that is
  /// `trailing` before the selection's last, and they broadcast. Refuses an index that is out of bounds.
  void add_indices(const Tensor& indices, int trailing, int dim, const IndexedDim& into);

  /// Adds a table of int32 byte offsets that are known to be in bounds. It lines up as indices do.
  void add_offsets(const Tensor& offsets, int trailing);

  /// Copies the elements into `out`, which has their shape and dtype and lies apart from them.
  void gather(const Tensor& out) const;

  /// Writes `values`, which have the dtype of the elements, broadcast to their shape and lie apart from them.
  /// Repeated elements are written in row-major order. Neither this nor gather() allocates or fails.
  void scatter(const Tensor& values, Combine combine = Combine::Replace) const;

 private:
  static constexpr int kMaxTables = 3;

  Tensor* table_to_extend(const Dims& sizes);
  void transfer(const Tensor& plain, bool gathers, Combine combine) const;

  const Tensor& source_;
  Tensor base_;
  /// Indices that broadcast against each other keep tables of their own, so that none is expanded.
  Tensor tables_[kMaxTables];
  int table_count_ = 0;
};

/// A dim of a tensor as the target of indices.
inline IndexedDim indexed_dim(const Tensor& tensor, int dim, bool wraps) {
  return {tensor.sizes[dim], tensor.step(dim), wraps};
}

}  // namespace sw
