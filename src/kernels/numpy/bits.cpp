#include "kernels/numpy/bits.h"

#include <bit>
#include <initializer_list>

#include "kernels/pointwise/dense.h"

namespace sw {
namespace {

template <class Step>
SW_INLINE void for_each_group(char* out, const char* source, size_t count, size_t out_width, size_t in_width,
                              const Step& step) {
  for (const char* end = out + count * out_width; out < end; out += kGroup * out_width, source += kGroup * in_width)
    step(out, source);
}

}  // namespace

void pack_bits(char* out, const char* const* in, size_t count, const void* params) {
  const Vec order =
      opaque(wasm_u64x2_make(0x0706050403020100, 0x0F0E0D0C0B0A0908) ^ wasm_u8x16_splat(read<bool>(params) ? 7 : 0));
  for_each_group(out, in[0], count, 1, 8, [&](char* packed, const char* bytes) {
    SW_UNROLL for (size_t i = 0; i < kGroup; i += 2) write<uint16_t>(
        packed + i, ~wasm_i8x16_bitmask(wasm_i8x16_swizzle(wasm_i8x16_eq(load(bytes + 8 * i), Vec{}), order)));
  });
}

void unpack_bits(char* out, const char* const* in, size_t count, const void* params) {
  const Vec bit = wasm_u64x2_splat(read<bool>(params) ? 0x0102040810204080 : 0x8040201008040201);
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
  const auto ones_in = [&](Vec x) {
    return wasm_i8x16_add(wasm_i8x16_swizzle(counts, x & nibble),
                          wasm_i8x16_swizzle(counts, wasm_u16x8_shr(x, 4) & nibble));
  };
  const bool is_signed = read<bool>(params);
  const char* bytes = in[0];
  for (; count >= 4 * kGroup && !is_signed; count -= 4 * kGroup, out += 4 * kGroup, bytes += 4 * kGroup) {
    SW_UNROLL for (size_t i = 0; i < 4 * kGroup; i += kGroup) store(out + i, ones_in(load(bytes + i)));
  }
  for (size_t i = 0; i < count; i += kGroup)
    store(out + i, ones_in(is_signed ? wasm_i8x16_abs(load(bytes + i)) : load(bytes + i)));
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
