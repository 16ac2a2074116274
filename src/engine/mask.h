#pragma once

#include "core/tensor.h"

namespace sw {

/// A bool or uint8 mask whose true entries are counted, piece by piece, so that threads can compact it.
class CountedMask {
 public:
  explicit CountedMask(const Tensor& mask);

  /// The number of true entries.
  size_t count() const { return starts_.back(); }

  /// The byte offsets of the true entries in `source`, whose dims from `dim` on the mask covers. An int32 vector.
  Tensor offsets(const Tensor& source, int dim) const;

  /// Copies the elements at the true entries from `source`, contiguous and as long as the mask, to `dst`.
  void compact(char* dst, const char* source, size_t width) const;

 private:
  template <class Body>
  void for_each_piece(size_t cost, const Body& body) const;

  Tensor mask_;
  size_t size_;
  /// For each piece, and for the end, the number of true entries before it.
  std::span<size_t> starts_;
};

}  // namespace sw
