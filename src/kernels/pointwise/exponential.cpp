// Exponentials, logarithms, and the functions and activations that are made from them.
#include "kernels/pointwise/formulas.h"
#include "kernels/pointwise/special.h"
#include "kernels/simd/math.h"

namespace sw::math {

namespace {

/// (e^x - 1) / 4, for x from -40 to just past where sinh overflows. The quarter keeps it finite.
template <class V>
SW_INLINE V quarter_expm1(V x) {
  const ExpParts<V, 1, -2> parts(x);
  return parts.scale(parts.fraction()) + (parts.scale(splat<V>(1)) - number<V, 0.25>());
}

[[gnu::noinline]] F64 quarter_expm1(F64 x) { return quarter_expm1<F64>(x); }

template <class V>
SW_INLINE V below_overflow(V x) {
  return at_most(x, number<V, 89.7, 710.7>());
}

/// For a function that is x itself near 0, where quarter_expm1 would lose the sign of 0 and subnormal bits.
template <class V>
SW_INLINE V unless_tiny(V x, V result) {
  return choose(abs(x) < number<V, 0x1p-60>(), x, result);
}

/// Within 2 ULP in float32 and 3 in float64, for every x.
template <class V>
SW_INLINE V expm1(V x) {
  return unless_tiny(x, quarter_expm1(below_overflow(at_least(x, number<V, -40.0>()))) * number<V, 4.0>());
}

/// Within 2.5 ULP in float32 and 4 in float64, for every x.
constexpr auto sinh = []<class V>(V x) {
  const V quarter = quarter_expm1(below_overflow(abs(x)));
  const V half = quarter + quarter;
  return unless_tiny(x, flip_sign(half + quarter / (half + number<V, 0.5>()), sign_bit(x)));
};

/// Within 2 ULP in float32 and 3 in float64, for every x.
constexpr auto cosh = []<class V>(V x) {
  const V quarter = quarter_expm1(below_overflow(abs(x))) + number<V, 0.25>();
  return quarter + quarter + number<V, 0.125>() / quarter;
};

/// e^r as (even + odd) / (even - odd): shorter than a polynomial, for functions that end in a division anyway.
struct ExpRatio {
  F32x16 even;
  F32x16 odd;

