#include "kernels/random.h"

#include <numbers>

#include "kernels/math.h"

namespace sw {
namespace {

using math::as;
using math::F32;
using math::F64;
using math::number;
using Words = math::Lanes<uint32_t>;

SW_INLINE void mix(Words& a, Words& b, int rotation) {
  a += b;
  b = ((b << rotation) | (b >> (32 - rotation))) ^ a;
}

/// Strictly between 0 and 1, from the top bits of each lane.
template <class V>
SW_INLINE V open_unit(Vec words) {
  if constexpr (math::kIsSingle<V>) {
    return (as<F32>(wasm_f32x4_convert_i32x4(wasm_u32x4_shr(words, 1))) + number<V, 0.5>()) *
           number<V, 0x1.FFFFFEp-32>();
  } else {
    return as<F64>(wasm_u64x2_shr(words, 12) | constant<1.0>()) - number<V, 1 - 0x1p-53>();
  }
}

/// Box and Muller's method: two vectors give a radius and an angle, and become the coordinates of that point.
template <class V>
void to_normal(char* words, size_t count) {
  for (const char* end = words + count * sizeof(math::LaneOf<V>); words < end; words += 32) {
    const V unit = open_unit<V>(load(words));
    const Vec direction = load(words + 16);
    // This is half of an angle on the right of the circle. The lowest bit moves the point to the left.
    const V x = (open_unit<V>(direction) - number<V, 0.5>()) * number<V, std::numbers::pi / 2>();
    const auto side = as<math::Bits<V>>(direction) << (8 * sizeof(math::LaneOf<V>) - 1);
    V series = math::polynomial<-1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880>(x * x);
    V logarithm;
    if constexpr (math::kIsSingle<V>) {
      const math::LogParts<V> parts(unit);
      logarithm = parts.n * number<V, std::numbers::ln2>() + (parts.f - parts.shortfall());
    } else {
      const V fourth = x * x * x * x;
      series += fourth * fourth * math::polynomial<-1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000>(x * x);
      logarithm = math::log(unit);
    }
    const V sine = x + x * x * x * series;
    const V cosine_squared = number<V, 1.0>() - sine * sine;
    const V radius = math::flip_sign(math::sqrt(logarithm * number<V, -2.0>()), side);
    write(words, radius * (cosine_squared - sine * sine));
    write(words + 16, radius * (sine + sine) * math::sqrt(cosine_squared));
  }
}

/// The top 32 bits of two words times `range`.
SW_INLINE uint32_t below(const char* words, uint64_t range) {
  return (read<uint32_t>(words) * range + (read<uint32_t>(words + 4) * range >> 32)) >> 32;
}

}  // namespace

void random_blocks(char* words, const RandomStream& stream, size_t first, size_t blocks) {
  constexpr int kRotations[8][2] = {{10, 26}, {11, 21}, {13, 27}, {23, 5}, {6, 20}, {17, 11}, {25, 10}, {18, 20}};
  constexpr uint32_t kParity = 0x1BD11BDA;
  const auto splat = [](uint64_t word) { return as<Words>(wasm_u32x4_splat(word)); };
  Words key[5] = {splat(stream.seed), splat(stream.seed >> 32), splat(stream.number), splat(stream.number >> 32)};
  key[4] = key[0] ^ key[1] ^ key[2] ^ key[3] ^ kParity;
  Words counter = splat(4 * first) + Words{0, 1, 2, 3};
  for (; blocks != 0; --blocks, words += 4 * kWordsPerBlock, counter += as<Words>(constant<4>())) {
    Words x[4] = {counter + key[0], key[1], key[2], key[3]};
    SW_UNROLL for (uint32_t round = 0; round < 12; ++round) {
      mix(x[0], x[round % 2 == 0 ? 1 : 3], kRotations[round % 8][0]);
      mix(x[2], x[round % 2 == 0 ? 3 : 1], kRotations[round % 8][1]);
      if (round % 4 != 3) continue;
      const uint32_t injection = round / 4 + 1;
      SW_UNROLL for (uint32_t i = 0; i < 4; ++i) x[i] += key[(injection + i) % 5] + (i == 3 ? injection : 0);
    }
    SW_UNROLL for (size_t i = 0; i < 4; ++i) write(words + 16 * i, x[i]);
  }
}

void to_uniform_float32(char* words, size_t count, int precision) {
  const Vec unit = wasm_f32x4_splat(1.0F / static_cast<float>(1 << precision));
  for (size_t i = 0; i < 4 * count; i += 16) {
    store(words + i, wasm_f32x4_mul(wasm_f32x4_convert_i32x4(wasm_u32x4_shr(load(words + i), 32 - precision)), unit));
  }
}

void to_uniform_float64(char* words, size_t count) {
  for (size_t i = 0; i < 8 * count; i += 16) write(words + i, open_unit<F64>(load(words + i)));
}

void to_normal_float32(char* words, size_t count) { to_normal<F32>(words, count); }
void to_normal_float64(char* words, size_t count) { to_normal<F64>(words, count); }

void to_integers(char* words, size_t count, int64_t low, uint64_t range) {
  if (words_for_range(range) == 1) {
    const Vec lows = wasm_i64x2_splat(low);
    const Vec ranges = wasm_u32x4_splat(range);
    // The results are wider than the words, so the last come first.
    for (size_t i = (count + 1) / 2; i-- != 0;) {
      const Vec products = wasm_u64x2_extmul_low_u32x4(wasm_v128_load64_zero(words + 8 * i), ranges);
      store(words + 16 * i, wasm_i64x2_add(lows, wasm_u64x2_shr(products, 32)));
    }
    return;
  }
  if (words_for_range(range) == 2) {
    for (size_t i = 0; i < 8 * count; i += 8) write<int64_t>(words + i, low + below(words + i, range));
    return;
  }
  for (size_t i = 0; i < count; ++i) {
    // Multiplies three words by the range, lowest first, and keeps what carries out.
    uint64_t carry = 0;
    for (size_t word = 0; word < 3; ++word) {
      const uint64_t factor = read<uint32_t>(words + 16 * i + 4 * word);
      carry = factor * (range >> 32) + (carry >> 32) + ((factor * (range & UINT32_MAX) + (carry & UINT32_MAX)) >> 32);
    }
    write<uint64_t>(words + 8 * i, low + carry);
  }
}

void extend_permutation(uint32_t* permutation, size_t first, size_t count, const char* words) {
  for (size_t i = first; i < first + count; ++i, words += 8) {
    const uint32_t place = below(words, i + 1);
    permutation[i] = permutation[place];
    permutation[place] = i;
  }
}

double accumulate_weights(double* sums, const double* weights, size_t count) {
  double total = 0;
  F64 lowest = {};
  size_t i = 0;
  // Four weights are summed apart from the total, which then waits for one addition in four.
  for (; i + 4 <= count; i += 4) {
    lowest = math::at_most(lowest, math::at_most(read<F64>(weights + i), read<F64>(weights + i + 2)));
    double partial = weights[i];
    SW_UNROLL for (size_t j = 0; j < 4; ++j) {
      if (j > 0) partial += weights[i + j];
      sums[i + j] = total + partial;
    }
    total += partial;
  }
  bool has_negative = math::any(lowest < F64{});
  for (; i < count; ++i) {
    has_negative |= weights[i] < 0;
    sums[i] = total += weights[i];
  }
  return has_negative ? __builtin_nan("") : total;
}

void to_race_speeds(double* uniforms, const double* weights, size_t count, double total) {
  for (size_t i = 0; i < count; i += 2) {
    const bool is_pair = i + 1 < count;
    const F64 speeds = read<F64>(weights + i) / total / -math::log(F64{uniforms[i], uniforms[is_pair ? i + 1 : i]});
    is_pair ? write(uniforms + i, speeds) : write(uniforms + i, speeds[0]);
  }
}

}  // namespace sw
