#include "kernels/color/convert.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "kernels/color/hsv.h"
#include "kernels/simd/advance.h"
#include "kernels/simd/pixels.h"

namespace sw {
namespace {

using math::as, math::F32, math::number, math::splat;

/// A swizzle that applies `picks` to each of four pixels, which are `step` bytes apart, for a lane each.
SW_INLINE Vec lane_picks(uint32_t picks, size_t step) {
  return opaque(wasm_i32x4_splat(picks) +
                wasm_i32x4_const(0, 0x01010101, 0x02020202, 0x03030303) * static_cast<int>(step));
}

/// Writes four pixels of bytes from a vector for each of three channels.
SW_INLINE void put_bytes(char*& dst, Vec first, Vec second, Vec third) {
  store(dst, wasm_i8x16_swizzle(clamp_to_bytes({first, second, third, third}),
                                wasm_i8x16_const(0, 4, 8, 1, 5, 9, 2, 6, 10, 3, 7, 11, 0, 0, 0, 0)));
  dst += 12;
}

/// Applies a formula to groups of four pixels, with their channels as floats.
template <class Formula>
SW_INLINE void map_bytes(char* dst, const char* src, size_t count, const Conversion& conversion,
                         const Formula& formula) {
  const size_t step = conversion.from_channels;
  const Vec picks = lane_picks(0x80020100, step);
  const Vec byte = constant<255>();
  for (const char* const end = src + count * step; src < end; src += 4 * step) {
    const Vec pixels = wasm_i8x16_swizzle(load(src), picks);
    const auto [first, second, third] =
        formula(Colors{to_floats(pixels & byte), to_floats(pixels >> 8 & byte), to_floats(pixels >> 16)});
    put_bytes(dst, rounded_to_ints(first), rounded_to_ints(second), rounded_to_ints(third));
  }
}

/// The first three rows of a transposition, or all four.
SW_INLINE std::array<F32, 4> transposed(F32 a, F32 b, F32 c, F32 d) {
  const Vec low[] = {opaque(zip_low<4>(as<Vec>(a), as<Vec>(b))), opaque(zip_low<4>(as<Vec>(c), as<Vec>(d)))};
  const Vec high[] = {opaque(zip_high<4>(as<Vec>(a), as<Vec>(b))), opaque(zip_high<4>(as<Vec>(c), as<Vec>(d)))};
  return {as<F32>(zip_low<8>(low[0], low[1])), as<F32>(zip_high<8>(low[0], low[1])),
          as<F32>(zip_low<8>(high[0], high[1])), as<F32>(zip_high<8>(high[0], high[1]))};
}

/// The same for floats. A formula may give a single channel.
template <class Formula>
SW_INLINE void map_floats(char* dst, const char* src, size_t count, const Conversion& conversion,
                          const Formula& formula) {
  const size_t from = conversion.from_channels * sizeof(float);
  const size_t to = conversion.to_channels * sizeof(float);
  for (const char* const end = src + count * from; src < end; src += 4 * from, dst += 4 * to) {
    const auto given =
        transposed(read<F32>(src), read<F32>(src + from), read<F32>(src + 2 * from), read<F32>(src + 3 * from));
    const auto made = formula(Colors{given[0], given[1], given[2]});
    if constexpr (std::is_same_v<decltype(made), const F32>) {
      write(dst, made);
    } else {
      const auto pixels = transposed(made[0], made[1], made[2], number<F32, 1.0>());
      SW_UNROLL for (size_t p = 0; p < 4; ++p) write(dst + p * to, pixels[p]);
    }
  }
}

SW_INLINE Colors reversed_if(bool is_bgr, Colors colors) {
  return is_bgr ? Colors{colors[2], colors[1], colors[0]} : colors;
}

/// A row of the matrix in fixed point. The middle weight is applied as two halves, which each fit 16 bits.
template <int kBits>
struct FixedRow {
  Vec outer;
  Vec middle;
  Vec offset;

  SW_INLINE explicit FixedRow(const float* row) {
    const Vec fixed = rounded_to_ints(read<F32>(row) * number<F32, double{1 << kBits}>());
    outer = opaque(wasm_i32x4_splat((fixed[0] & 0xFFFF) | fixed[2] << 16));
    middle = opaque(wasm_i32x4_splat((fixed[1] / 2 & 0xFFFF) | (fixed[1] - fixed[1] / 2) << 16));
    offset = opaque(wasm_i32x4_splat(static_cast<int>((row[3] + 0.5F) * (1 << kBits))));
  }

