#include "kernels/filter/symmetric.h"

namespace sw {
namespace {

// Each kind of sum has the bytes of an element, those that a step of two vectors of sums reads and writes, and its
// parts.

struct Floats {
  static constexpr size_t kWidth = 4, kRead = 32, kWritten = 32;

  SW_INLINE static void middle(Vec* sums, const char* a, Vec weight, Vec /*start*/) {
    SW_UNROLL for (size_t i = 0; i < 2; ++i) sums[i] = wasm_f32x4_mul(load(a + 16 * i), weight);
  }
  SW_INLINE static void pair(Vec* sums, const char* a, const char* b, Vec weight) {
    SW_UNROLL for (size_t i = 0; i < 2; ++i) {
      sums[i] = wasm_f32x4_add(sums[i], wasm_f32x4_mul(wasm_f32x4_add(load(a + 16 * i), load(b + 16 * i)), weight));
    }
  }
  SW_INLINE static void finish(char* dst, const Vec* sums) {
    store(dst, sums[0]);
    store(dst + 16, sums[1]);
  }
};

/// Sums in 16 bits, of bytes into shorts or of shorts into bytes.
template <size_t kSourceWidth>
struct Shorts {
  static constexpr size_t kWidth = kSourceWidth, kRead = 16 * kWidth, kWritten = 32 / kWidth;

  SW_INLINE static Vec lanes(const char* line, size_t i) {
    return kWidth == 1 ? wasm_u16x8_load8x8(line + 8 * i) : load(line + 16 * i);
  }
  SW_INLINE static void middle(Vec* sums, const char* a, Vec weight, Vec start) {
    SW_UNROLL for (size_t i = 0; i < 2; ++i) sums[i] = wasm_i16x8_add(start, wasm_i16x8_mul(lanes(a, i), weight));
  }
  SW_INLINE static void pair(Vec* sums, const char* a, const char* b, Vec weight) {
    SW_UNROLL for (size_t i = 0; i < 2; ++i) {
      sums[i] = wasm_i16x8_add(sums[i], wasm_i16x8_mul(wasm_i16x8_add(lanes(a, i), lanes(b, i)), weight));
    }
  }
  SW_INLINE static void finish(char* dst, const Vec* sums) {
    if constexpr (kWidth == 1) return Floats::finish(dst, sums);
    store(dst, wasm_u8x16_narrow_i16x8(wasm_u16x8_shr(sums[0], 8), wasm_u16x8_shr(sums[1], 8)));
  }
};

struct WideSums {
  static constexpr size_t kWidth = 2, kRead = 16, kWritten = 8;

  SW_INLINE static void add(Vec* sums, Vec a, Vec b, Vec weight) {
    sums[0] = wasm_i32x4_add(sums[0], wasm_i32x4_dot_i16x8(zip_low<2>(a, b), weight));
    sums[1] = wasm_i32x4_add(sums[1], wasm_i32x4_dot_i16x8(zip_high<2>(a, b), weight));
  }
  SW_INLINE static void middle(Vec* sums, const char* a, Vec weight, Vec start) {
    sums[0] = sums[1] = start;
    add(sums, load(a), opaque(Vec{}), weight);
  }
  SW_INLINE static void pair(Vec* sums, const char* a, const char* b, Vec weight) {
    add(sums, load(a), load(b), weight);
  }
  SW_INLINE static void finish(char* dst, const Vec* sums) {
    const Vec shorts = wasm_i16x8_narrow_i32x4(wasm_i32x4_shr(sums[0], 16), wasm_i32x4_shr(sums[1], 16));
    wasm_v128_store64_lane(dst, wasm_u8x16_narrow_i16x8(shorts, shorts), 0);
  }
};

/// Loops over the taps for `kSteps` steps at a time. V8 makes all the loads of a tap first, and they must fit its
/// registers.
template <class Kind, size_t kSteps>
SW_INLINE void weigh_many(char* dst, const LineTaps taps, const SymmetricWeights weights, size_t count) {
  const size_t radius = taps.count / 2;
  for (size_t done = 0; done < count * Kind::kWidth; done += kSteps * Kind::kRead) {
    Vec sums[kSteps][2];
    const char* a = taps.at(radius, done);
    Vec weight = wasm_v128_load32_splat(weights.values + radius);
    SW_UNROLL for (size_t i = 0; i < kSteps; ++i)
        Kind::middle(sums[i], a + i * Kind::kRead, weight, wasm_u32x4_splat(weights.start));
    for (size_t tap = 0; tap < radius; ++tap) {
      a = taps.at(tap, done);
      const char* b = taps.at(2 * radius - tap, done);
      weight = wasm_v128_load32_splat(weights.values + tap);
      SW_UNROLL for (size_t i = 0; i < kSteps; ++i)
          Kind::pair(sums[i], a + i * Kind::kRead, b + i * Kind::kRead, weight);
    }
    SW_UNROLL for (size_t i = 0; i < kSteps; ++i) Kind::finish(dst + i * Kind::kWritten, sums[i]);
    dst = advanced(dst, kSteps * Kind::kWritten);
  }
}

/// Keeps the taps and weights of a short window in registers.
template <class Kind, size_t kRadius>
SW_INLINE void weigh_few(char* dst, const LineTaps& taps, const SymmetricWeights& weights, size_t count) {
  auto lines = taps.lines<2 * kRadius + 1>();
  Vec factors[kRadius + 1];
  SW_UNROLL for (size_t i = 0; i <= kRadius; ++i) factors[i] = wasm_v128_load32_splat(weights.values + i);
  const Vec start = wasm_u32x4_splat(weights.start);
  for (const char* end = lines[0] + count * Kind::kWidth; lines[0] < end; dst = advanced(dst, 2 * Kind::kWritten)) {
    SW_UNROLL for (size_t i = 0; i < 2; ++i) {
      Vec sums[2];
      Kind::middle(sums, lines[kRadius] + i * Kind::kRead, factors[kRadius], start);
      SW_UNROLL for (size_t tap = 0; tap < kRadius; ++tap) {
        Kind::pair(sums, lines[tap] + i * Kind::kRead, lines[2 * kRadius - tap] + i * Kind::kRead, factors[tap]);
      }
      Kind::finish(dst + i * Kind::kWritten, sums);
    }
    advance_all(lines, 2 * Kind::kRead);
  }
}

template <class Kind, size_t kSteps>
SW_INLINE void weigh(char* dst, const LineTaps& taps, const SymmetricWeights& weights, size_t count) {
  if (taps.count == 3) return weigh_few<Kind, 1>(dst, taps, weights, count);
  if (taps.count == 5) return weigh_few<Kind, 2>(dst, taps, weights, count);
  weigh_many<Kind, kSteps>(dst, taps, weights, count);
}

}  // namespace

void weigh_floats(char* dst, LineTaps taps, const SymmetricWeights& weights, size_t count) {
  weigh_many<Floats, 2>(dst, taps, weights, count);
}

void weigh_bytes(char* dst, LineTaps taps, const SymmetricWeights& weights, size_t count) {
  weigh<Shorts<1>, 4>(dst, taps, weights, count);
}

void weigh_shorts(char* dst, LineTaps taps, const SymmetricWeights& weights, size_t count) {
  weigh<Shorts<2>, 1>(dst, taps, weights, count);
}

void weigh_shorts_wide(char* dst, LineTaps taps, const SymmetricWeights& weights, size_t count) {
  weigh_many<WideSums, 3>(dst, taps, weights, count);
}

}  // namespace sw
