#include "kernels/filter/canny.h"

#include "kernels/simd/lanes.h"

namespace sw {
namespace {

using math::as;
using Shorts = math::Lanes<int16_t>;

/// A row of Pascal's triangle, with zeros around it.
constexpr int16_t binomial(int n, int k) {
  if (k < 0 || k > n) return 0;
  return static_cast<int16_t>(k == 0 ? 1 : binomial(n, k - 1) * (n - k + 1) / k);
}

/// Sobel's weights smooth, or if `kIsSlope` differentiate. `tap(i)` gives the lanes that they weigh.
template <int kSize, bool kIsSlope, int kTap = 0, class Tap>
SW_INLINE auto weighed(const Tap& tap) {
  constexpr int16_t kWeight =
      kIsSlope ? binomial(kSize - 2, kTap) - binomial(kSize - 2, kTap - 1) : binomial(kSize - 1, kTap);
  if constexpr (kTap == kSize / 2) {
    return tap(kTap) * kWeight;
  } else {
    const auto pair = kIsSlope ? tap(kSize - 1 - kTap) - tap(kTap) : tap(kSize - 1 - kTap) + tap(kTap);
    return pair * kWeight + weighed<kSize, kIsSlope, kTap + 1>(tap);
  }
}

template <int kSize>
void sobel_down(char* smooth, char* slope, LineTaps rows, size_t count) {
  const auto sources = rows.lines<kSize>();
  for (size_t x = 0; x < count; x += 8) {
    Shorts column[kSize];
    SW_UNROLL for (int i = 0; i < kSize; ++i) column[i] = as<Shorts>(opaque(wasm_u16x8_load8x8(sources[i] + x)));
    const auto tap = [&](int i) SW_INLINE_LAMBDA { return column[i]; };
    write(smooth + 2 * x, weighed<kSize, false>(tap));
    write(slope + 2 * x, weighed<kSize, true>(tap));
  }
}

template <int kSize, bool kIsSlope>
SW_INLINE Vec sobel_across_lanes(const char* line) {
  if constexpr (kSize < 7) {
    return as<Vec>(weighed<kSize, kIsSlope>([&](int i) SW_INLINE_LAMBDA { return read<Shorts>(line + 2 * i); }));
  } else {
    const auto sixteenths = [](const char* first) SW_INLINE_LAMBDA {
      const Vec sum =
          weighed<kSize, kIsSlope>([&](int i) SW_INLINE_LAMBDA { return wasm_i32x4_load16x4(first + 2 * i); });
      // Halves go to the even neighbour.
      return (sum + 7 + ((sum >> 4) & 1)) >> 4;
    };
    return wasm_i16x8_narrow_i32x4(sixteenths(line), sixteenths(line + 8));
  }
}

template <int kSize>
void sobel_across(Gradients dst, const char* smooth, const char* slope, bool is_l2, size_t count) {
  char* pairs = dst.pairs;
  char* magnitudes = dst.magnitudes;
  const Vec ones = constant<0x00010001>();
  for (const char* end = smooth + 2 * count; smooth < end;) {
    const Vec x = sobel_across_lanes<kSize, true>(smooth);
    const Vec y = sobel_across_lanes<kSize, false>(slope);
    SW_UNROLL for (const int half : {0, 16}) {
      const Vec pair = half == 0 ? zip_low<2>(x, y) : zip_high<2>(x, y);
      store(pairs + half, pair);
      store(magnitudes + half,
            is_l2 ? wasm_i32x4_dot_i16x8(pair, pair) : wasm_i32x4_dot_i16x8(wasm_i16x8_abs(pair), ones));
    }
    smooth = advanced(smooth, 16);
    slope = advanced(slope, 16);
    pairs = advanced(pairs, 32);
    magnitudes = advanced(magnitudes, 32);
  }
}

/// tan(22.5°) in 15 bits, as OpenCV has it, beside -1.
constexpr uint32_t kTangentAndMinusOne = 0x80000000U | 13573;

/// The magnitudes of the peaks among four pixels, and 0 for the others. The rows start one pixel before them.
SW_INLINE Vec peaks_of(const char* above, const char* row, const char* below, Vec pairs, Vec tangent) {
  const Vec sizes = wasm_i16x8_abs(pairs);
  const Vec flatness = wasm_i32x4_dot_i16x8(sizes, tangent);
  const Vec is_flat = flatness > 0;
  // tan(67.5°) is 2 more.
  const Vec is_steep = (flatness + (sizes << 16)) >> 31;
  const Vec is_rising = (pairs ^ (pairs << 16)) >> 31;
  // Of two equal neighbours in a row or a column, the first is the peak. On a diagonal, neither is.
  const Vec flat = wasm_i32x4_max(load(row), load(row + 8) + is_flat);
  const Vec steep = wasm_i32x4_max(load(above + 4), load(below + 4) + is_steep);
  const Vec diagonal = wasm_v128_bitselect(wasm_i32x4_max(load(above + 8), load(below)),
                                           wasm_i32x4_max(load(above), load(below + 8)), is_rising);
  const Vec own = load(row + 4);
  return own & (own > wasm_v128_bitselect(flat, wasm_v128_bitselect(steep, diagonal, is_steep), is_flat));
}

SW_INLINE uint32_t bits_above(const Vec (&values)[4], Vec limit) {
  return wasm_i8x16_bitmask(
      narrow_to_bytes(values[0] > limit, values[1] > limit, values[2] > limit, values[3] > limit));
}

}  // namespace

SobelKernel sobel_kernel(int size) {
  if (size == 3) return {sobel_down<3>, sobel_across<3>};
  if (size == 5) return {sobel_down<5>, sobel_across<5>};
  return {sobel_down<7>, sobel_across<7>};
}

void keep_stronger(Gradients best, Gradients other, size_t count) {
  const auto [pairs, magnitudes] = best;
  const auto [other_pairs, other_magnitudes] = other;
  for (size_t at = 0; at < 4 * count; at += 16) {
    const Vec old = load(magnitudes + at);
    const Vec rival = load(other_magnitudes + at);
    store(pairs + at, wasm_v128_bitselect(load(other_pairs + at), load(pairs + at), rival > old));
    store(magnitudes + at, wasm_i32x4_max(old, rival));
  }
}

void mark_peaks(uint64_t* weak, uint64_t* strong, const char* above, Gradients row, const char* below, int32_t low,
                int32_t high, size_t count) {
  const auto [pairs, magnitudes] = row;
  const Vec lows = wasm_i32x4_splat(low);
  const Vec highs = wasm_i32x4_splat(high);
  const Vec tangent = constant<kTangentAndMinusOne>();
  for (size_t x = 0; x < count; x += 16) {
    const Step at = static_cast<Step>(4 * x);
    const char* own = advanced(magnitudes, at - 4);
    const Vec most =
        wasm_i32x4_max(wasm_i32x4_max(load(own + 4), load(own + 20)), wasm_i32x4_max(load(own + 36), load(own + 52)));
    if (!wasm_v128_any_true(most > lows)) continue;
    const char* up = advanced(above, at - 4);
    const char* down = advanced(below, at - 4);
    const char* pair = advanced(pairs, at);
    Vec peaks[4];
    SW_UNROLL for (int i = 0; i < 64; i += 16) peaks[i / 16] =
        peaks_of(up + i, own + i, down + i, load(pair + i), tangent);
    write<uint16_t>(reinterpret_cast<char*>(weak) + x / 8, bits_above(peaks, lows));
    write<uint16_t>(reinterpret_cast<char*>(strong) + x / 8, bits_above(peaks, highs));
  }
}

void follow_edges(std::span<uint64_t> weak, uint64_t* strong, size_t pitch, uint64_t* fresh, uint32_t* stack) {
  // A word is on the stack for as long as it has fresh bits, whose neighbours are still to be looked at.
  uint32_t* top = stack;
  for (size_t word = weak.size(); word-- > 0;) {
    fresh[word] = strong[word];
    weak[word] &= ~strong[word];
    *top = word;
    top += strong[word] != 0 ? 1 : 0;
  }
  const auto reach = [&](size_t middle, uint64_t bits) SW_INLINE_LAMBDA {
    SW_UNROLL for (const size_t word : {middle - pitch, middle + pitch, middle}) {
      const uint64_t found = weak[word] & bits;
      weak[word] ^= found;
      strong[word] |= found;
      *top = word;
      top += static_cast<int>(found != 0) & static_cast<int>(fresh[word] == 0);
      fresh[word] |= found;
    }
  };
  while (top != stack) {
    const size_t word = *--top;
    const uint64_t bits = std::exchange(fresh[word], 0);
    reach(word, bits | bits << 1 | bits >> 1);
    if (bits << 63 != 0) reach(word - 1, bits << 63);
    if (bits >> 63 != 0) reach(word + 1, 1);
  }
}

void expand_bits(char* dst, const uint64_t* bits, size_t count) {
  const Vec places = constant<0x8040201008040201>();
  for (const char* end = dst + count; dst < end; dst = advanced(dst, 64)) {
    const Vec word = wasm_v128_load64_zero(bits++);
    const Vec twice = opaque(zip_low<1>(word, word));
    SW_UNROLL for (int i = 0; i < 4; ++i) {
      const Vec fours = opaque(i < 2 ? zip_low<2>(twice, twice) : zip_high<2>(twice, twice));
      const Vec eights = i % 2 == 0 ? zip_low<4>(fours, fours) : zip_high<4>(fours, fours);
      store(dst + 16 * i, wasm_i8x16_eq(eights & places, places));
    }
  }
}

}  // namespace sw
