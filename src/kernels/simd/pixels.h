// Between bytes, fixed point and floats.
#pragma once

#include "kernels/simd/lanes.h"

namespace sw {

/// Adding this to a float32 below 2^22 in size rounds it, halves to even, and leaves the integer in the low bits.
constexpr double kWholeBias = 3 << 22;

/// The low 22 bits of each lane are those of the nearest integer.
SW_INLINE Vec whole_bits(math::F32 x) { return math::bits(x + math::number<math::F32, kWholeBias>()); }

/// For sizes below 2^22. V8 takes several times as long for the instruction, which saturates.
SW_INLINE Vec rounded_to_ints(math::F32 x) { return whole_bits(x) - math::bits(math::number<math::F32, kWholeBias>()); }

SW_INLINE math::F32 to_floats(Vec ints) { return math::as<math::F32>(wasm_f32x4_convert_i32x4(opaque(ints))); }

/// In each 32-bit lane, the sum of the products of its two 16-bit halves.
SW_INLINE Vec dot(Vec a, Vec b) { return wasm_i32x4_dot_i16x8(a, b); }

SW_INLINE Vec clamp_to_bytes(const Vec (&ints)[4]) {
  return wasm_u8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(ints[0], ints[1]), wasm_i16x8_narrow_i32x4(ints[2], ints[3]));
}

/// The swizzle that keeps the first `channels` bytes of each 32-bit lane, without gaps. V8 spares a swizzle an
/// instruction and a load if its picks are a constant, so hot loops make them one.
SW_INLINE Vec packing_picks(size_t channels) {
  alignas(16) static constexpr uint8_t kPicks[4][16] = {{0, 4, 8, 12},
                                                        {0, 1, 4, 5, 8, 9, 12, 13},
                                                        {0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14},
                                                        {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}};
  return load(kPicks[channels - 1]);
}

}  // namespace sw
