// Division, remainders and powers. The op refuses integer division by 0; here it must only not trap.
#include <cmath>

#include "kernels/math.h"
#include "kernels/pointwise/lanewise.h"

namespace sw::kernels {

using namespace math;

namespace {

template <class V>
SW_INLINE V quotient(V a, V b) {
  if constexpr (kIsFloat<V>) {
    return trunc(a / b);
  } else {
    // Dividing the lowest integer by -1 would trap too.
    const auto unsafe = (b == V{}) | (b == ~V{});
    return choose(unsafe, -a, a / choose(unsafe, V{} + 1, b));
  }
}

[[gnu::noinline]] F64 exact_fmod(F64 a, F64 b) { return F64{std::fmod(a[0], b[0]), std::fmod(a[1], b[1])}; }

/// The remainder with the sign of `a`.
template <class V>
SW_INLINE V modulo(V a, V b) {
  if constexpr (!kIsFloat<V>) {
    return a - quotient(a, b) * b;
  } else if constexpr (!kIsSingle<V>) {
    return exact_fmod(a, b);
  } else {
    // Below this limit, float64 holds the whole quotient's product with `b` exactly.
    const V limit = abs(b) * number<V, 0x1p28>();
    if (!all((abs(a) < limit) & (limit < number<V, kInfinity>()))) return in_float64(exact_fmod, a, b);
    return flip_sign(abs(in_float64([](F64 x, F64 y) { return x - trunc(x / y) * y; }, a, b)), sign_bit(a));
  }
}

/// Where rounding the quotient down differs from truncating it.
template <class V>
SW_INLINE Bits<V> rounds_down(V rest, V b) {
  return (rest != V{}) & ((rest < V{}) ^ (b < V{}));
}

constexpr auto remainder = [](auto a, auto b) {
  const auto rest = modulo(a, b);
  return choose(rounds_down(rest, b), rest + b, rest);
};

// Python's rule: the result agrees with the exact remainder, which floor(a / b) may not.
constexpr auto floor_divide = []<class V>(V a, V b) {
  if constexpr (kIsFloat<V>) {
    const V one = number<V, 1.0>();
    const V rest = modulo(a, b);
    const V near = (a - rest) / b - zero_unless(rounds_down(rest, b), one);
    const V whole = floor(near) + zero_unless(near - floor(near) > number<V, 0.5>(), one);
    return choose(b == V{}, a / b, choose(near == V{}, as<V>(sign_bit(a / b)), whole));
  } else {
    const V whole = quotient(a, b);
    return whole + as<V>(rounds_down(a - whole * b, b));
  }
};

[[gnu::noinline]] int64_t integer_power(int64_t base, int64_t exponent) {
  if (exponent < 0 && base != 1 && base != -1) return 0;
  int64_t result = 1;
  for (uint64_t rest = exponent < 0 ? exponent & 1 : exponent; rest != 0; rest >>= 1, base *= base) {
    result *= (rest & 1) != 0 ? base : 1;
  }
  return result;
}

constexpr auto power = []<class V>(V base, V exponent) {
  if constexpr (kIsFloat<V>) {
    return pow(base, exponent);
  } else {
    return each_lane(integer_power, base, exponent);
  }
};

template <auto kFunction, uint8_t kCost>
constexpr Functor kForWideNumbers = kForTypes<kFunction, {.cost = kCost}, int32_t, int64_t, float, double>;

}  // namespace

constinit const Functor kDiv = kForFloats<[](auto a, auto b) { return a / b; }, {.cost = 8}>;
constinit const Functor kTruncDivide = kForWideNumbers<[](auto a, auto b) { return quotient(a, b); }, 40>;
constinit const Functor kFloorDivide = kForWideNumbers<floor_divide, 80>;
constinit const Functor kRemainder = kForWideNumbers<remainder, 60>;
constinit const Functor kFmod = kForWideNumbers<[](auto a, auto b) { return modulo(a, b); }, 60>;
constinit const Functor kPow = kForWideNumbers<power, 250>;

}  // namespace sw::kernels
