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

SW_INLINE Vec sum_of_lanes(Vec x) {
  x += zip_high<8>(x, x);
  return x + wasm_i32x4_shuffle(x, x, 1, 1, 3, 3);
}

template <BytePass kPass, bool kOneStep>
void sum_across(const Plane& to, const char* const* from, const AcrossTable& given) {
  const AcrossTable table = given;
  const char* const rows[] = {from[0], from[1], from[2], from[3]};
  const Step pitch = to.row;
  const Vec half = Sums<kPass>::half(table.shift);
  const Vec* vectors = table.vectors;
  char* dst = to.data;
  for (const AcrossTable::Group& group : std::span(table.groups, table.group_count)) {
    const Vec picks = vectors[0];
    Sums<kPass> sums(kOneStep ? half : Vec{});
    Step at = group.offset;
    uint32_t left = group.steps;
    do {
      const Vec upper = vectors[1];
      const Vec lowest = vectors[kPass == Fine ? 2 : 1];
      SW_UNROLL for (size_t r = 0; r < kRowsTogether; ++r)
          sums.add(r, wasm_i8x16_swizzle(load(rows[r] + at), picks), upper, lowest);
      vectors = advanced(vectors, kOneStep || kPass == Fine ? 2 : 1);
      at += table.advance;
    } while (!kOneStep && --left != 0);
    if constexpr (!kOneStep) {
      ++vectors;
      if (table.sums_lanes) {
        SW_UNROLL for (size_t r = 0; r < kRowsTogether; ++r) {
          sums.upper[r] = sum_of_lanes(sums.upper[r]);
          sums.lowest[r] = sum_of_lanes(sums.lowest[r]);
        }
      }
      SW_UNROLL for (Vec& sum : sums.upper) sum += half;
    }
    if constexpr (kPass == Widening) {
      SW_UNROLL for (Step r = 0; r < 4; r += 2) {
        const Vec shorts = sums.shorts(r, table.shift);
        wasm_v128_store64_lane(dst + r * pitch, shorts, 0);
        wasm_v128_store64_lane(dst + (r + 1) * pitch, shorts, 1);
      }
    } else {
      const Vec bytes = sums.bytes(table.shift);
      wasm_v128_store32_lane(dst, bytes, 0);
      wasm_v128_store32_lane(dst + pitch, bytes, 1);
      wasm_v128_store32_lane(dst + 2 * pitch, bytes, 2);
      wasm_v128_store32_lane(dst + 3 * pitch, bytes, 3);
    }
    dst = advanced(dst, table.output);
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

void filter_across(const Plane& dst, const char* const* rows, const AcrossTable& table) {
  static constexpr decltype(&filter_across) kKernels[][2] = {
      {sum_across<Coarse, false>, sum_across<Coarse, true>},
      {sum_across<Fine, false>, sum_across<Fine, false>},
      {sum_across<Widening, false>, sum_across<Widening, true>},
      {sum_across<Narrowing, false>, sum_across<Narrowing, true>}};
  kKernels[static_cast<int>(table.pass)][table.is_one_step ? 1 : 0](dst, rows, table);
}

}  // namespace sw