  SW_INLINE explicit ExpRatio(F32x16 r)
      : even(polynomial<1.0, 0.099978653>(r * r)), odd(r * polynomial<0.5, 0.00832269661>(r * r)) {}
};

/// Within 3.5 ULP in float32 and 4 in float64, for every x.
constexpr auto tanh = []<class V>(V x) {
  const V size = at_most(abs(x), number<V, 20.0>());
  if constexpr (kIsSingle<V>) {
    const ExpParts<V> parts(size + size);
    const auto [even, odd] = ExpRatio(parts.r);
    const V one = number<V, 1.0>();
    const V top = (parts.scale(splat<V>(1)) - one) * even + (parts.scale(splat<V>(1)) + one) * odd;
    return flip_sign(top / (top + ((even - odd) + (even - odd))), sign_bit(x));
  } else {
    const V quarter = quarter_expm1(size + size);
    return unless_tiny(x, flip_sign(quarter / (quarter + number<V, 0.5>()), sign_bit(x)));
  }
};

template <auto kReduction>
[[gnu::noinline]] F32 unusual_logarithm(F32 x) {
  return logarithm(x, kReduction);
}

template <auto kReduction>
constexpr auto any_logarithm = []<class V>(V x) {
  if constexpr (kIsSingle<V>) {
    return all_positive_and_normal(x) ? kReduction(LogParts<V>(x)) : each_part(unusual_logarithm<kReduction>, x);
  } else {
    return logarithm(x, kReduction);
  }
};

// Adds to log(1 + x) what rounding 1 + x has lost. Within 1.5 ULP in float32 and 3 in float64, for every x.
template <class V>
[[gnu::noinline]] V log1p(V x) {
  const V sum = x + number<V, 1.0>();
  const V lost = (x - (sum - number<V, 1.0>())) / sum;
  return as<V>(bits(log(sum) + zero_unless(~is_nan(lost), lost)) | sign_bit(x));
}

/// Within 1 ULP in float32 and 2 in float64, for every x.
constexpr auto natural = [](const auto& parts) SW_INLINE_LAMBDA { return natural_log(parts); };

/// Within 1.5 ULP in float32 and 3 in float64, for every x.
constexpr auto base_two = []<class V>(const LogParts<V>& parts) SW_INLINE_LAMBDA {
  return parts.n +
         (parts.f + (parts.f * number<V, 0.4426950408889634>() - parts.shortfall() * number<V, std::numbers::log2e>()));
};

/// Within 2 ULP in float32 and 3 in float64, for every x.
constexpr auto base_ten = []<class V>(const LogParts<V>& parts) SW_INLINE_LAMBDA {
  const V low = parts.n * number<V, 0x1.3509F8p-18, -0x1.0C0219DC1DA99p-39>();
  return parts.n * number<V, 0x1.344p-2, 0x1.3441350Ap-2>() +
         ((parts.f - parts.shortfall()) * number<V, std::numbers::log10e>() + low);
};

/// log(1 + `usual`), or log(2x) where x is so large that `usual` may have overflowed.
template <class V>
SW_INLINE V inverse_hyperbolic(V x, V usual) {
  const Bits<V> large = x > number<V, 0x1p60>();
  return log1p(choose(large, x, usual)) + zero_unless(large, number<V, std::numbers::ln2>());
}

/// Within 2.5 ULP in float32 and 4 in float64, for every x.
constexpr auto asinh = []<class V>(V x) {
  const V one = number<V, 1.0>();
  return flip_sign(inverse_hyperbolic(abs(x), abs(x) + x * x / (one + sqrt(one + x * x))), sign_bit(x));
};

/// Within 2.5 ULP in float32 and 4 in float64, for every x.
constexpr auto acosh = []<class V>(V x) {
  const V excess = x - number<V, 1.0>();
  return nan_where(excess < V{}, inverse_hyperbolic(x, excess + sqrt(excess * excess + (excess + excess))));
};

/// Within 2.5 ULP in float32 and 4 in float64, for every x.
constexpr auto atanh = []<class V>(V x) {
  const V size = abs(x);
  return flip_sign(number<V, 0.5>() * log1p((size + size) / (number<V, 1.0>() - size)), sign_bit(x));
};

// Unlike in a clamp, `min` wins over a smaller `max`.
constexpr auto logit_input = [](auto x, auto min, auto max) { return choose(x < min, min, at_most(x, max)); };

constexpr auto logit = []<class V>(V x, V min, V max) {
  const V share = logit_input(x, min, max);
  return log(share / (number<V, 1.0>() - share));
};

/// A ratio of polynomials, up to where erf rounds to 1. Within 7 ULP for every x.
template <class V>
SW_INLINE V erf(V x) {
  const V one = number<V, 1.0>();
  const V size = at_most(abs(x), number<V, 4.5>());
  const V z = size * size;
  const V above = polynomial<1.12837915, 0.190407141, 0.0527488089, 0.00376564493, 0.000284883177, 2.05007968e-06>(z);
  const V below = polynomial<1.0, 0.502076676, 0.114109387, 0.0149692728, 0.00116254196, 3.80916602e-05>(z);
  return flip_sign(at_most(size * above / below, one), sign_bit(x));
}

/// 1 - e^-g, where g is a smooth function of x / (x + 4). Within 40 ULP for every x.
[[gnu::noinline]] F64 erf(F64 x) {
  const F64 size = at_most(abs(x), number<F64, 6.0>());
  const F64 growth =
      polynomial<0.636619772367582, 0.4110904132076052, 0.10503526107205592, -0.2144083480005667, -0.11301172019617846,
                 0.23916904849035003, 0.17371937813715538, -0.3125267460629217, -0.2960277702882693, 0.4746719047340545,
                 0.3058452423414086, 0.20794813327507267, -3.356358960632938, 5.828601825061611, -4.3936469089242545,
                 1.3170679219255728>(size / (size + number<F64, 4.0>()));
  return flip_sign(-expm1(-size * (number<F64, 2 * std::numbers::inv_sqrtpi>() + size * growth)), sign_bit(x));
}

/// The sigmoid is within 4 ULP from -88.4 up, and 0 below.
SW_INLINE F32x16 times_sigmoid(F32x16 factor, F32x16 x) {
  using V = F32x16;
  // At the lower limit the power is infinite, so what would be a subnormal sigmoid is 0.
  const ExpParts<V> parts(-at_most(at_least(x, number<V, -89.0>()), number<V, 20.0>()));
  const auto [even, odd] = ExpRatio(parts.r);
  return factor * ((even - odd) / (even - odd + parts.scale(even + odd)));
}

/// The sigmoid is within 5 ULP for every x.
SW_INLINE F64 times_sigmoid(F64 factor, F64 x) { return factor / (number<F64, 1.0>() + exp(-x)); }

/// It has erf's error, which far below 0 is small only in absolute terms, as in PyTorch.
constexpr auto gelu = []<class V>(V x) {
  return x * number<V, 0.5>() * (number<V, 1.0>() + erf(x * number<V, std::numbers::sqrt2 / 2>()));
};

// (1 + tanh(u)) / 2 is the sigmoid of 2u.
constexpr auto gelu_tanh = []<class V>(V x) {
  constexpr double kScale = 2 * std::numbers::sqrt2 * std::numbers::inv_sqrtpi;
  return times_sigmoid(x, x * polynomial<kScale, kScale * 0.044715>(x * x));
};

constexpr auto elu = []<class V>(V x, V alpha, V scale, V input_scale) {
  return choose(x > V{}, x * scale, expm1(x * input_scale) * alpha);
};

constexpr Traits kSeries{.cost = 40};
constexpr Traits kWide{.cost = 40, .wide = true};
constexpr Traits kLongSeries{.cost = 80};

}  // namespace

constinit const Functor kExp = kForFloats<[](auto x) { return exp(x); }, kWide>;
constinit const Functor kExpm1 = kForFloats<[](auto x) { return expm1(x); }, kSeries>;
constinit const Functor kLog = kForFloats<any_logarithm<natural>, kWide>;
constinit const Functor kLog2 = kForFloats<any_logarithm<base_two>, kWide>;
constinit const Functor kLog10 = kForFloats<any_logarithm<base_ten>, kWide>;
constinit const Functor kLog1p = kForFloats<[](auto x) { return log1p(x); }, kLongSeries>;
constinit const Functor kLogit = kForFloats<logit, {.numbers = 2, .cost = 60}>;
constinit const Functor kLogitInput = kForTypes<logit_input, {.numbers = 2, .cost = 2}, float>;
constinit const Functor kSinh = kForFloats<sinh, kSeries>;
constinit const Functor kCosh = kForFloats<cosh, kSeries>;
constinit const Functor kTanh = kForFloats<tanh, kWide>;
constinit const Functor kAsinh = kForFloats<asinh, kLongSeries>;
constinit const Functor kAcosh = kForFloats<acosh, kLongSeries>;
constinit const Functor kAtanh = kForFloats<atanh, kLongSeries>;
constinit const Functor kErf = kForFloats<[](auto x) { return erf(x); }, kWide>;

constinit const Functor kSigmoid = kForFloats<[]<class V>(V x) { return times_sigmoid(splat<V>(1), x); }, kWide>;
constinit const Functor kSilu = kForFloats<[](auto x) { return times_sigmoid(x, x); }, kWide>;
constinit const Functor kGlu = kForFloats<[](auto x, auto gate) { return times_sigmoid(x, gate); }, kWide>;
constinit const Functor kGelu = kForFloats<gelu, kWide>;
constinit const Functor kGeluTanh = kForFloats<gelu_tanh, kWide>;
constinit const Functor kLeakyRelu = kForFloats<formula::leaky_relu, {.numbers = 1}>;
constinit const Functor kPrelu = kForFloats<formula::leaky_relu>;
constinit const Functor kElu = kForFloats<elu, {.numbers = 3, .cost = 40}>;

}  // namespace sw::math
