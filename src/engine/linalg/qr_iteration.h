// The implicit QR iteration on tridiagonal and bidiagonal matrices whose largest entries are near 1.
#pragma once

#include "engine/linalg/householder.h"

namespace sw {

/// Collects the rotations of many sweeps, and applies them to one strip of the vectors at a time, which stays in cache.
class RotatedVectors {
 public:
  /// The rows of `vectors` have `cols_for(size)` elements. A `size` of 0 stands for vectors that are not wanted.
  RotatedVectors(const Matrix& vectors, size_t size, const Matrix& log)
      : vectors_(vectors), size_(size), log_(reinterpret_cast<Rotation*>(log.data)) {}

  static size_t cols_for(size_t size) { return __builtin_align_up(size, kRotatedBytes / 4); }
  static Extent log_for(size_t size) { return room_for<Rotation>(capacity_for(size)); }

  /// Turns vectors `row` and `row + 1`.
  void rotate(size_t row, double cosine, double sine) {
    if (size_ != 0) note(row, cosine, sine);
  }
  void flush();

 private:
  static size_t capacity_for(size_t size) { return size * (size < 32 ? size : 32); }
  void note(size_t row, double cosine, double sine);

  Matrix vectors_;
  size_t size_;
  Rotation* log_;
  size_t count_ = 0;
};

/// Leaves the eigenvalues of a symmetric band in its diagonal, in no order. With `right`, the band is upper bidiagonal,
/// and they are its singular values, with any signs. Returns false if the iteration does not converge.
bool diagonalize(const Band& band, double epsilon, RotatedVectors& left, RotatedVectors* right);

}  // namespace sw
