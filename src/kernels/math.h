// Vector exponentials and logarithms, for F32, F64 or a Vec of four float32. Coefficients are minimax fits.
// docs/numerics.md lists the errors, which the tests measure.
#pragma once

#include <numbers>

#include "kernels/lanes.h"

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

/// e^x as 2^n (1 + fraction). The low bits of `exponent` hold n plus `kBiases` times the exponent bias.
template <class V, int kBiases>
struct ExpParts {
  V fraction;
  Bits<V> exponent;

  SW_INLINE explicit ExpParts(V x) {
    const V magic = number<V, 0x1.8p23 + 127 * kBiases, 0x1.8p52 + 1023 * kBiases>();
    const V shifted = x * number<V, std::numbers::log2e>() + magic;
    const V n = shifted - magic;
    const V r = x - n * ln2_high<V>() - n * ln2_low<V>();
    exponent = bits(shifted);
    if constexpr (kIsSingle<V>) {
      fraction = r + r * r * polynomial<0.499999982, 0.166665435, 0.0416672023, 0.00836653702, 0.00138822541>(r);
    } else {
      fraction = r + r * r *
                         polynomial<0.5000000000000006, 0.166666666666666, 0.04166666666657376, 0.008333333333382806,
                                    0.001388888893231792, 0.00019841269733206289, 2.4801504521329715e-05,
                                    2.7557395159371103e-06, 2.7626298348099336e-07, 2.5057618986690134e-08>(r);
    }
  }

  SW_INLINE static V power_of_two(Bits<V> biased) { return as<V>(biased << kFractionBits<V>); }
};

/// e^x within 1.5 ULP for every x, subnormal results included.
template <class V>
SW_INLINE V exp(V x) {
  const ExpParts<V, 2> parts(at_most(at_least(x, number<V, -104.0, -746.0>()), number<V, 89.0, 710.0>()));
  // 2^n itself may be out of range, so it is applied in two halves.
  const Bits<V> half = as<Bits<V>>(as<Lanes<std::make_unsigned_t<LaneOf<Bits<V>>>>>(parts.exponent) >> 1);
  return (parts.fraction + number<V, 1.0>()) * parts.power_of_two(half) * parts.power_of_two(parts.exponent - half);
}

/// A faster e^x for x up to 88 (709 in float64) and NaN, within 1.5 ULP. Results that would be subnormal are 0.
template <class V>
SW_INLINE V exp_flushed(V x) {
  const ExpParts<V, 1> parts(x);
  const V result = (parts.fraction + number<V, 1.0>()) * parts.power_of_two(parts.exponent);
  return zero_unless(~(x < number<V, -87.33, -708.39>()), result);
}

/// log(x / 2^scaled_by) for a positive, normal, finite x.
template <class V>
SW_INLINE V log_of_normal(V x, V scaled_by = V{}) {
  // Splits x into 2^n (1 + f), with 1 + f between the square roots of 1/2 and 2.
  const Bits<V> moved = bits(x) - bits(number<V, std::numbers::sqrt2 / 2>());
  const V f = as<V>(bits(x) - (moved & bits(number<V, -kInfinity>()))) - number<V, 1.0>();
  const V s = f / (f + number<V, 2.0>());
  const V z = s * s;
  V n;
  V series;
  if constexpr (kIsSingle<V>) {
    n = __builtin_convertvector(moved >> 23, V);
    series = polynomial<0.666667764, 0.399775351, 0.298718975>(z);
  } else {
    n = as<V>(wasm_f64x2_convert_low_i32x4(wasm_i32x4_shr(high_words(as<Vec>(moved), as<Vec>(moved)), 20)));
    series = polynomial<0.6666666666666736, 0.39999999999404734, 0.28571428744221256, 0.22222198410073607,
                        0.18183571891070066, 0.15313874267980657, 0.14797580678663666>(z);
  }
  n -= scaled_by;
  return n * ln2_high<V>() + (f - (s * (f - z * series) - n * ln2_low<V>()));
}

/// The natural logarithm, within 1.5 ULP for every x.
template <class V>
SW_INLINE V log(V x) {
  const Bits<V> usual = (x >= number<V, 0x1p-126, 0x1p-1022>()) & (x < number<V, kInfinity>());
  if (wasm_i8x16_bitmask(as<Vec>(usual)) == 0xFFFF) [[likely]]
    return log_of_normal(x);
  // A call here would make V8 keep the caller's vectors in memory.
  const Bits<V> tiny = x < number<V, 0x1p-126, 0x1p-1022>();
  const V result = log_of_normal(choose(tiny, x * number<V, 0x1p60>(), x), zero_unless(tiny, number<V, 60.0>()));
  const V infinity = number<V, kInfinity>();
  return nan_where(x < V{}, choose(x == V{}, -infinity, choose(x < infinity, result, x)));
}

SW_INLINE Vec exp(Vec x) { return as<Vec>(exp(as<F32>(x))); }
SW_INLINE Vec exp_flushed(Vec x) { return as<Vec>(exp_flushed(as<F32>(x))); }
SW_INLINE Vec log(Vec x) { return as<Vec>(log(as<F32>(x))); }

/// One copy each, out of line. They spare the download the tables of libm's.
F64 exp(F64 x);
F64 log(F64 x);
inline double exp(double x) { return exp(F64{x, x})[0]; }
inline double log(double x) { return log(F64{x, x})[0]; }

}  // namespace sw::math
