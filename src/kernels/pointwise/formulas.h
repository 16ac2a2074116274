// The cheap pointwise functions, on vectors of any lane type. The eager kernels and emitted loops both apply these.
#pragma once

#include "kernels/pointwise/loops.h"
#include "kernels/simd/half.h"

namespace sw::math {

SW_INLINE Halves half_size(Halves x) { return x & INT16_MAX; }
SW_INLINE Halves is_nan(Halves x) { return half_size(x) > 0x7C00; }

/// An integer that orders as the value does, with both zeros equal.
SW_INLINE Halves rank_of(Halves x) { return (half_size(x) ^ (x >> 15)) - (x >> 15); }

SW_INLINE Halves at_least(Halves x, Halves limit) {
  return choose((rank_of(x) < rank_of(limit)) & ~is_nan(x), limit, x);
}
SW_INLINE Halves at_most(Halves x, Halves limit) {
  return choose((rank_of(limit) < rank_of(x)) & ~is_nan(x), limit, x);
}

/// Shifts a value, or all its lanes, of type T. A count that is negative or past the width shifts every bit out.
template <bool kLeft, class T, class Value>
SW_INLINE Value shifted(Value x, T count) {
  constexpr T kTopBit = 8 * sizeof(T) - 1;
  const bool is_within = (count & ~kTopBit) == 0;
  const T places = is_within ? count : kTopBit;
  if (!kLeft && std::is_signed_v<T>) return x >> places;
  return (kLeft ? x << places : x >> places) & static_cast<T>(is_within ? -1 : 0);
}

namespace formula {

constexpr auto add = [](auto a, auto b) { return a + b; };
constexpr auto sub = [](auto a, auto b) { return a - b; };
constexpr auto mul = [](auto a, auto b) { return product(a, b); };
constexpr auto div = [](auto a, auto b) { return a / b; };
constexpr auto add_scaled = [](auto a, auto b, auto alpha) { return a + product(alpha, b); };
constexpr auto add_product = [](auto a, auto b, auto c, auto factor) { return a + product(product(factor, b), c); };

// Starting from the nearer end makes weights of 0 and 1 exact.
constexpr auto lerp = []<class V>(V start, V end, V weight) {
  const Bits<V> near_start = math::abs(weight) < number<V, 0.5>();
  return choose(near_start, start, end) + (weight - zero_unless(~near_start, number<V, 1.0>())) * (end - start);
};

constexpr auto neg = []<class V>(V x) {
  if constexpr (std::is_same_v<V, Halves>) {
    return x ^ INT16_MIN;
  } else {
    return -x;
  }
};

constexpr auto abs = []<class V>(V x) {
  if constexpr (std::is_same_v<V, Halves>) {
    return half_size(x);
  } else if constexpr (std::is_unsigned_v<LaneOf<V>>) {
    return x;
  } else {
    return math::abs(x);
  }
};

constexpr auto sign = []<class V>(V x) {
  const V one = V{} + 1;
  return zero_unless(x > V{}, one) - zero_unless(x < V{}, one);
};

constexpr auto square = [](auto x) { return product(x, x); };
constexpr auto cube = [](auto x) { return x * x * x; };
constexpr auto sqrt = [](auto x) { return math::sqrt(x); };
constexpr auto rsqrt = []<class V>(V x) { return number<V, 1.0>() / math::sqrt(x); };
constexpr auto reciprocal = []<class V>(V x) { return number<V, 1.0>() / x; };

constexpr auto floor = [](auto x) { return math::floor(x); };
constexpr auto ceil = [](auto x) { return __builtin_elementwise_ceil(x); };
constexpr auto trunc = [](auto x) { return math::trunc(x); };
constexpr auto round = [](auto x) { return math::round(x); };

constexpr auto eq = [](auto a, auto b) { return a == b; };
constexpr auto ne = [](auto a, auto b) { return a != b; };
constexpr auto lt = [](auto a, auto b) { return a < b; };
constexpr auto le = [](auto a, auto b) { return a <= b; };
constexpr auto is_finite = []<class V>(V x) { return math::abs(x) < number<V, kInfinity>(); };

constexpr auto bit_and = [](auto a, auto b) { return a & b; };
constexpr auto bit_or = [](auto a, auto b) { return a | b; };
constexpr auto bit_xor = [](auto a, auto b) { return a ^ b; };
constexpr auto shift_left_by = [](auto x, auto count) { return shifted<true>(x, count[0]); };
constexpr auto shift_right_by = [](auto x, auto count) { return shifted<false>(x, count[0]); };

constexpr auto maximum = [](auto a, auto b) { return nan_where(is_nan(b), at_least(a, b)); };
constexpr auto minimum = [](auto a, auto b) { return nan_where(is_nan(b), at_most(a, b)); };
constexpr auto clamp = [](auto x, auto min, auto max) { return minimum(maximum(x, min), max); };
constexpr auto between = [](auto x, auto min, auto max) { return at_most(at_least(x, min), max); };
constexpr auto relu = []<class V>(V x) { return at_least(x, V{}); };
constexpr auto leaky_relu = []<class V>(V x, V slope) { return choose(x > V{}, x, x * slope); };

// These two give the value that converting to the dtype and back would.

constexpr auto to_float16 = [](F32 x) {
  // Adding 1.5 times the power of two that lies 13 places above a value rounds it. Where that overflows, any will do.
  const auto above = (bits(x) & constant<0x7F800000>()) + constant<(13 << 23) + (1 << 22)>();
  const F32 anchor = at_least(number<F32, 0x1.8p-1>(), as<F32>(above));
  // Scaling up and down turns 65536 into infinity.
  const F32 rounded = (x + anchor - anchor) * number<F32, 0x1p112>() * number<F32, 0x1p-112>();
  return as<F32>(bits(rounded) | sign_bit(x));
};

constexpr auto to_bfloat16 = [](F32 x) { return as<F32>(rounded_to_bfloat16(as<Vec>(x)) & constant<0xFFFF0000U>()); };

}  // namespace formula
}  // namespace sw::math
