#include "engine/window/window.h"

#include <algorithm>
#include <numeric>

#include "core/division.h"
#include "engine/copy/copy.h"
#include "engine/window/tuning.h"

namespace sw {
namespace {

namespace tuned = tuning::window;

/// The windows in which one tap is not padding.
struct Inside {
  int64_t first, last;
  bool operator==(const Inside&) const = default;
};

Inside inside(const WindowAxis& axis, int64_t tap, int64_t size, int64_t windows) {
  const int64_t start = axis.padding - tap * axis.dilation;
  const int64_t first = std::clamp<int64_t>(ceil_div(start, axis.stride), 0, windows);
  return {first, std::clamp(ceil_div(size + start, axis.stride), first, windows)};
}

/// Cuts the taps of each axis into runs that are padding in the same windows. Three taps with a padding of 1 are three
/// runs, and with none they are one.
struct TapRuns {
  const SlidingWindow& window;
  int64_t longest[kWindowDims];
  FunctionRef<void(const Tensor&, const Tensor&)> body;
  /// If set, it is copied to the taps that are padding.
  const Tensor* pad;

  void run(const Tensor& columns, const Tensor& image) const {
    Tensor view = image;
    for (int a = 0; a < kWindowDims; ++a) view.insert_dim(image.rank() - kWindowDims, 1, 0);
    cut(0, columns, view);
  }

  void cut(int a, const Tensor& columns, const Tensor& image) const {
    if (a == kWindowDims) return body(columns, image);
    const WindowAxis& axis = window[a];
    const int dim = columns.rank() - kWindowDims + a;
    const int tap_dim = dim - kWindowDims;
    const int64_t windows = columns.sizes[dim];
    if (axis.kernel == 1 && windows == 1 && axis.padding == 0 && image.sizes[dim] == 1)
      return cut(a + 1, columns, image);
    const auto inside_of = [&](int64_t tap) { return inside(axis, tap, image.sizes[dim], windows); };
    for (int64_t tap = 0, count = 0; tap < axis.kernel; tap += count) {
      const Inside range = inside_of(tap);
      count = std::min(longest[a], axis.kernel - tap);
      while (count > 1 && inside_of(tap + count - 1) != range) count /= 2;
      Tensor part;
      const auto take = [&](int64_t first, int64_t last) {
        part = columns;
        part.narrow_dim(tap_dim, tap, count);
        part.narrow_dim(dim, first, last - first);
        return first != last;
      };
      if (pad != nullptr && take(0, range.first)) copy_elements(part, *pad);
      if (pad != nullptr && take(range.last, windows)) copy_elements(part, *pad);
      if (!take(range.first, range.last)) continue;
      Tensor view = image;
      view.narrow_dim(dim, range.first * axis.stride + tap * axis.dilation - axis.padding, part.sizes[dim]);
      view.sizes[tap_dim] = count;
      view.strides[tap_dim] = image.strides[dim] * axis.dilation;
      view.strides[dim] *= axis.stride;
      cut(a + 1, part, view);
    }
  }
};

}  // namespace

int64_t WindowAxis::shift() const {
  return dilation / std::gcd(static_cast<uint32_t>(stride), static_cast<uint32_t>(dilation));
}

int64_t WindowAxis::phases() const { return std::min(kernel, stride * shift() / dilation); }

void for_each_tap_run(const Tensor& columns, const Tensor& image, const SlidingWindow& window,
                      FunctionRef<void(const Tensor&, const Tensor&)> body) {
  TapRuns{window, {window[0].phases(), window[1].phases(), window[2].phases()}, body, nullptr}.run(columns, image);
}

void unfold_windows(const Tensor& columns, const Tensor& image, const SlidingWindow& window, const Tensor& pad) {
  const auto copy = [](const Tensor& part, const Tensor& view) { copy_elements(part, view); };
  TapRuns runs{window, {kMaxSize, kMaxSize, kMaxSize}, copy, &pad};
  // Copied together, a few strided taps would make a block of each row of the image.
  if (window[2].stride > 1 && window[2].kernel <= tuned::kFewTaps) runs.longest[2] = 1;
  runs.run(columns, image);
}

}  // namespace sw
