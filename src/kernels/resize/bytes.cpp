#include "kernels/resize/bytes.h"

#include <span>

#include "kernels/copy/bytes.h"
#include "kernels/simd/advance.h"
#include "kernels/simd/pixels.h"

namespace sw {
namespace {

using enum BytePass;

/// The bits of fraction in an int16. Lanczos overshoots 255 by less than half, which leaves room for these.
constexpr int kKeptBits = 6;

/// Four vectors of sums.
template <BytePass kPass>
struct Sums {
  Vec upper[4];
  Vec lowest[4];

  /// What makes the last shift round. Widening cuts its sums, and narrowing makes up for that.
  SW_INLINE static Vec half(int shift) {
    if constexpr (kPass == Widening) return Vec{};
    if constexpr (kPass == Narrowing) return constant<((1 << kKeptBits) + 1) << (kWideBits - 1)>();
    return opaque(wasm_i32x4_splat(1 << (kPass == Fine ? kFineBits - 9 : shift - 1)));
  }

  SW_INLINE explicit Sums(Vec start) : upper{start, start, start, start}, lowest{} {}

  SW_INLINE void add(size_t i, Vec values, Vec upper_weights, Vec lowest_weights) {
    upper[i] += dot(values, upper_weights);
    if constexpr (kPass == Fine) lowest[i] += dot(values, lowest_weights);
  }

  SW_INLINE Vec result(size_t i, int shift) const {
    if constexpr (kPass == Fine) return (upper[i] + (lowest[i] >> 8)) >> (kFineBits - 8);
    if constexpr (kPass == Coarse) return wasm_i32x4_shr(upper[i], shift);
    return upper[i] >> (kPass == Widening ? kWideBits - kKeptBits : kWideBits + kKeptBits);
  }

  /// The results of two vectors as int16.
  SW_INLINE Vec shorts(size_t i, int shift) const {
    return wasm_i16x8_narrow_i32x4(result(i, shift), result(i + 1, shift));
  }

