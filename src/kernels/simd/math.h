// Vector exponentials and logarithms, for F32, F32x16, F64 or a Vec of four float32. Coefficients are minimax fits.
// docs/numerics.md lists the errors, which the tests measure.
#pragma once

#include <cfloat>
#include <numbers>

#include "kernels/simd/lanes.h"

namespace sw::math {

/// ln 2 in two parts. The first is short, so that its product with an exponent is exact.
template <class V>
SW_INLINE V ln2_high() {
  return number<V, 0x1.62E4p-1, 0x1.62E42FEEp-1>();
}

template <class V>
SW_INLINE V ln2_low() {
  return number<V, 1.428606820309417e-6, 1.9082149292705877e-10>();
}

/// e^r - 1 - r, for |r| up to ln(2) / 2, to the precision of `For`.
template <class V, class For = V>
SW_INLINE V exp_tail(V r) {
  if constexpr (kIsSingle<For>) {
    return r * r * polynomial<0.499999982, 0.166665435, 0.0416672023, 0.00836653702, 0.00138822541>(r);
  } else {
    return r * r *
           polynomial<0.5000000000000006, 0.166666666666666, 0.04166666666657376, 0.008333333333382806,
                      0.001388888893231792, 0.00019841269733206289, 2.4801504521329715e-05, 2.7557395159371103e-06,
                      2.7626298348099336e-07, 2.5057618986690134e-08>(r);
  }
}

/// Splits e^x into 2^n e^r. The low bits of `exponent` hold n + kOffset, plus the exponent bias `kBiases` times.
template <class V, int kBiases = 1, int kOffset = 0>
struct ExpParts {
  V n;
  V r;
  Bits<V> exponent;

  SW_INLINE explicit ExpParts(V x) {
    const V magic = number<V, 0x1.8p23 + 127 * kBiases + kOffset, 0x1.8p52 + 1023 * kBiases + kOffset>();
    const V shifted = x * number<V, std::numbers::log2e>() + magic;
    n = shifted - magic;
    r = x - n * ln2_high<V>() - n * ln2_low<V>();
    exponent = bits(shifted);
  }

  SW_INLINE V fraction() const { return r + exp_tail(r); }

  /// `value` times 2^(n + kOffset). With two biases it takes two steps, so that the power may be out of range.
  SW_INLINE V scale(V value) const {
    if constexpr (kBiases == 1) return value * as<V>(exponent << kFractionBits<V>);
    const auto half = as<Bits<V>>(as<Lanes<std::make_unsigned_t<LaneOf<Bits<V>>>, sizeof(V) / 16>>(exponent) >> 1);
    return value * as<V>(half << kFractionBits<V>) * as<V>((exponent - half) << kFractionBits<V>);
  }

  SW_INLINE V value() const { return scale(fraction() + number<V, 1.0>()); }
};

/// Limits x to where e^x has just become 0 or infinite.
template <class V>
SW_INLINE V within_exp_range(V x) {
  return at_most(at_least(x, number<V, -104.0, -746.0>()), number<V, 89.0, 710.0>());
}

/// e^x within 1.5 ULP for every x, subnormal results included.
template <class V>
SW_INLINE V exp(V x) {
  return ExpParts<V, 2>(within_exp_range(x)).value();
}

/// Splits a positive, normal, finite x into 2^n (1 + f), with 1 + f between the square roots of 1/2 and 2.
template <class V>
struct LogParts {
  V n;
  V f;

  SW_INLINE explicit LogParts(V x) {
    const Bits<V> moved = bits(x) - bits(number<V, std::numbers::sqrt2 / 2>());
    f = as<V>(bits(x) - (moved & bits(number<V, -kInfinity>()))) - number<V, 1.0>();
    if constexpr (kIsSingle<V>) {
      n = __builtin_convertvector(moved >> 23, V);
    } else {
      n = as<V>(wasm_f64x2_convert_low_i32x4(wasm_i32x4_shr(high_words(as<Vec>(moved), as<Vec>(moved)), 20)));
    }
  }

  /// The same for an x that may be subnormal.
  SW_INLINE static LogParts of_positive(V x) {
    const Bits<V> tiny = x < number<V, 0x1p-126, 0x1p-1022>();
    LogParts parts(choose(tiny, x * number<V, 0x1p60>(), x));
    parts.n -= zero_unless(tiny, number<V, 60.0>());
    return parts;
  }

  /// f - log(1 + f).
  SW_INLINE V shortfall() const {
    const V s = f / (f + number<V, 2.0>());
    const V z = s * s;
    if constexpr (kIsSingle<V>) {
      return s * (f - z * polynomial<0.666667764, 0.399775351, 0.298718975>(z));
    } else {
      return s * (f - z * polynomial<0.6666666666666736, 0.39999999999404734, 0.28571428744221256, 0.22222198410073607,
                                     0.18183571891070066, 0.15313874267980657, 0.14797580678663666>(z));
    }
  }
};

template <class V>
SW_INLINE bool all_positive_and_normal(V x) {
  return all(at_most(at_least(x, number<V, 0x1p-126, 0x1p-1022>()), number<V, double{FLT_MAX}, DBL_MAX>()) == x);
}

/// `result`, or the logarithm itself where x is 0, infinite or NaN.
template <class V>
SW_INLINE V at_ends_of_log(V x, V result) {
  const V infinity = number<V, kInfinity>();
  return choose(x == V{}, -infinity, choose(x < infinity, result, x));
}

/// A logarithm of any x, where `combine` makes it from the LogParts.
template <class V, class ReductionType>
SW_INLINE V logarithm(V x, const ReductionType& combine) {
  return nan_where(x < V{}, at_ends_of_log(x, combine(LogParts<V>::of_positive(x))));
}

template <class V>
SW_INLINE V natural_log(const LogParts<V>& parts) {
  return parts.n * ln2_high<V>() + (parts.f - (parts.shortfall() - parts.n * ln2_low<V>()));
}

/// The natural logarithm, within 1 ULP for every x.
template <class V>
SW_INLINE V log(V x) {
  return all_positive_and_normal(x) ? natural_log(LogParts<V>(x)) : logarithm(x, natural_log<V>);
}

SW_INLINE Vec exp(Vec x) { return as<Vec>(exp(as<F32>(x))); }
SW_INLINE Vec log(Vec x) { return as<Vec>(log(as<F32>(x))); }

/// One copy each, out of line. They spare the download the tables of libm's.
F64 exp(F64 x);
F64 log(F64 x);
F32 pow(F32 x, F32 y);
F64 pow(F64 x, F64 y);
/// The powers of so many F32x16 or F64, each of which lies a step after the last. `out` may be an input.
template <class V>
void pow(char* out, const char* x, size_t x_step, const char* y, size_t y_step, size_t vectors);
F32 fmod(F32 x, F32 y);
F64 fmod(F64 x, F64 y);
inline double exp(double x) { return exp(F64{x, x})[0]; }
inline double log(double x) { return log(F64{x, x})[0]; }
inline double pow(double x, double y) { return pow(F64{x, x}, F64{y, y})[0]; }

}  // namespace sw::math
