#include "kernels/pointwise/numbers.h"

#include <bit>

#include "kernels/pointwise/loops.h"
#include "kernels/pointwise/trigonometric.h"
#include "kernels/simd/math.h"

namespace sw::math {
namespace {

constexpr double kPi = std::numbers::pi;

SW_INLINE uint64_t size_of(int64_t x) { return x < 0 ? 0 - static_cast<uint64_t>(x) : x; }

/// Stein's algorithm, which needs no division.
[[gnu::noinline]] uint64_t common_divisor(uint64_t a, uint64_t b) {
  if (a == 0 || b == 0) return a | b;
  const int twos = std::countr_zero(a | b);
  a >>= std::countr_zero(a);
  b >>= std::countr_zero(b);
  while (a != b) {
    const uint64_t gap = size_of(a - b) >> std::countr_zero(a - b);
    a = std::min(a, b);
    b = gap;
  }
  return a << twos;
}

constexpr auto gcd = [](auto a, auto b) {
  return each_lane([](int64_t x, int64_t y) { return common_divisor(size_of(x), size_of(y)); }, a, b);
};

constexpr auto lcm = [](auto a, auto b) {
  return each_lane(
      [](int64_t x, int64_t y) {
        return x == 0 ? 0 : size_of(x) / common_divisor(size_of(x), size_of(y)) * size_of(y);
      },
      a, b);
};

constexpr auto heaviside = []<class V>(V x, V at_zero) {
  return choose(x == V{}, at_zero, zero_unless(x > V{}, V{} + 1));
};

constexpr auto next_after = []<class V>(V a, V b, V all_but_sign, V infinity) {
  const V larger = at_least(a & all_but_sign, b & all_but_sign);
  // A zero first takes the sign of b. Floats of one sign are in the order of their bits, going away from zero.
  const V from = a ^ zero_unless((a & all_but_sign) == V{}, (a ^ b) & ~all_but_sign);
  const V shrinks = ((from ^ b) < V{}) | (from > b);
  return (from + zero_unless(from != b, shrinks | 1)) | zero_unless(larger > infinity, all_but_sign);
};

/// 2^n, for a whole n from -1022 to 1023.
SW_INLINE F64 power_of_two(F64 n) { return as<F64>(bits(n + number<F64, 0x1.8p52 + 1023>()) << 52); }

// The largest step comes last, so that a subnormal result is rounded only once.
constexpr auto ldexp = []<class V>(V x, V n) {
  const auto limited = [](V power) { return at_most(at_least(power, number<V, -1022.0>()), number<V, 1023.0>()); };
  const V last = limited(n);
  const V middle = limited(n - last);
  return x * power_of_two(limited(n - last - middle)) * power_of_two(middle) * power_of_two(last);
};

constexpr auto exponent = []<class V>(V x) {
  const auto parts = LogParts<V>::of_positive(abs(x));
  const V power = parts.n + zero_unless(parts.f >= V{}, number<V, 1.0>());
  return zero_unless((x != V{}) & (abs(x) < number<V, kInfinity>()), power);
};

constexpr auto mantissa = []<class V>(V x) {
  const V infinity = number<V, kInfinity>();
  const V normal = choose(abs(x) < number<V, 1.0>(), x * number<V, 0x1p60>(), x);
  return choose((x != V{}) & (abs(x) < infinity), as<V>((bits(normal) & ~bits(infinity)) | bits(number<V, 0.5>())), x);
};

/// Takes both gamma functions to where Stirling's series is exact: by reflection to 1 - x, and then 8 further.
struct Shifted {
  F64 z;
  /// The product of the 8 numbers on the way, and its derivative.
  F64 product;
  F64 slope;