  /// Each lane holds the first and last channel of a pixel, and the middle one twice.
  SW_INLINE Vec of(Vec outers, Vec middles) const {
    return (dot(outers, outer) + dot(middles, middle) + offset) >> kBits;
  }
};

template <int kChannels>
void mix_bytes(char* dst, const char* src, size_t count, const Conversion& conversion) {
  constexpr Vec kPixels = {0, kChannels * 0x10001, 2 * kChannels * 0x10001, 3 * kChannels * 0x10001};
  const auto sum = [&](const auto& row, const char* pixels) SW_INLINE_LAMBDA {
    return row.of(wasm_i8x16_swizzle(load(pixels), kPixels + static_cast<int>(0x80028000)),
                  wasm_i8x16_swizzle(load(pixels), kPixels + static_cast<int>(0x80018001)));
  };
  const char* const end = src + count * kChannels;
  if (conversion.to_channels == 1) {
    const FixedRow<16> row(conversion.matrix[0]);
    for (; src < end; src = advanced(src, 16 * kChannels), dst = advanced(dst, 16)) {
      Vec sums[4];
      SW_UNROLL for (int i = 0; i < 4; ++i) sums[i] = sum(row, src + 4 * i * kChannels);
      store(dst, clamp_to_bytes(sums));
    }
    return;
  }
  using Row = FixedRow<14>;
  const Row rows[] = {Row(conversion.matrix[0]), Row(conversion.matrix[1]), Row(conversion.matrix[2])};
  for (; src < end; src += 4 * kChannels) put_bytes(dst, sum(rows[0], src), sum(rows[1], src), sum(rows[2], src));
}

}  // namespace

void reorder(char* dst, const char* src, size_t count, const Conversion& conversion) {
  const size_t width = conversion.width;
  const size_t from = conversion.from_channels;
  const size_t to = conversion.to_channels;
  // A vector holds four pixels of bytes, or one of floats.
  const Vec order = from == 1 ? Vec{} : (conversion.is_bgr ? Vec{2, 1, 0, 3} : Vec{0, 1, 2, 3});
  const Vec is_added = Vec{0, 0, 0, from < to && to == 4 ? -1 : 0};
  Vec picks = (order * 0x04040404 + 0x03020100) | is_added;
  Vec alpha = is_added & as<Vec>(number<F32, 1.0>());
  if (width == 1) {
    alpha = wasm_i32x4_splat(is_added[3] << 24);
    picks = wasm_i8x16_swizzle(lane_picks(clamp_to_bytes({order, order, order, order})[0], from) | alpha,
                               packing_picks(to));
  }
  for (const char* const end = src + count * from * width; src < end;) {
    SW_UNROLL for (int i = 0; i < 4; ++i, src += 4 * from, dst += 4 * to)
        store(dst, wasm_i8x16_swizzle(load(src), picks) | alpha);
  }
}

void mix(char* dst, const char* src, size_t count, const Conversion& conversion) {
  if (conversion.width == 1)
    return (conversion.from_channels == 3 ? mix_bytes<3> : mix_bytes<4>)(dst, src, count, conversion);
  F32 matrix[3][4];
  for (size_t i = 0; i < 12; ++i) matrix[i / 4][i % 4] = splat<F32>(conversion.matrix[i / 4][i % 4]);
  const auto sum = [&](const Colors& x, const F32* row)
                       SW_INLINE_LAMBDA { return x[0] * row[0] + x[1] * row[1] + x[2] * row[2] + row[3]; };
  if (conversion.to_channels == 1) {
    const F32 unit = splat<F32>(conversion.unit);
    return map_floats(dst, src, count, conversion,
                      [&](const Colors& x) SW_INLINE_LAMBDA { return sum(x, matrix[0]) / unit; });
  }
  map_floats(dst, src, count, conversion, [&](const Colors& x) SW_INLINE_LAMBDA {
    return Colors{sum(x, matrix[0]), sum(x, matrix[1]), sum(x, matrix[2])};
  });
}

void to_hsv(char* dst, const char* src, size_t count, const Conversion& conversion) {
  const bool is_bgr = conversion.is_bgr;
  const F32 turn = splat<F32>(conversion.unit);
  const auto wrapped = [&](F32 hue) SW_INLINE_LAMBDA { return hue + math::zero_unless(hue < 0, turn); };
  if (conversion.width != 1) {
    return map_floats(dst, src, count, conversion, [&](const Colors& x) SW_INLINE_LAMBDA {
      const Hue hue(reversed_if(is_bgr, x));
      const F32 tiny = number<F32, double{FLT_EPSILON}>();
      // OpenCV adds the sector afterwards, so it does not fade with the range as the rest does.
      const F32 sector = math::zero_unless(hue.range > 0, 2 * math::round(hue.scaled / (hue.range + hue.range)));
      const F32 sixths = sector + (hue.scaled - sector * hue.range) / (hue.range + tiny);
      return Colors{wrapped(sixths * number<F32, 60.0>()), hue.range / (math::abs(hue.value) + tiny), hue.value};
    });
  }
  // OpenCV multiplies by reciprocals with 12 bits of fraction. That decides where the hue wraps, and is exact in
  // floats.
  const F32 sixth = splat<F32>(conversion.unit * 4096 / 6);
  map_bytes(dst, src, count, conversion, [&](const Colors& x) SW_INLINE_LAMBDA {
    const auto ratio = [](F32 dividend, F32 scale, F32 divisor) SW_INLINE_LAMBDA {
      const F32 reciprocal = math::round(scale / math::at_least(divisor, number<F32, 1.0>()));
      return math::floor(dividend * reciprocal * number<F32, 1.0 / 4096>() + number<F32, 0.5>());
    };
    const Hue hue(reversed_if(is_bgr, x));
    return Colors{wrapped(ratio(hue.scaled, sixth, hue.range)),
                  ratio(hue.range, number<F32, 255.0 * 4096>(), hue.value), hue.value};
  });
}

void from_hsv(char* dst, const char* src, size_t count, const Conversion& conversion) {
  const bool is_bgr = conversion.is_bgr;
  const F32 hue_scale = splat<F32>(6 / conversion.unit);
  const F32 saturation_scale = splat<F32>(conversion.width == 1 ? 1.0F / 255 : 1);
  const auto formula = [&](const Colors& x) SW_INLINE_LAMBDA {
    return reversed_if(is_bgr, hsv_to_rgb(x[0] * hue_scale, x[1] * saturation_scale * x[2], x[2]));
  };
  if (conversion.width == 1) return map_bytes(dst, src, count, conversion, formula);
  map_floats(dst, src, count, conversion, formula);
}

void threshold(char* dst, const char* src, size_t count, const Conversion& conversion) {
  const auto rule = conversion.rule;
  const bool is_bytes = conversion.width == 1;
  const auto element = [&](float value) {
    return is_bytes ? wasm_u8x16_splat(static_cast<uint8_t>(value)) : wasm_f32x4_splat(value);
  };
  const Vec values[] = {element(rule.values[0]), element(rule.values[1])};
  const Vec keeps[] = {wasm_i32x4_splat(rule.keeps[0] ? -1 : 0), wasm_i32x4_splat(rule.keeps[1] ? -1 : 0)};
  const Vec changes_keep = keeps[0] ^ keeps[1];
  const Vec changes_value = values[0] ^ values[1];
  const Vec inverts = wasm_i32x4_splat(rule.is_inverted ? -1 : 0);
  const Vec limit = element(is_bytes ? std::max(rule.limit + 1, 0.0F) : rule.limit);
  const auto run = [&](const auto& passes) SW_INLINE_LAMBDA {
    const auto step = [&](size_t at) SW_INLINE_LAMBDA {
      const Vec x = load(src + at);
      store(dst + at, ((x & keeps[1]) | values[1]) ^ (((x & changes_keep) ^ changes_value) & passes(x)));
    };
    const char* const end = src + count * conversion.width;
    for (; src + 64 <= end; src = advanced(src, 64), dst = advanced(dst, 64)) {
      SW_UNROLL for (size_t at = 0; at < 64; at += sizeof(Vec)) step(at);
    }
    for (size_t at = 0; src + at < end; at += sizeof(Vec)) step(at);
  };
  if (is_bytes) return run([&](Vec x) SW_INLINE_LAMBDA { return wasm_u8x16_ge(x, limit) ^ inverts; });
  // A NaN passes neither way.
  if (rule.is_inverted) return run([&](Vec x) SW_INLINE_LAMBDA { return wasm_f32x4_le(x, limit); });
  run([&](Vec x) SW_INLINE_LAMBDA { return wasm_f32x4_gt(x, limit); });
}

}  // namespace sw
