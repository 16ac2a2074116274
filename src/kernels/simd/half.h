// float16 and bfloat16 to and from float32, for which WASM has no instructions. Rounding is to nearest even.
#pragma once

#include "kernels/simd/simd.h"

namespace sw {

/// Eight float32 lanes.
struct VecPair {
  Vec low;
  Vec high;
};

SW_INLINE VecPair widen_bfloat16(Vec halves) {
  const Vec zero = wasm_i32x4_const_splat(0);
  return {zip_low<2>(zero, halves), zip_high<2>(zero, halves)};
}

/// The result is in the upper half of each lane.
SW_INLINE Vec rounded_to_bfloat16(Vec x) {
  const Vec odd = wasm_u32x4_shr(wasm_i32x4_shl(x, 15), 31);
  const Vec bias = wasm_i32x4_add(constant<0x7FFF>(), odd);
  // A NaN is not rounded, which could carry it into infinity, but made quiet.
  return wasm_v128_or(wasm_i32x4_add(x, bias), wasm_u32x4_shr(wasm_f32x4_ne(x, x), 1));
}

SW_INLINE Vec narrow_to_bfloat16(Vec low, Vec high) {
  return wasm_i16x8_narrow_i32x4(wasm_i32x4_shr(rounded_to_bfloat16(low), 16),
                                 wasm_i32x4_shr(rounded_to_bfloat16(high), 16));
}

SW_INLINE VecPair widen_float16(Vec halves) {
  // Moves the fields into place and adds the difference of the exponent biases, twice over for infinities and NaN.
  // A subnormal gets the smallest normal exponent, and the leading 1 that this implies is then subtracted.
  const Vec size = wasm_v128_and(halves, constant<0x7FFF7FFF>());
  const Vec special = wasm_i16x8_gt(size, constant<0x7BFF7BFF>());
  const Vec subnormal = wasm_i16x8_gt(constant<0x04000400>(), size);
  const Vec bias = constant<0x38003800>();
  const Vec extra = wasm_v128_or(wasm_v128_and(special, bias), wasm_v128_and(subnormal, constant<0x00800080>()));
  const Vec upper = wasm_i16x8_add(wasm_i16x8_add(wasm_u16x8_shr(size, 3), bias), extra);
  const Vec lower = wasm_i16x8_shl(size, 13);
  const VecPair implied = widen_bfloat16(wasm_v128_and(subnormal, constant<0x38803880>()));
  const VecPair sign = widen_bfloat16(wasm_v128_xor(halves, size));
  return {wasm_v128_or(wasm_f32x4_sub(zip_low<2>(lower, upper), implied.low), sign.low),
          wasm_v128_or(wasm_f32x4_sub(zip_high<2>(lower, upper), implied.high), sign.high)};
}

SW_INLINE Vec narrow_to_float16(Vec low, Vec high) {
  // Adding a power of two 13 places above a value leaves its rounded fraction in the lower half of the sum, and its
  // exponent in the upper half. A dot product joins them. A NaN saturates when it is narrowed.
  const auto rounded = [](Vec x) {
    const Vec size = wasm_f32x4_pmin(wasm_v128_and(x, constant<0x7FFFFFFF>()), constant<65536.0F>());
    const Vec exponent = wasm_i32x4_max(wasm_v128_and(size, constant<0x7F800000>()), constant<0x1p-14F>());
    const Vec sum = wasm_f32x4_add(size, wasm_i32x4_add(exponent, constant<13 << 23>()));
    return wasm_i32x4_sub(wasm_i32x4_dot_i16x8(sum, constant<0x00080001>()), constant<126 << 10>());
  };
  const Vec size = wasm_u16x8_min(wasm_i16x8_narrow_i32x4(rounded(low), rounded(high)), constant<0x7E007E00>());
  return wasm_v128_or(size, wasm_v128_and(wasm_i16x8_narrow_i32x4(low, high), constant<0x80008000U>()));
}

}  // namespace sw
