#include "kernels/numpy/bits.h"

#include <bit>

#include "kernels/pointwise/dense.h"

namespace sw {
namespace {

template <class Step>
SW_INLINE void for_each_group(char* out, const char* source, size_t count, size_t out_width, size_t in_width,
                              const Step& step) {
  for (const char* end = out + count * out_width; out < end; out += kGroup * out_width, source += kGroup * in_width)
    step(out, source);
}

/// The bit that each of 8 bytes stands for.
SW_INLINE Vec bit_of_each_byte(const void* is_big) {
  return wasm_u64x2_splat(read<bool>(is_big) ? 0x0102040810204080 : 0x8040201008040201);
}

}  // namespace

void pack_bits(char* out, const char* const* in, size_t count, const void* params) {
  const Vec bit = bit_of_each_byte(params);
  const Vec ones = constant<0x00010001>();
  // No two of 8 bytes share a bit, so adding them joins them.
  const auto join_pairs = [&](Vec a, Vec b) {
    return wasm_i16x8_narrow_i32x4(wasm_i32x4_dot_i16x8(a, ones), wasm_i32x4_dot_i16x8(b, ones));
  };
  const Vec low_byte = constant<0x00FF00FF>();
  for_each_group(out, in[0], count, 1, 8, [&](char* packed, const char* bytes) {
    const auto bits = [&](size_t i) { return wasm_v128_andnot(bit, wasm_i8x16_eq(load(bytes + 16 * i), Vec{})); };
    const auto eight = [&](size_t i) {
      const Vec halves = join_pairs(join_pairs(bits(i), bits(i + 1)), join_pairs(bits(i + 2), bits(i + 3)));
      return (halves | wasm_u16x8_shr(halves, 8)) & low_byte;
    };
    store(packed, wasm_u8x16_narrow_i16x8(eight(0), eight(4)));
  });
}

void unpack_bits(char* out, const char* const* in, size_t count, const void* params) {
  const Vec bit = bit_of_each_byte(params);
  const Vec one = constant<0x01010101>();
  for_each_group(out, in[0], count, 8, 1, [&](char* bytes, const char* packed) {
    SW_UNROLL for (size_t i = 0; i < 2; ++i) {
      const Vec eight = wasm_v128_load64_zero(packed + 8 * i);
      const Vec twice = opaque(zip_low<1>(eight, eight));
      SW_UNROLL for (const Vec fourfold : {opaque(zip_low<2>(twice, twice)), opaque(zip_high<2>(twice, twice))}) {
        store(bytes, wasm_u8x16_min(zip_low<4>(fourfold, fourfold) & bit, one));
        store(bytes + 16, wasm_u8x16_min(zip_high<4>(fourfold, fourfold) & bit, one));
        bytes += 32;
      }
    }
  });
}

void count_bits_of_bytes(char* out, const char* const* in, size_t count, const void* params) {
  // V8 would load the constants of its own popcount in every step.
  const Vec counts = opaque(wasm_u8x16_make(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
  const Vec nibble = constant<0x0F0F0F0F>();
  const bool is_signed = read<bool>(params);
  for_each_group(out, in[0], count, 1, 1, [&](char* result, const char* bytes) {
    const Vec x = is_signed ? wasm_i8x16_abs(load(bytes)) : load(bytes);
    store(result, wasm_i8x16_add(wasm_i8x16_swizzle(counts, x & nibble),
                                 wasm_i8x16_swizzle(counts, wasm_u16x8_shr(x, 4) & nibble)));
  });
}

void count_bits_of_words(char* out, const char* const* in, size_t count, const void* params) {
  const int64_t is_signed = read<bool>(params) ? -1 : 0;
  for_each_group(out, in[0], count, 1, 8, [&](char* result, const char* words) {
    SW_UNROLL for (size_t i = 0; i < kGroup; ++i) {
      const auto x = read<int64_t>(words + 8 * i);
      const int64_t negates = (x >> 63) & is_signed;
      result[i] = static_cast<char>(std::popcount<uint64_t>((x ^ negates) - negates));
    }
  });
}

}  // namespace sw
