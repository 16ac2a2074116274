#include "engine/contour/runs.h"

#include <algorithm>

#include "kernels/contour/runs.h"
#include "runtime/parallel.h"

namespace sw {

Runs find_runs(const Tensor& mask) {
  const size_t height = mask.sizes[0];
  const size_t width = mask.sizes[1];
  const size_t pitch = width / 64 + 1;
  const auto words = temporary<uint64_t>(uint64_t{height} * pitch);
  const auto starts = temporary<size_t>(height + 1);
  const char* pixels = mask.data();
  parallel_for(height, 2 * mask.numel(), [&](size_t first, size_t last) {
    for (size_t y = first; y < last; ++y) {
      starts[y + 1] = mark_changes(&words[y * pitch], pixels + times(y, mask.step(0)), width);
    }
  });
  uint64_t total = starts[0] = 0;
  for (size_t y = 1; y <= height; ++y) starts[y] = total += starts[y];
  const auto changes = temporary<int32_t>(total);
  parallel_for(height, 50 * total, [&](size_t first, size_t last) {
    for (size_t y = first; y < last; ++y) {
      list_changes(changes.data() + starts[y], &words[y * pitch], starts[y + 1] - starts[y]);
    }
  });
  return {width, height, changes, starts};
}

Dims bounds_of(const Tensor& mask) {
  const size_t width = mask.sizes[1];
  const auto row = [pixels = mask.data(), step = mask.step(0)](size_t y) { return pixels + times(y, step); };
  size_t top = 0;
  size_t bottom = mask.sizes[0];
  while (top < bottom && first_set(row(top), width) == width) ++top;
  if (top == bottom) return {0, 0, 0, 0};
  while (first_set(row(bottom - 1), width) == width) --bottom;
  size_t left = width;
  size_t right = 0;
  for (size_t y = top; y < bottom && right - left != width; ++y) {
    left = first_set(row(y), left);
    right = end_of_set(row(y), right, width);
  }
  return {left, top, right - left, bottom - top};
}

}  // namespace sw
