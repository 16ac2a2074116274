// Minima, maxima and means under a window. Pictures are [H, W, C] with dense rows, and results are contiguous.
#pragma once

#include "engine/filter/bordered_rows.h"
#include "kernels/filter/fold.h"

namespace sw {

/// Folds a rectangle, at a cost that grows only with the logarithm of its width. A sum is divided by its area.
void fold_rectangle(const Tensor& result, const BorderedRows& source, Fold fold);

/// The mean of a rectangle of at least 2 and at most kLargestBox bytes. The lines of `source` are int16.
void average_bytes(const Tensor& result, const BorderedRows& source);
constexpr size_t kLargestBox = 1 << 23;

/// Folds the pixels under the true entries of `shape`, which has at least one, and is contiguous and of the window's
/// size. For a convex shape, the cost grows with its sides and not its area.
void fold_shape(const Tensor& result, const BorderedRows& source, const bool* shape, Fold fold);

}  // namespace sw
