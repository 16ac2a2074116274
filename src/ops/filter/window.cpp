#include "ops/filter/window.h"

namespace sw::ops {

void check_kernel_size(int64_t width, int64_t height) {
  if (width > kLongestKernel || height > kLongestKernel) {
    fail(Error::Argument, "a kernel's sides must be at most {}, not {} and {}", kLongestKernel, width, height);
  }
}

Reach to_reach(Size size, const Value& anchor) {
  check_kernel_size(size.width, size.height);
  const Position given = to_position(anchor, -1);
  const int32_t x = given.x == -1 ? size.width / 2 : given.x;
  const int32_t y = given.y == -1 ? size.height / 2 : given.y;
  if (x < 0 || y < 0 || x >= size.width || y >= size.height) {
    fail(Error::Argument, "anchor [{}, {}] lies outside a kernel of size [{}, {}]", x, y, size.width, size.height);
  }
  return {static_cast<size_t>(x), static_cast<size_t>(size.width - 1 - x), static_cast<size_t>(y),
          static_cast<size_t>(size.height - 1 - y)};
}

}  // namespace sw::ops
