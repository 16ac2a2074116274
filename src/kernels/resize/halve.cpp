#include "kernels/resize/halve.h"

#include "kernels/copy/bytes.h"
#include "kernels/simd/advance.h"
#include "kernels/simd/lanes.h"

namespace sw {
namespace {

/// Puts the bytes of each channel of two neighbours side by side.
template <size_t kChannels>
SW_INLINE Vec paired(Vec pixels) {
  if constexpr (kChannels == 2)
    return wasm_i8x16_swizzle(pixels, wasm_i8x16_const(0, 2, 1, 3, 4, 6, 5, 7, 8, 10, 9, 11, 12, 14, 13, 15));
  if constexpr (kChannels == 3)
    return wasm_i8x16_swizzle(pixels, wasm_i8x16_const(0, 3, 1, 4, 2, 5, 6, 9, 7, 10, 8, 11, 0, 0, 0, 0));
  if constexpr (kChannels == 4)
    return wasm_i8x16_swizzle(pixels, wasm_i8x16_const(0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15));
  return pixels;
}

template <size_t kChannels>
void halve(char* dst, const char* above, const char* below, size_t count) {
  constexpr size_t kStep = kChannels == 3 ? 12 : 16;
  const Vec two = constant<0x00020002>();
  const auto next = [&]() SW_INLINE_LAMBDA {
    const auto means = [&](size_t at) SW_INLINE_LAMBDA {
      const Vec sums = wasm_i16x8_add(wasm_u16x8_extadd_pairwise_u8x16(paired<kChannels>(load(above + at))),
                                      wasm_u16x8_extadd_pairwise_u8x16(paired<kChannels>(load(below + at))));
      return wasm_u16x8_shr(wasm_i16x8_add(sums, two), 2);
    };
    const Vec bytes = wasm_u8x16_narrow_i16x8(means(0), means(kStep));
    above = advanced(above, 2 * kStep);
    below = advanced(below, 2 * kStep);
    return kChannels != 3
               ? bytes
               : wasm_i8x16_swizzle(bytes, wasm_i8x16_const(0, 1, 2, 3, 4, 5, 8, 9, 10, 11, 12, 13, 0, 0, 0, 0));
  };
  char* const end = dst + count * kChannels;
  for (; dst + sizeof(Vec) <= end; dst = advanced(dst, kStep)) store(dst, next());
  if (dst == end) return;
  char tail[2 * sizeof(Vec)];
  store(tail, next());
  store(tail + kStep, next());
  copy_bytes(dst, tail, end - dst);
}

}  // namespace

void halve_rows(char* dst, const char* above, const char* below, size_t count, size_t channels) {
  static constexpr decltype(&halve<1>) kKernels[] = {halve<1>, halve<2>, halve<3>, halve<4>};
  kKernels[channels - 1](dst, above, below, count);
}

}  // namespace sw
