#include "kernels/copy/masked_store.h"

namespace sw {

bool try_masked_store(Plane dst, Plane src, size_t rows, size_t cols, size_t width) {
  constexpr size_t kLongRun = 64;
  constexpr Step kWidestStep = 4;
  if (cols < kLongRun) {
    std::swap(rows, cols);
    dst = dst.transposed();
    src = src.transposed();
  }
  const auto packed = static_cast<Step>(width);
  if (cols < kLongRun || dst.col <= packed || dst.col > kWidestStep || (src.col != packed && src.col != 0))
    return false;
  if (dst.row == packed && times(rows, packed) == dst.col) return false;  // An interleave has no gaps.

  const size_t group = 16 / dst.col;
  alignas(16) int8_t bytes[16];
  store(bytes, wasm_i8x16_splat(-1));
  for (size_t i = 0; i < group; ++i) {
    for (size_t byte = 0; byte < width; ++byte) bytes[i * dst.col + byte] = static_cast<int8_t>(i * src.col + byte);
  }
  const Vec picks = load(bytes);
  const Vec gaps = wasm_i8x16_eq(picks, wasm_i8x16_splat(-1));
  const size_t steps = ((cols - 1) * dst.col - 16) / (group * dst.col);
  const Step dst_step = times(group, dst.col);
  const Step src_step = times(group, src.col);
  for (size_t r = 0; r < rows; ++r) {
    char* target = dst.at(r);
    const char* source = src.at(r);
    // Vectors may overlap, and a load that follows an overlapping store stalls. So each is loaded a step ahead.
    Vec old = load(target);
    for (size_t left = steps; left != 0; --left, target += dst_step, source += src_step) {
      const Vec blended = wasm_v128_or(wasm_v128_and(old, gaps), wasm_i8x16_swizzle(load(source), picks));
      old = load(target + dst_step);
      store(target, blended);
    }
  }
  const size_t done = steps * group;
  move_plane(dst.from(0, done), src.from(0, done), rows, cols - done, width);
  return true;
}

}  // namespace sw