  SW_INLINE Vec bytes(int shift) const { return wasm_u8x16_narrow_i16x8(shorts(0, shift), shorts(2, shift)); }
};

/// Filters the columns from `at` up to `end`, 16 at a time. `kPairs` is 0 for any number.
template <BytePass kPass, size_t kPairs>
void sum_down(char* dst, const RowPair* pairs, size_t pair_count, size_t at, size_t end, int shift) {
  const Vec half = Sums<kPass>::half(shift);
  const Vec zero = constant<0>();
  const RowPair* const last = pairs + pair_count;
  // A few pairs stay in registers.
  const RowPair held[] = {pairs[0], pairs[kPairs == 2 ? 1 : 0]};
  const Vec held_weights[] = {wasm_v128_load32_splat(held[0].weights.upper),
                              wasm_v128_load32_splat(held[1].weights.upper)};
  for (; at < end; at += 16, dst = advanced(dst, 16 * output_width(kPass))) {
    Sums<kPass> sums(half);
    const auto add = [&](const RowPair& pair, Vec upper, Vec lowest) SW_INLINE_LAMBDA {
      const char* const a = advanced(pair.rows[0], at * input_width(kPass));
      const char* const b = advanced(pair.rows[1], at * input_width(kPass));
      SW_UNROLL for (size_t i = 0; i < 4; i += 2) {
        if constexpr (kPass == Narrowing) {
          sums.add(i, zip_low<2>(load(a + 8 * i), load(b + 8 * i)), upper, lowest);
          sums.add(i + 1, zip_high<2>(load(a + 8 * i), load(b + 8 * i)), upper, lowest);
        } else {
          const Vec bytes = opaque(i == 0 ? zip_low<1>(load(a), load(b)) : zip_high<1>(load(a), load(b)));
          sums.add(i, zip_low<1>(bytes, zero), upper, lowest);
          sums.add(i + 1, zip_high<1>(bytes, zero), upper, lowest);
        }
      }
    };
    if constexpr (kPairs != 0) {
      SW_UNROLL for (size_t p = 0; p < kPairs; ++p) add(held[p], held_weights[p], zero);
    } else {
      const RowPair* pair = pairs;
      do {
        add(*pair, wasm_v128_load32_splat(pair->weights.upper), wasm_v128_load32_splat(pair->weights.lowest));
      } while ((pair = advanced(pair, 1)) != last);
    }
    if constexpr (kPass == Widening) {
      store(dst, sums.shorts(0, shift));
      store(dst + 16, sums.shorts(2, shift));
    } else {
      store(dst, sums.bytes(shift));
    }
  }
}

SW_INLINE void put_words(char* dst, Step pitch, Vec words) {
  SW_UNROLL for (Step r = 0; r < 4; ++r) write(dst + r * pitch, words[r]);
}

/// Writes the four lanes of each vector to its row.
template <BytePass kPass>
SW_INLINE void put_rows(char* dst, Step pitch, const Sums<kPass>& sums, int shift) {
  if constexpr (kPass == Widening) {
    SW_UNROLL for (Step r = 0; r < 4; r += 2) {
      const Vec shorts = sums.shorts(r, shift);
      wasm_v128_store64_lane(dst + r * pitch, shorts, 0);
      wasm_v128_store64_lane(dst + (r + 1) * pitch, shorts, 1);
    }
  } else {
    put_words(dst, pitch, sums.bytes(shift));
  }
}

template <BytePass kPass, bool kOneStep>
void sum_results(const Plane& to, const char* const* from, const AcrossTable& given, char* /*scratch*/) {
  const AcrossTable table = given;
  const char* const rows[] = {from[0], from[1], from[2], from[3]};
  const Step pitch = to.row;
  const Vec half = Sums<kPass>::half(table.shift);
  const auto* vectors = reinterpret_cast<const Vec*>(table.entries);
  char* dst = to.data;
  for (const AcrossTable::Group& group : std::span(table.groups, table.group_count)) {
    const Vec picks = vectors[0];
    Sums<kPass> sums(half);
    Step at = group.offset;
    uint32_t left = group.steps;
    do {
      const Vec upper = vectors[1];
      const Vec lowest = vectors[kPass == Fine ? 2 : 1];
      SW_UNROLL for (size_t r = 0; r < kRowsTogether; ++r)
          sums.add(r, wasm_i8x16_swizzle(load(rows[r] + at), picks), upper, lowest);
      vectors = advanced(vectors, kOneStep || kPass == Fine ? 2 : 1);
      at += 2 * table.row.step * input_width(kPass);
    } while (!kOneStep && --left != 0);
    if constexpr (!kOneStep) ++vectors;
    put_rows(dst, pitch, sums, table.shift);
    dst = advanced(dst, table.results * output_width(kPass));
  }
}

template <BytePass kPass>
void sum_taps(const Plane& to, const char* const* from, const AcrossTable& given, char* /*scratch*/) {
  const AcrossTable table = given;
  const char* const rows[] = {from[0], from[1], from[2], from[3]};
  const Step pitch = to.row;
  const Vec half = Sums<kPass>::half(table.shift);
  const auto* vectors = reinterpret_cast<const Vec*>(table.entries);
  char* dst = to.data;
  for (const AcrossTable::Group& group : std::span(table.groups, table.group_count)) {
    Sums<kPass> sums(Vec{});
    Step at = group.offset;
    uint32_t left = group.steps;
    do {
      SW_UNROLL for (size_t r = 0; r < kRowsTogether; ++r) {
        sums.add(r, kPass == Narrowing ? load(rows[r] + at) : wasm_u16x8_load8x8(rows[r] + at), vectors[0],
                 vectors[kPass == Fine ? 1 : 0]);
      }
      vectors = advanced(vectors, kPass == Fine ? 2 : 1);
      at += 8 * input_width(kPass);
    } while (--left != 0);
    const auto whole = [&](size_t r) SW_INLINE_LAMBDA {
      return kPass == Fine ? (sums.upper[r] << 8) + sums.lowest[r] : sums.upper[r];
    };
    const auto fold = [](Vec a, Vec b) SW_INLINE_LAMBDA { return opaque(low_words(a, b)) + opaque(high_words(a, b)); };
    const Vec of_rows = fold(fold(whole(0), whole(1)), fold(whole(2), whole(3)));
    const Vec shorts = Sums<kPass>((kPass == Fine ? of_rows >> 8 : of_rows) + half).shorts(0, table.shift);
    using Result = std::conditional_t<kPass == Widening, int16_t, uint8_t>;
    const auto results =
        math::as<math::Lanes<Result>>(kPass == Widening ? shorts : wasm_u8x16_narrow_i16x8(shorts, shorts));
    SW_UNROLL for (Step r = 0; r < 4; ++r) write<Result>(dst + r * pitch, results[r]);
    dst = advanced(dst, sizeof(Result));
  }
}

/// Gives a vector for each channel of each two pixels, with the two values of one row in each lane.
template <size_t kChannels>
void transpose_rows(char* dst, const char* const* from, PixelRow row) {
  const char* const rows[] = {from[0], from[1], from[2], from[3]};
  const Vec channels = kChannels == 3 ? wasm_u8x16_const(0, 0, 1, 1, 2, 2, 0, 0, 1, 1, 2, 2, 0, 0, 0, 0)
                                      : wasm_u8x16_const(0, 0, 1, 1, 2, 2, 3, 3, 0, 0, 1, 1, 2, 2, 3, 3);
  const Vec pixels = kChannels == 3 ? wasm_u8x16_const(0, 1, 0, 1, 0, 1, 2, 3, 2, 3, 2, 3, 0, 0, 0, 0)
                                    : wasm_u8x16_const(0, 1, 0, 1, 0, 1, 0, 1, 2, 3, 2, 3, 2, 3, 2, 3);
  const Vec picks = opaque(channels + pixels * static_cast<int>(row.step));
  const Vec zero = constant<0>();
  for (size_t at = 0; at < row.length * row.step; at += 4 * row.step, dst = advanced(dst, 32 * kChannels)) {
    Vec pairs[kRowsTogether];
    SW_UNROLL for (size_t r = 0; r < kRowsTogether; ++r) pairs[r] = wasm_i8x16_swizzle(load(rows[r] + at), picks);
    SW_UNROLL for (size_t i = 0; i < kChannels; ++i) {
      const Vec upper = opaque(i < 2 ? zip_low<2>(pairs[0], pairs[1]) : zip_high<2>(pairs[0], pairs[1]));
      const Vec lower = opaque(i < 2 ? zip_low<2>(pairs[2], pairs[3]) : zip_high<2>(pairs[2], pairs[3]));
      const Vec bytes = opaque(i % 2 == 0 ? zip_low<4>(upper, lower) : zip_high<4>(upper, lower));
      store(dst + 32 * i, zip_low<1>(bytes, zero));
      store(dst + 32 * i + 16, zip_high<1>(bytes, zero));
    }
  }
}

template <BytePass kPass, size_t kChannels>
void sum_rows(const Plane& to, const char* const* from, const AcrossTable& given, char* scratch) {
  const AcrossTable table = given;
  transpose_rows<kChannels>(scratch, from, table.row);
  const Step pitch = to.row;
  const Vec half = Sums<kPass>::half(table.shift);
  const Vec by_row = opaque(wasm_i8x16_const(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15));
  const auto* pair = reinterpret_cast<const WeightPair*>(table.entries);
  char* dst = to.data;
  for (const AcrossTable::Group& group : std::span(table.groups, table.group_count)) {
    Sums<kPass> sums(half);
    const char* values = scratch + group.offset;
    const WeightPair* const end = pair + group.steps;
    do {
      const Vec upper = wasm_v128_load32_splat(pair->upper);
      const Vec lowest = wasm_v128_load32_splat(pair->lowest);
      SW_UNROLL for (size_t c = 0; c < kChannels; ++c) sums.add(c, load(values + 16 * c), upper, lowest);
      values = advanced(values, 16 * kChannels);
    } while ((pair = advanced(pair, 1)) != end);
    put_words(dst, pitch, wasm_i8x16_swizzle(sums.bytes(table.shift), by_row));
    dst = advanced(dst, kChannels);
  }
}

}  // namespace

void filter_down(char* dst, const RowPair* pairs, size_t pair_count, size_t count, BytePass pass, int shift) {
  static constexpr decltype(&sum_down<Fine, 0>) kKernels[][3] = {
      {sum_down<Coarse, 0>, sum_down<Coarse, 1>, sum_down<Coarse, 0>},
      {sum_down<Fine, 0>, sum_down<Fine, 0>, sum_down<Fine, 0>},
      {sum_down<Widening, 0>, sum_down<Widening, 1>, sum_down<Widening, 2>},
      {sum_down<Narrowing, 0>, sum_down<Narrowing, 1>, sum_down<Narrowing, 2>}};
  const auto kernel = kKernels[static_cast<int>(pass)][pair_count <= 2 ? pair_count : 0];
  const size_t whole = count / 16 * 16;
  kernel(dst, pairs, pair_count, 0, whole, shift);
  if (whole == count) return;
  char tail[2 * sizeof(Vec)];
  kernel(tail, pairs, pair_count, whole, count, shift);
  copy_bytes(dst + whole * output_width(pass), tail, (count - whole) * output_width(pass));
}

void filter_across(const Plane& dst, const char* const* rows, const AcrossTable& table, char* scratch) {
  static constexpr decltype(&filter_across) kKernels[][5] = {
      {sum_results<Coarse, false>, sum_results<Coarse, true>, sum_taps<Coarse>, sum_rows<Coarse, 3>,
       sum_rows<Coarse, 4>},
      {sum_results<Fine, false>, sum_results<Fine, false>, sum_taps<Fine>, sum_rows<Fine, 3>, sum_rows<Fine, 4>},
      {sum_results<Widening, false>, sum_results<Widening, true>, sum_taps<Widening>},
      {sum_results<Narrowing, false>, sum_results<Narrowing, true>, sum_taps<Narrowing>}};
  const size_t kernel = table.lanes == AcrossLanes::Rows   ? table.row.channels
                        : table.lanes == AcrossLanes::Taps ? 2
                                                           : static_cast<size_t>(table.is_one_step);
  kKernels[static_cast<int>(table.pass)][kernel](dst, rows, table, scratch);
}

}  // namespace sw
