#pragma once

#include "core/tensor.h"

namespace sw::fft {

/// The longest transform. Its tables and scratch memory, at several times this length, still have 32-bit sizes.
constexpr int64_t kMaxLength = 1 << 27;

struct Transform {
  int dim;
  /// The input is padded with zeros to fit this length.
  size_t length;
  bool inverse;
  double scale;
  /// A contiguous real factor for each input, where can_fuse_window allows it.
  const char* window = nullptr;
};

/// Transforms each line along a dim. `dst` is not empty, and has the precision of `src`. If one of them is real, the
/// other holds the first `length / 2 + 1` frequencies. They are the same tensor, or do not overlap.
void transform(const Tensor& dst, const Tensor& src, const Transform& transform);

/// The least working memory, tables included, of a transform of this length. It counts none for a short one.
uint64_t least_working_bytes(DType dtype, size_t length, bool has_real_side);

/// Whether a transform of this many real lines can multiply by a window as it loads them.
bool can_fuse_window(DType dtype, size_t length, size_t lines);

/// Completes the spectrum of a real signal over `dims`, of which `half_dim` has only its first half.
void fill_conjugate_symmetry(const Tensor& spectrum, DimSet dims, int half_dim);

/// Sums real `frames` [batch, count, length] times a contiguous `window`, each `hop` later than the one before. Each
/// contiguous row of `dst` [batch, samples] gets those sums from `start` on. Frames are contiguous too.
void overlap_add(const Tensor& dst, const Tensor& frames, const char* window, size_t hop, size_t start);

}  // namespace sw::fft
