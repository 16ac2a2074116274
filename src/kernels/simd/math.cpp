#include "kernels/simd/math.h"

namespace sw::math {
namespace {

/// A sum of two doubles, with about twice the precision of one.
struct Wide {
  F64 high;
  F64 low;
};

/// Exact if `a` is 0 or no smaller than `b`.
SW_INLINE Wide exact_sum(F64 a, F64 b) { return {a + b, b - ((a + b) - a)}; }

/// The first 26 bits, two of which multiply exactly.
SW_INLINE F64 upper_half(F64 x) { return as<F64>(bits(x) & as<Bits<F64>>(constant<int64_t{-1} << 27>())); }

/// One of the steps k / 64 brings any 1 + f within 1.1% of 1.
constexpr int kStepsPerUnit = 64;
constexpr int kFirstStep = 45;
constexpr int kLastStep = 91;

/// The logarithm of each step's inverse, in two parts. The first is short, so that adding n ln2_high is exact.
constexpr auto kStepLogs = [] {
  std::array<std::array<double, 2>, kLastStep - kFirstStep + 1> logs{};
  for (int k = kFirstStep; k <= kLastStep; ++k) {
    const long double s = static_cast<long double>(kStepsPerUnit - k) / (kStepsPerUnit + k);
    long double sum = 0;
    for (int n = 41; n > 0; n -= 2) sum = sum * s * s + 2.0L / n;
    const double high = static_cast<double>(s * sum) + 0x1.8p20 - 0x1.8p20;
    logs[k - kFirstStep] = {high, static_cast<double>(s * sum - high)};
  }
  return logs;
}();

// The three steps of e^(y log(x)) in float64, for an x that is not negative.

/// log(x) is `base` + log(1 + r), where r is exact.
struct ReducedLog {
  Wide base;
  F64 r;
};

SW_INLINE ReducedLog reduced_log(F64 x) {
  const auto [n, f] = all_positive_and_normal(x) ? LogParts<F64>(x) : LogParts<F64>::of_positive(x);
  const F64 one = number<F64, 1.0>();
  const F64 z = one + f;
  // Adding this rounds to a step, and leaves its k in the low bits.
  const F64 magic = number<F64, 0x1.8p52 / kStepsPerUnit>();
  const F64 shifted = one / z + magic;
  const F64 step = shifted - magic;
  const Vec first = load(&kStepLogs[as<Vec>(shifted)[0] - kFirstStep]);
  const Vec second = load(&kStepLogs[as<Vec>(shifted)[2] - kFirstStep]);
  const F64 high = n * ln2_high<F64>() + as<F64>(zip_low<8>(first, second));
  const F64 low = n * ln2_low<F64>() + as<F64>(zip_high<8>(first, second));
  return {{high, low}, (upper_half(z) * step - one) + (z - upper_half(z)) * step};
}

/// Within 2^-66 of its size, since a large y magnifies the error. The series' first two terms need extra precision.
SW_INLINE Wide wide_log(const ReducedLog& reduced) {
  const auto [base, r] = reduced;
  const F64 r_high = upper_half(r);
  const F64 minus_half = number<F64, -0.5>();
  const Wide head = exact_sum(base.high, r);
  const Wide sum = exact_sum(head.high, minus_half * r_high * r_high);
  const F64 rest = minus_half * (r - r_high) * (r + r_high) +
                   r * (r * r) * polynomial<1. / 3, -1. / 4, 1. / 5, -1. / 6, 1. / 7, -1. / 8, 1. / 9, -1. / 10>(r);
  return exact_sum(sum.high, (sum.low + head.low + base.low) + rest);
}

SW_INLINE Wide multiply(Wide a, F64 b) {
  const F64 a_upper = upper_half(a.high);
  const F64 b_upper = upper_half(b);
  return exact_sum(a_upper * b_upper, a_upper * (b - b_upper) + (a.high - a_upper + a.low) * b);
}

/// For an exponent within the range of exp.
SW_INLINE F64 wide_exp(const Wide& exponent) {
  const ExpParts<F64, 2> parts(exponent.high);
  const F64 r_high = exponent.high - parts.n * ln2_high<F64>();
  const F64 r_low = exponent.low - parts.n * ln2_low<F64>();
  const Wide head = exact_sum(number<F64, 1.0>(), r_high);
  return parts.scale(head.high + (head.low + r_low + exp_tail(r_high + r_low)));
}

/// Turns |x|^y into x^y, by the rules of C's pow.
template <class V>
SW_INLINE V signed_power(V x, V y, V size) {
  const V one = number<V, 1.0>();
  const V half = y * number<V, 0.5>();
  const Bits<V> whole = trunc(y) == y;
  const V result =
      flip_sign(choose((abs(x) == one) | (y == V{}), one, size), sign_bit(x) & whole & (trunc(half) != half));
  return nan_where(~whole & (x < V{}) & (x > number<V, -kInfinity>()), result);
}

/// The first 12 bits, two of which multiply exactly.
SW_INLINE F32x16 upper_half(F32x16 x) { return as<F32x16>(bits(x) & constant<-1 << 12>()[0]); }

// The three steps of 2^(y log2(x)) for a positive, normal x, without float64: each leading term is split so that its
// products are exact. They are within 0.8 ULP for |y| up to 16 and a result between 2^-124 and 2^124.

/// x is 2^n (1 + s) / (1 - s). The upper half of s lacks `s_low` of the exact value.
struct LogRatio {
  F32x16 n;
  F32x16 s;
  F32x16 s_low;
};

struct SplitExponent {
  F32x16 high;
  F32x16 low;
};

SW_INLINE LogRatio log_ratio(F32x16 x) {
  using V = F32x16;
  const V two = number<V, 2.0>();
  const auto [n, f] = LogParts<V>(x);
  const V inverse = number<V, 1.0>() / (f + two);
  const V s = f * inverse;
  const V divisor = upper_half(f + two);
  const V s_high = upper_half(s);
  return {n, s, (f - s_high * divisor - s_high * (f - (divisor - two))) * inverse};
}

SW_INLINE SplitExponent times_log2(F32x16 y, const LogRatio& ratio) {
  using V = F32x16;
  const auto [n, s, s_low] = ratio;
  constexpr double kSlope = 2 * std::numbers::log2e;
  constexpr double kSlopeHigh = 0x1.714p1;
  const V s_high = upper_half(s);
  const V lead = s_high * number<V, kSlopeHigh>();
  const V tail = s * (s * s) * polynomial<kSlope / 3, kSlope / 5, 0.4121, 0.33>(s * s) +
                 (s_low * number<V, kSlope>() + s_high * number<V, kSlope - kSlopeHigh>());
  const V log_high = upper_half(n + (lead + tail));
  const V log_low = lead - (log_high - n) + tail;
  const V y_high = upper_half(y);
  return {y_high * log_high, (y - y_high) * log_high + y * log_low};
}

SW_INLINE F32x16 power_of_two(const SplitExponent& exponent) {
  using V = F32x16;
  const auto [high, low] = exponent;
  const V one = number<V, 1.0>();
  const V magic = number<V, 0x1.8p23 + 127>();
  const V shifted = high + low + magic;
  const V rest = high - (shifted - magic);
  const V r = rest + low;
  const V r_high = upper_half(r);
  constexpr double kLn2 = std::numbers::ln2;
  constexpr double kLn2High = 0x1.62Ep-1;
  const V linear = r_high * number<V, kLn2High>();
  const V others =
      r_high * number<V, kLn2 - kLn2High>() + (rest - r_high + low) * number<V, kLn2>() +
      r * r * polynomial<0.240226507, 0.0555041087, 0.00961812911, 0.00133335582, 0.000154035304, 1.52527338e-5>(r);
  const V head = one + linear;
  return (head + (linear - (head - one) + others)) * as<V>(bits(shifted) << 23);
}

/// Where those steps hold, or the power is that of 0. `high` is from the second.
SW_INLINE Bits<F32> is_usual_power(F32 x, F32 y, F32 high) {
  using V = F32;
  const Bits<V> is_normal = (x >= number<V, 0x1p-126>()) & (x < number<V, kInfinity>());
  return (is_normal & (abs(high) < number<V, 124.0>()) & (abs(y) <= number<V, 16.0>())) | ((bits(x) == 0) & (y > V{}));
}

/// Each lane takes the same formula whatever its neighbours are, so a result does not depend on the layout.
[[gnu::noinline]] F32 mended_power(F32 x, F32 y, F32 high, F32 power) {
  const Bits<F32> is_usual = is_usual_power(abs(x), y, high);
  const F32 result = signed_power(x, y, power);
  return all(is_usual) ? result : choose(is_usual, result, pow(x, y));
}

/// Long division, 25 bits a step. The divisor's two halves each have an exact product with that many bits.
template <class V>
SW_INLINE V exact_fmod(V x, V y) {
  const V infinity = number<V, kInfinity>();
  const V one = number<V, 1.0>();
  const V divisor = abs(y);
  const Bits<V> is_valid = (abs(x) < infinity) & (divisor > V{});
  const V normal = choose(divisor < one, divisor * number<V, 0x1p60>(), divisor);
  const V mantissa = as<V>((bits(normal) & ~bits(infinity)) | bits(one));
  V rest = zero_unless(is_valid, abs(x));
  for (Bits<V> is_large = is_valid & (rest >= divisor); any(is_large); is_large &= rest >= divisor) {
    const V step = at_least(as<V>(bits(rest) & bits(infinity)) * number<V, 0x1p-25>() * mantissa, divisor);
    const V upper = as<V>(bits(step) & (int64_t{-1} << 27));
    const V quotient = trunc(rest / step);
    const V next = rest - quotient * upper - quotient * (step - upper);
    // The quotient may have been rounded up to a whole number.
    rest = choose(is_large, next + zero_unless(next < V{}, step), rest);
  }
  return nan_where(~is_valid, flip_sign(rest, sign_bit(x)));
}

}  // namespace

F64 fmod(F64 x, F64 y) { return exact_fmod(x, y); }

F32 fmod(F32 x, F32 y) {
  using Both = Lanes<double, 2>;
  return __builtin_convertvector(exact_fmod(__builtin_convertvector(x, Both), __builtin_convertvector(y, Both)), F32);
}

[[gnu::noinline]] F64 exp(F64 x) { return exp<F64>(x); }
[[gnu::noinline]] F64 log(F64 x) { return log<F64>(x); }

// Within 1 ULP for every x and y. The exponent's error is magnified, so the series run in float64, but only as far as
// float32 needs.
[[gnu::noinline]] F32 pow(F32 x, F32 y) {
  const auto power = [](F64 n, F64 f, F64 exponent) SW_INLINE_LAMBDA {
    const F64 s = f / (f + number<F64, 2.0>());
    const F64 logarithm =
        n * number<F64, std::numbers::ln2>() + s * polynomial<2., 2. / 3, 2. / 5, 2. / 7, 2. / 9, 2. / 11>(s * s);
    const ExpParts<F64> parts(at_most(at_least(exponent * logarithm, number<F64, -104.0>()), number<F64, 89.0>()));
    return parts.scale(number<F64, 1.0>() + parts.r + exp_tail<F64, F32>(parts.r));
  };
  const F32 size = abs(x);
  const auto [n, f] = LogParts<F32>::of_positive(size);
  return signed_power(x, y, in_float64(power, at_ends_of_log(size, n), f, y));
}

// One long chain of steps would overflow the processor's queues, so each step is a loop of its own: twice as fast.
template <>
void pow<F32x16>(char* out, const char* x, size_t x_step, const char* y, size_t y_step, size_t vectors) {
  using V = F32x16;
  constexpr size_t kBatch = 16;
  LogRatio ratios[kBatch];
  SplitExponent exponents[kBatch];
  V powers[kBatch];
  for (size_t count = 0; vectors != 0; vectors -= count) {
    count = vectors < kBatch ? vectors : kBatch;
    for (size_t i = 0; i < count; ++i) ratios[i] = log_ratio(abs(read<V>(x + i * x_step)));
    for (size_t i = 0; i < count; ++i) exponents[i] = times_log2(read<V>(y + i * y_step), ratios[i]);
    for (size_t i = 0; i < count; ++i) powers[i] = power_of_two(exponents[i]);
    for (size_t i = 0; i < count; ++i, out += sizeof(V), x += x_step, y += y_step) {
      const auto part = [](const void* group, size_t n) { return read<F32>(static_cast<const F32*>(group) + n); };
      powers[i] = zero_unless(read<V>(x) != V{}, powers[i]);
      Bits<F32> is_usual = ~Bits<F32>{};
      SW_UNROLL for (size_t n = 0; n < 4; ++n) is_usual &=
          is_usual_power(part(x, n), part(y, n), part(&exponents[i].high, n));
      for (size_t n = 0; n < 4 && !all(is_usual); ++n) {
        write(reinterpret_cast<F32*>(powers + i) + n,
              mended_power(part(x, n), part(y, n), part(&exponents[i].high, n), part(powers + i, n)));
      }
      write(out, powers[i]);
    }
  }
}

// Within 2 ULP for every x and y. The error before the last rounding is far below half a ULP, so a power that a double
// can hold is exact.
template <>
void pow<F64>(char* out, const char* x, size_t x_step, const char* y, size_t y_step, size_t vectors) {
  constexpr size_t kBatch = 32;
  ReducedLog reduced[kBatch];
  Wide logs[kBatch];
  Wide exponents[kBatch];
  for (size_t count = 0; vectors != 0; vectors -= count) {
    count = vectors < kBatch ? vectors : kBatch;
    for (size_t i = 0; i < count; ++i) reduced[i] = reduced_log(abs(read<F64>(x + i * x_step)));
    for (size_t i = 0; i < count; ++i) logs[i] = wide_log(reduced[i]);
    for (size_t i = 0; i < count; ++i) {
      const F64 factor = read<F64>(y + i * y_step);
      const F64 rough = factor * at_ends_of_log(abs(read<F64>(x + i * x_step)), logs[i].high);
      const Wide exact = multiply(logs[i], factor);
      const auto is_usual = abs(rough) < number<F64, 746.0>();
      exponents[i] = {within_exp_range(choose(is_usual, exact.high, rough)), zero_unless(is_usual, exact.low)};
    }
    for (size_t i = 0; i < count; ++i, out += sizeof(F64), x += x_step, y += y_step) {
      const F64 size = wide_exp(exponents[i]);
      write(out, all((read<F64>(x) > F64{}) & ~is_nan(size)) ? size : signed_power(read<F64>(x), read<F64>(y), size));
    }
  }
}

F64 pow(F64 x, F64 y) {
  pow<F64>(reinterpret_cast<char*>(&x), reinterpret_cast<const char*>(&x), 0, reinterpret_cast<const char*>(&y), 0, 1);
  return x;
}

}  // namespace sw::math
