// Windows that slide over the last three dims of an image. Signals and planes have leading dims of size 1.
#pragma once

#include <array>

#include "core/function_ref.h"
#include "core/tensor.h"

namespace sw {

constexpr int kWindowDims = 3;

/// Tap `k` of window `i` reads position `i * stride + k * dilation - padding`. The number of windows is that of the
/// result, so the padding at the far end needs no name.
struct WindowAxis {
  int64_t kernel = 1;
  int64_t stride = 1;
  int64_t dilation = 1;
  int64_t padding = 0;

  bool operator==(const WindowAxis&) const = default;
  int64_t extent() const { return (kernel - 1) * dilation + 1; }
  /// The first so many taps never read the same position. Tap `k + phases()` of a window reads what tap `k` does
  /// `shift()` windows later.
  int64_t phases() const;
  int64_t shift() const;
};

using SlidingWindow = std::array<WindowAxis, kWindowDims>;

/// `columns` is [..., taps, taps, taps, windows, windows, windows], and `image` is [..., depth, height, width].
/// Calls `body(part, view)` for parts that together cover the taps of `columns` that are not padding, where `view` has
/// their elements in `image`. Parts come in the order of their taps, and the elements of one view never overlap.
void for_each_tap_run(const Tensor& columns, const Tensor& image, const SlidingWindow& window,
                      FunctionRef<void(const Tensor&, const Tensor&)> body);

/// Copies each tap of each window into `columns`, with the 0-d `pad` outside the image. It does not allocate.
void unfold_windows(const Tensor& columns, const Tensor& image, const SlidingWindow& window, const Tensor& pad);

}  // namespace sw
