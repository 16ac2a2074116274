#include "kernels/filter/fold.h"

#include <array>
#include <bit>

namespace sw {
namespace {

template <Fold kFold>
SW_INLINE Vec join(Vec a, Vec b) {
  if constexpr (kFold == Fold::MinBytes) return wasm_u8x16_min(a, b);
  if constexpr (kFold == Fold::MaxBytes) return wasm_u8x16_max(a, b);
  if constexpr (kFold == Fold::MinFloats) return wasm_f32x4_pmin(a, b);
  if constexpr (kFold == Fold::MaxFloats) return wasm_f32x4_pmax(a, b);
  if constexpr (kFold == Fold::SumFloats) return wasm_f32x4_add(a, b);
  return wasm_i16x8_add(a, b);
}

/// As many as leave registers for the loads of a tap.
constexpr size_t kVectors = 6;
constexpr size_t kBlock = 16 * kVectors;

template <Fold kFold>
SW_INLINE std::array<Vec, kVectors> fold_block(const LineTaps& taps, size_t done) {
  std::array<Vec, kVectors> block;
  const char* source = taps.at(0, done);
  SW_UNROLL for (size_t i = 0; i < kVectors; ++i) block[i] = load(source + 16 * i);
  for (size_t tap = 1; tap < taps.count; ++tap) {
    source = taps.at(tap, done);
    SW_UNROLL for (size_t i = 0; i < kVectors; ++i) block[i] = join<kFold>(block[i], load(source + 16 * i));
  }
  return block;
}

template <Fold kFold>
void fold_lines(char* dst, const LineTaps given, size_t bytes) {
  const LineTaps taps = given;
  if (kFold <= Fold::MaxBytes && taps.count == 3) {
    auto lines = taps.lines<3>();
    for (const char* end = dst + bytes; dst < end; dst = advanced(dst, 64), advance_all(lines, 64)) {
      SW_UNROLL for (size_t i = 0; i < 64; i += 16) {
        store(dst + i, join<kFold>(join<kFold>(load(lines[0] + i), load(lines[1] + i)), load(lines[2] + i)));
      }
    }
    return;
  }
  for (size_t done = 0; done < bytes; done += kBlock, dst = advanced(dst, kBlock)) {
    const auto block = fold_block<kFold>(taps, done);
    SW_UNROLL for (size_t i = 0; i < kVectors; ++i) store(dst + 16 * i, block[i]);
  }
}

/// `average(total, sums)` gives eight results as int16. A total has `width` bytes.
template <class Average>
SW_INLINE void average_blocks(char* dst, char* totals, Step width, const LineTaps taps, size_t count,
                              const Average& average) {
  for (size_t done = 0; done < 2 * count; done += kBlock) {
    const auto sums = fold_block<Fold::SumShorts>(taps, done);
    SW_UNROLL for (size_t i = 0; i < kVectors; i += 2) {
      const Vec low = average(totals + 8 * width * i, sums[i]);
      store(dst + 8 * i, wasm_u8x16_narrow_i16x8(low, average(totals + 8 * width * (i + 1), sums[i + 1])));
    }
    dst = advanced(dst, 8 * kVectors);
    totals = advanced(totals, 8 * kVectors * width);
  }
}

}  // namespace

FoldKernel fold_kernel(Fold fold) {
  switch (fold) {
    case Fold::MinBytes: return fold_lines<Fold::MinBytes>;
    case Fold::MaxBytes: return fold_lines<Fold::MaxBytes>;
    case Fold::MinFloats: return fold_lines<Fold::MinFloats>;
    case Fold::MaxFloats: return fold_lines<Fold::MaxFloats>;
    case Fold::SumFloats: return fold_lines<Fold::SumFloats>;
    default: return fold_lines<Fold::SumShorts>;
  }
}

void copy_line(char* dst, const char* src, size_t bytes) {
  for (const char* end = src + bytes; src < end; src = advanced(src, kLineSlack), dst = advanced(dst, kLineSlack)) {
    SW_UNROLL for (size_t i = 0; i < kLineSlack; i += 16) store(dst + i, load(src + i));
  }
}

void scale_floats(char* line, float factor, size_t bytes) {
  const Vec factors = wasm_f32x4_splat(factor);
  for (const char* end = line + bytes; line < end; line = advanced(line, 64)) {
    SW_UNROLL for (size_t i = 0; i < 64; i += 16) store(line + i, wasm_f32x4_mul(load(line + i), factors));
  }
}

void subtract_bytes(char* dst, const char* a, const char* b, size_t count) {
  for (const char* end = a + count; a < end; a = advanced(a, 64), b = advanced(b, 64), dst = advanced(dst, 128)) {
    SW_UNROLL for (size_t i = 0; i < 64; i += 8)
        store(dst + 2 * i, wasm_i16x8_sub(wasm_u16x8_load8x8(a + i), wasm_u16x8_load8x8(b + i)));
  }
}

void add_and_average(char* dst, char* totals, LineTaps taps, size_t area, size_t count) {
  if (area <= kMostBytesInShort) {
    // The product keeps `shift` bits of fraction, and rounds them. That adds up to 1 to a sum, and exactly 1 if the
    // area is a power of 2.
    const int shift = std::bit_width(area - 1) - 1;
    const Vec factor = wasm_i16x8_splat(static_cast<int16_t>((size_t{1} << (15 + shift)) / area));
    const Vec half = wasm_i16x8_splat(static_cast<int16_t>(area / 2 - (std::has_single_bit(area) ? 1 : 0)));
    // A shift by a variable costs V8 more than a product and a shift by a constant.
    const Vec to_high_byte = opaque(wasm_i16x8_splat(static_cast<int16_t>(256 >> shift)));
    average_blocks(dst, totals, 2, taps, count, [&](char* total, Vec sums) {
      sums = wasm_i16x8_add(sums, load(total));
      store(total, sums);
      return wasm_u16x8_shr(wasm_i16x8_mul(wasm_i16x8_q15mulr_sat(wasm_i16x8_add(sums, half), factor), to_high_byte),
                            8);
    });
    return;
  }
  const Vec factor = wasm_f32x4_splat(1.0F / static_cast<float>(area));
  // Added to a quotient, this leaves it rounded in the low bits.
  const Vec magic = constant<0x1p23F>();
  const auto average = [&](char* total, Vec sums) {
    sums = wasm_i32x4_add(sums, load(total));
    store(total, sums);
    return wasm_v128_xor(wasm_f32x4_add(wasm_f32x4_mul(wasm_f32x4_convert_i32x4(sums), factor), magic), magic);
  };
  average_blocks(dst, totals, 4, taps, count, [&](char* total, Vec sums) {
    const Vec low = average(total, wasm_i32x4_extend_low_i16x8(sums));
    return wasm_i16x8_narrow_i32x4(low, average(total + 16, wasm_i32x4_extend_high_i16x8(sums)));
  });
}

}  // namespace sw
