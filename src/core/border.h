// What lies beyond the edges of a picture.
#pragma once

#include <cstdint>

namespace sw {

/// Beside `abcd`: `kk|abcd|kk`, `aa|abcd|dd`, `ba|abcd|dc`, `cd|abcd|ab` and `cb|abcd|cb`. The order is OpenCV's.
enum class Border : uint8_t { Constant, Replicate, Reflect, Wrap, Reflect101 };

/// Which of `size` pixels, at least one, stands at any position. -1 is the constant.
constexpr int64_t border_index(int64_t position, int64_t size, Border border) {
  if (position >= 0 && position < size) return position;
  if (border == Border::Constant) return -1;
  if (border == Border::Replicate || size == 1) return position < 0 ? 0 : size - 1;
  const int64_t period = border == Border::Wrap ? size : 2 * size - (border == Border::Reflect ? 0 : 2);
  const int64_t phase = (position % period + period) % period;
  return phase < size ? phase : period - phase - (border == Border::Reflect ? 1 : 0);
}

}  // namespace sw