  SW_INLINE explicit Shifted(F64 x) {
    const F64 one = number<F64, 1.0>();
    const F64 steps = number<F64, 8.0>();
    const F64 first = choose(x < F64{}, one - x, x);
    const F64 last = first + number<F64, 7.0>();
    const auto is_small = first < steps;
    // Taken in pairs from both ends, the factors are w, w + 6, w + 10 and w + 12.
    const F64 w = first * last;
    z = first + zero_unless(is_small, steps);
    product = choose(is_small, w * polynomial<720.0, 252.0, 28.0, 1.0>(w), one);
    slope = zero_unless(is_small, (first + last) * polynomial<720.0, 504.0, 84.0, 4.0>(w));
  }
};

// Both are within 1e-14 of the true value, times its size where that is above 1. Narrower dtypes round that.

constexpr auto lgamma = []<class V>(V x) {
  const auto [z, product, slope] = Shifted(x);
  const V one = number<V, 1.0>();
  const V inverse = one / z;
  const V series = polynomial<1.0 / 12, -1.0 / 360, 1.0 / 1260, -1.0 / 1680, 1.0 / 1188, -691.0 / 360360, 1.0 / 156>(
      inverse * inverse);
  constexpr double kHalfLogOfTwoPi = 0.9189385332046728;
  V result = (z - number<V, 0.5>()) * (log<V>(z) - one) - log<V>(product) +
             (series * inverse + number<V, kHalfLogOfTwoPi - 0.5>());
  if (any(x < V{})) {
    const V pi = number<V, kPi>();
    result = choose(x < V{}, -log(abs(sincos(pi * (x - round(x))).sin) / pi) - result, result);
  }
  const auto is_pole = (abs(x) == number<V, kInfinity>()) | ((x <= V{}) & (x == round(x)));
  return choose(is_pole, number<V, kInfinity>(), zero_unless((x != one) & (x != one + one), result));
};

constexpr auto digamma = []<class V>(V x) {
  const auto [z, product, slope] = Shifted(x);
  const V inverse = number<V, 1.0>() / z;
  const V series =
      polynomial<1.0 / 12, -1.0 / 120, 1.0 / 252, -1.0 / 240, 1.0 / 132, -691.0 / 32760, 1.0 / 12>(inverse * inverse);
  const V result = log<V>(z) - inverse * (number<V, 0.5>() + series * inverse) - slope / product;
  if (!any(x < V{})) return result;
  const auto [sin, cos] = sincos(number<V, kPi>() * (x - round(x)));
  return choose(x < V{}, nan_where(sin == V{}, result - number<V, kPi>() * cos / sin), result);
};

constexpr auto hardshrink = []<class V>(V x, V lambda) { return zero_unless(~(abs(x) <= lambda), x); };
constexpr auto softshrink = [](auto x, auto lambda) { return x - at_most(at_least(x, -lambda), lambda); };

}  // namespace

// The rare functions have only their widest kernel, which keeps the download small.
constinit const Functor kGcd = kForTypes<gcd, {.cost = 200}, int64_t>;
constinit const Functor kLcm = kForTypes<lcm, {.cost = 250}, int64_t>;
constinit const Functor kHeaviside = kForTypes<heaviside, {.cost = 1}, int32_t, int64_t, float, double>;
constinit const Functor kNextAfter = kForTypes<next_after, {.numbers = 2, .cost = 12}, int32_t, int64_t>;
constinit const Functor kMantissa = kForFloats<mantissa, {.cost = 8}>;
constinit const Functor kExponent = kForFloats<exponent, {.cost = 12}>;
constinit const Functor kLdexp = kForTypes<ldexp, {.cost = 20}, double>;
constinit const Functor kLgamma = kForTypes<lgamma, {.cost = 250}, double>;
constinit const Functor kDigamma = kForTypes<digamma, {.cost = 200}, double>;
constinit const Functor kHardshrink = kForFloats<hardshrink, {.numbers = 1}>;
constinit const Functor kSoftshrink = kForFloats<softshrink, {.numbers = 1}>;

}  // namespace sw::math
