#pragma once

#include "core/promotion.h"
#include "engine/copy/copy.h"
#include "engine/fft/fft.h"
#include "ops/creation/factories.h"
#include "ops/join/pad.h"
#include "ops/view/views.h"

namespace sw::ops {

/// How a signal is cut into frames.
struct Framing {
  Framing(int64_t n_fft, OptionalInt hop_length, OptionalInt win_length, const Tensor* window)
      : length(n_fft), hop(hop_length.value_or(n_fft >> 2)), window_length(win_length.value_or(n_fft)), window(window) {
    if (length < 1 || length > fft::kMaxLength) {
      fail(Error::Argument, "nFft must be from 1 to {}, not {}", fft::kMaxLength, length);
    }
    if (hop < 1) fail(Error::Argument, "hopLength must be positive, not {}", hop);
    if (window_length < 1 || window_length > length) {
      fail(Error::Argument, "winLength must be from 1 to {}, not {}", length, window_length);
    }
    if (window != nullptr && window->sizes != Dims{window_length}) {
      fail(Error::Shape, "window has shape {}, but winLength is {}", window->sizes, window_length);
    }
  }

  DType promoted(DType dtype) const { return window != nullptr ? promote_types(dtype, window->dtype) : dtype; }

  /// Pads the last dim with as many zeros as the window is shorter than a frame.
  Tensor padded(const Tensor& tensor) const {
    const int64_t missing = length - window_length;
    return missing == 0 ? tensor : constant_pad_nd(tensor, {{missing / 2, missing - missing / 2}}, {}, {});
  }

  /// A contiguous window of a whole frame, which is complex only if the given one is.
  Tensor whole_window(DType dtype) const {
    if (window == nullptr) return padded(ones({{window_length}}, to_real(dtype), {}));
    return padded(as_contiguous(*window, is_complex(window->dtype) ? dtype : to_real(dtype)));
  }

  int64_t length;
  int64_t hop;
  int64_t window_length;
  const Tensor* window;
};

}  // namespace sw::ops
