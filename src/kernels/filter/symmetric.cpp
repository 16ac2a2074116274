#include "kernels/filter/symmetric.h"

namespace sw {
namespace {

constexpr size_t kSums = 8;
using Sums = Vec[kSums];

// Each kind of sum has the bytes that a block reads of a tap and writes, and the three steps of a block.

struct Floats {
  static constexpr size_t kWidth = 4, kRead = 128, kWritten = 128;

  SW_INLINE static void middle(Sums& sums, const char* a, Vec weight, Vec /*start*/) {
    SW_UNROLL for (size_t i = 0; i < kSums; ++i) sums[i] = wasm_f32x4_mul(load(a + 16 * i), weight);
  }
  SW_INLINE static void pair(Sums& sums, const char* a, const char* b, Vec weight) {
    SW_UNROLL for (size_t i = 0; i < kSums; ++i) {
      sums[i] = wasm_f32x4_add(sums[i], wasm_f32x4_mul(wasm_f32x4_add(load(a + 16 * i), load(b + 16 * i)), weight));
    }
  }
  SW_INLINE static void finish(char* dst, const Sums& sums, int /*shift*/) {
    SW_UNROLL for (size_t i = 0; i < kSums; ++i) store(dst + 16 * i, sums[i]);
  }
};

/// Sums in 16 bits, of bytes into shorts or of shorts into bytes.
template <size_t kSourceWidth>
struct Shorts {
  static constexpr size_t kWidth = kSourceWidth, kRead = 64 * kWidth, kWritten = 128 / kWidth;

  SW_INLINE static Vec lanes(const char* line, size_t i) {
    return kWidth == 1 ? wasm_u16x8_load8x8(line + 8 * i) : load(line + 16 * i);
  }
  SW_INLINE static void middle(Sums& sums, const char* a, Vec weight, Vec start) {
    SW_UNROLL for (size_t i = 0; i < kSums; ++i) sums[i] = wasm_i16x8_add(start, wasm_i16x8_mul(lanes(a, i), weight));
  }
  SW_INLINE static void pair(Sums& sums, const char* a, const char* b, Vec weight) {
    SW_UNROLL for (size_t i = 0; i < kSums; ++i) {
      sums[i] = wasm_i16x8_add(sums[i], wasm_i16x8_mul(wasm_i16x8_add(lanes(a, i), lanes(b, i)), weight));
    }
  }
  SW_INLINE static void finish(char* dst, const Sums& sums, int shift) {
    if constexpr (kWidth == 1) return Floats::finish(dst, sums, shift);
    SW_UNROLL for (size_t i = 0; i < kSums; i += 2) {
      store(dst + 8 * i, wasm_u8x16_narrow_i16x8(wasm_u16x8_shr(sums[i], shift), wasm_u16x8_shr(sums[i + 1], shift)));
    }
  }
};

struct WideSums {
  static constexpr size_t kWidth = 2, kRead = 64, kWritten = 32;

  SW_INLINE static void add(Vec* sums, Vec a, Vec b, Vec weight) {
    sums[0] = wasm_i32x4_add(sums[0], wasm_i32x4_dot_i16x8(zip_low<2>(a, b), weight));
    sums[1] = wasm_i32x4_add(sums[1], wasm_i32x4_dot_i16x8(zip_high<2>(a, b), weight));
  }
  SW_INLINE static void middle(Sums& sums, const char* a, Vec weight, Vec start) {
    SW_UNROLL for (Vec& sum : sums) sum = start;
    SW_UNROLL for (size_t i = 0; i < kSums; i += 2) add(sums + i, load(a + 8 * i), opaque(Vec{}), weight);
  }
  SW_INLINE static void pair(Sums& sums, const char* a, const char* b, Vec weight) {
    SW_UNROLL for (size_t i = 0; i < kSums; i += 2) add(sums + i, load(a + 8 * i), load(b + 8 * i), weight);
  }
  SW_INLINE static void finish(char* dst, const Sums& sums, int shift) {
    const auto shorts = [&](size_t i) {
      return wasm_i16x8_narrow_i32x4(wasm_i32x4_shr(sums[i], shift), wasm_i32x4_shr(sums[i + 1], shift));
    };
    SW_UNROLL for (size_t i = 0; i < kSums; i += 4)
        store(dst + 4 * i, wasm_u8x16_narrow_i16x8(shorts(i), shorts(i + 2)));
  }
};

template <class Kind>
SW_INLINE void weigh(char* dst, const LineTaps taps, const SymmetricWeights weights, size_t count) {
  const size_t radius = taps.count / 2;
  for (size_t done = 0; done < count * Kind::kWidth; done += Kind::kRead, dst = advanced(dst, Kind::kWritten)) {
    Sums sums;
    Kind::middle(sums, taps.at(radius, done), wasm_v128_load32_splat(weights.values + radius),
                 wasm_u32x4_splat(weights.start));
    for (size_t tap = 0; tap < radius; ++tap) {
      Kind::pair(sums, taps.at(tap, done), taps.at(2 * radius - tap, done),
                 wasm_v128_load32_splat(weights.values + tap));
    }
    Kind::finish(dst, sums, weights.shift);
  }
}

}  // namespace

void weigh_floats(char* dst, LineTaps taps, const SymmetricWeights& weights, size_t count) {
  weigh<Floats>(dst, taps, weights, count);
}

void weigh_bytes(char* dst, LineTaps taps, const SymmetricWeights& weights, size_t count) {
  weigh<Shorts<1>>(dst, taps, weights, count);
}

void weigh_shorts(char* dst, LineTaps taps, const SymmetricWeights& weights, size_t count) {
  weigh<Shorts<2>>(dst, taps, weights, count);
}

void weigh_shorts_wide(char* dst, LineTaps taps, const SymmetricWeights& weights, size_t count) {
  weigh<WideSums>(dst, taps, weights, count);
}

}  // namespace sw
