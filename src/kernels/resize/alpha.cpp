#include "kernels/resize/alpha.h"

#include "kernels/copy/bytes.h"
#include "kernels/simd/pixels.h"

namespace sw {
namespace {

/// Two channels, each in 16 bits, times `alpha` / 255 and rounded.
SW_INLINE Vec scaled(Vec channels, Vec alpha) {
  const Vec product = wasm_i16x8_add(wasm_i16x8_mul(channels, alpha), constant<0x00800080>());
  return wasm_u16x8_shr(wasm_i16x8_add(product, wasm_u16x8_shr(product, 8)), 8);
}

SW_INLINE Vec multiplied(Vec pixels, Vec alpha) {
  const Vec green_and_alpha = scaled(wasm_u16x8_shr(pixels, 8), alpha | constant<0xFF0000>());
  return scaled(pixels & constant<0x00FF00FF>(), alpha | alpha << 16) | green_and_alpha << 8;
}

/// Rounds down. Colours without any alpha stay.
SW_INLINE Vec divided(Vec pixels, Vec alpha) {
  const Vec white = constant<255>();
  const math::F32 divisor = to_floats(alpha | (white & (alpha == 0)));
  Vec result = alpha << 24;
  SW_UNROLL for (int shift = 0; shift < 24; shift += 8) {
    const math::F32 quotient = to_floats(dot(pixels >> shift & white, white)) / divisor;
    result |= wasm_i32x4_min(rounded_to_ints(math::floor(quotient)), white) << shift;
  }
  return result;
}

}  // namespace

void apply_alpha(char* dst, const char* src, size_t count, Alpha direction) {
  const Vec opaque_alpha = constant<255>();
  for (size_t at = 0; at < 4 * count; at += sizeof(Vec)) {
    Vec pixels = load(src + at);
    const Vec alpha = wasm_u32x4_shr(pixels, 24);
    if (wasm_v128_any_true(alpha ^ opaque_alpha))
      pixels = direction == Alpha::Multiply ? multiplied(pixels, alpha) : divided(pixels, alpha);
    if (at + sizeof(Vec) <= 4 * count) {
      store(dst + at, pixels);
    } else {
      const Vec last = pixels;
      copy_bytes(dst + at, reinterpret_cast<const char*>(&last), 4 * count - at);
    }
  }
}

}  // namespace sw
