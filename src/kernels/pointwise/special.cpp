// The rarer functions of floats, and the activations that are not made from sigmoid or erf.
#include "kernels/pointwise/special.h"

#include "kernels/pointwise/formulas.h"
#include "kernels/simd/math.h"

namespace sw::math {
namespace {

constexpr auto add_quotient = [](auto a, auto b, auto c, auto factor) { return a + factor * b / c; };

constexpr auto copysign = []<class V>(V a, V b) {
  return choose(splat<Bits<V>>(std::numeric_limits<LaneOf<Bits<V>>>::max()), a, b);
};

/// Within 1.5 ULP in float32 and 3 in float64, for all inputs.
constexpr auto hypot = []<class V>(V a, V b) {
  // A power of two keeps the squares in range, and changes no digit.
  const V size = abs(a) + abs(b);
  const V scale = choose(size > number<V, 0x1p40, 0x1p400>(), number<V, 0x1p-90, 0x1p-700>(),
                         choose(size < number<V, 0x1p-40, 0x1p-400>(), number<V, 0x1p90, 0x1p700>(), number<V, 1.0>()));
  const V length = sqrt((a * scale) * (a * scale) + (b * scale) * (b * scale)) / scale;
  const V infinity = number<V, kInfinity>();
  return choose((abs(a) == infinity) | (abs(b) == infinity), infinity, length);
};

/// Within 1.5 ULP in float32 and 2 in float64, for every x.
constexpr auto exp2 = []<class V>(V x) {
  const V power = at_most(at_least(x, number<V, -151.0, -1076.0>()), number<V, 129.0, 1025.0>());
  ExpParts<V, 2> parts(power * number<V, std::numbers::ln2>());
  parts.r = (power - parts.n) * number<V, std::numbers::ln2>();
  return parts.value();
};

/// erfc(x) e^(x^2) (x + 1/2), as a function of (x - 4) / (x + 4).
template <class V>
SW_INLINE V scaled_erfc(V t) {
  if constexpr (kIsSingle<V>) {
    return polynomial<0.616497546, -0.0698102642, 0.00769125478, 0.0340374076, -0.0505495503, 0.0469657528,
                      -0.0329148032, 0.0183623884, -0.00886745173, 0.00230175728>(t);
  } else {
    return polynomial<0.6164975593127763, -0.06981055842028736, 0.007689826051304416, 0.03404852712794691,
                      -0.05051953301770457, 0.04686641748181162, -0.03316518292011995, 0.01858375799698045,
                      -0.008098866818399967, 0.0025159833697979226, -0.00037888836990513633, -9.962168248112507e-05,
                      7.531911874965794e-05, -1.2215656689020669e-05, -5.634934819610707e-06, 2.8758151197392484e-06,
                      1.879528057337074e-07, -4.2269077778674463e-07, -1.5870881795918142e-09, 4.885830713507236e-08,
                      7.412129639006916e-09>(t);
  }
}

/// Within 9 ULP in float32 and 16 in float64, for every x.
constexpr auto erfc = []<class V>(V x) {
  const V size = at_most(abs(x), number<V, 10.1, 27.3>());
  // The exponential would magnify the rounding of the square, so that is taken in two parts, the first of them exact.
  const V magic = number<V, 0x1p15, 0x1p32>();
  const V head = size + magic - magic;
  ExpParts<V, 2> parts(-size * size);
  parts.r = (-head * head - parts.n * ln2_high<V>()) + ((head - size) * (head + size) - parts.n * ln2_low<V>());
  const V factor = scaled_erfc((size - number<V, 4.0>()) / (size + number<V, 4.0>())) / (size + number<V, 0.5>());
  const V tail = parts.scale(factor + factor * parts.fraction());
  return choose(x == V{}, number<V, 1.0>(), choose(x < V{}, number<V, 2.0>() - tail, tail));
};

/// erfinv(x) / x, as a function of sqrt(1 - log(1 - x^2)) - 1.
template <class V>
SW_INLINE V erfinv_ratio(V s) {
  if constexpr (kIsSingle<V>) {
    return polynomial<0.886226946, 0.0982817867, 0.395331098, 0.0727507854, 0.0832571135, 0.0148803386, 0.00979731634>(
               s) /
           polynomial<1.0, -0.412697078, 0.348197049, -0.00139924499, 0.0180123347, 0.00907266963>(s);
  } else {
    return polynomial<0.8862269254527556, -0.7908416484867687, 0.9065746304631278, -0.49137488053541417,
                      0.3226322110565301, -0.12635282375258144, 0.060591841678749266, -0.018104250734333877,
                      0.0068115715690879155, -0.0015009795219501736, 0.0004370730028371474, -5.098394874321123e-05,
                      8.366331505436584e-06, 1.2411894343824657e-06>(s) /
           polynomial<1.0, -1.4159680162231127, 1.4504315104616667, -0.9004391000021579, 0.4450526659634059,
                      -0.1488065601025067, 0.040040847579507564, -0.0059407900721423655, 0.0005533468603984734,
                      0.0001633272246181058, -2.523267798640842e-05, 5.21511614871286e-06, 1.3169035121638489e-06,
                      -1.3858944648626942e-09>(s);
  }
}

/// Within 5 ULP in float32 and 64 in float64, from -1 to 1.
constexpr auto erfinv = []<class V>(V x) {
  const V one = number<V, 1.0>();
  const V gap = (one - x) * (one + x);
  // A gap that is not positive has no logarithm, and is settled afterwards.
  const V ratio = erfinv_ratio(sqrt(one - natural_log(LogParts<V>(gap))) - one);
  return nan_where(gap < V{}, x * choose(gap == V{}, number<V, kInfinity>(), ratio));
};

/// log(1 + e^x), for x up to 0.
[[gnu::noinline]] F32x16 log1p_exp(F32x16 x) {
  const F32x16 power = exp(x);
  const F32x16 ratio = power / (number<F32x16, 1.0>() + power * number<F32x16, 0.5>());
  return ratio *
         polynomial<1.0, 0.666663216 / 8, 0.400245952 / 32, 0.279651577 / 128, 0.281577784 / 512>(ratio * ratio);
}

[[gnu::noinline]] F64 log1p_exp(F64 x) {
  const F64 power = exp(x);
  const F64 sum = power + number<F64, 1.0>();
  return log(sum) + (power - (sum - number<F64, 1.0>())) / sum;
}

// Equal infinities have no difference.
constexpr auto logaddexp = [](auto a, auto b) { return at_least(a, b) + log1p_exp(zero_unless(a != b, -abs(a - b))); };

// Measured within 3.5 ULP from -80 to 20, for a beta of 1.
constexpr auto softplus = []<class V>(V x, V beta, V threshold) {
  const V scaled = x * beta;
  return choose(scaled > threshold, x, (at_least(scaled, V{}) + log1p_exp(-abs(scaled))) / beta);
};

// tanh(log(1 + p)) is n / (n + 2), where n is p (p + 2). Measured within 4.5 ULP from -80 to 30.
constexpr auto mish = []<class V>(V x) {
  const V power = exp(at_most(x, number<V, 20.0>()));
  const V n = power * (power + number<V, 2.0>());
  return x * (n / (n + number<V, 2.0>()));
};

constexpr auto xlogy = []<class V>(V x, V y) { return zero_unless((x != V{}) | is_nan(y), x * log(y)); };

template <class V>
SW_INLINE V shifted_relu6(V x) {
  return at_most(at_least(x + number<V, 3.0>(), V{}), number<V, 6.0>());
}

constexpr auto hardswish = []<class V>(V x) { return x * shifted_relu6(x) / number<V, 6.0>(); };
constexpr auto hardsigmoid = []<class V>(V x) { return shifted_relu6(x) / number<V, 6.0>(); };
constexpr auto threshold = [](auto x, auto limit, auto value) { return choose<decltype(x)>(x <= limit, value, x); };

constexpr Traits kShort{.cost = 2};
constexpr Traits kDivides{.cost = 8};
constexpr Traits kSeries{.cost = 80};
constexpr Traits kWide{.cost = 60, .wide = true};

}  // namespace

constinit const Functor kAddProduct = kForNumbers<formula::add_product, {.numbers = 1, .cost = 2}>;
constinit const Functor kAddQuotient = kForFloats<add_quotient, {.numbers = 1, .cost = 8}>;
constinit const Functor kCopysign = kForTypes<copysign, kShort, HalfBits, float, double>;
constinit const Functor kFrac = kForFloats<[](auto x) { return x - trunc(x); }, kShort>;
constinit const Functor kHypot = kForFloats<hypot, {.cost = 30}>;
constinit const Functor kFmax = kForFloats<[](auto a, auto b) { return choose(is_nan(a), b, at_least(a, b)); }, kShort>;
constinit const Functor kFmin = kForFloats<[](auto a, auto b) { return choose(is_nan(a), b, at_most(a, b)); }, kShort>;

constinit const Functor kExp2 = kForFloats<exp2, kWide>;
constinit const Functor kErfc = kForFloats<erfc, kSeries>;
constinit const Functor kErfinv = kForFloats<erfinv, kSeries>;
constinit const Functor kLogAddExp = kForFloats<logaddexp, kWide>;
constinit const Functor kXlogy = kForFloats<xlogy, kSeries>;

constinit const Functor kSoftplus = kForFloats<softplus, {.numbers = 2, .cost = 60, .wide = true}>;
constinit const Functor kMish = kForFloats<mish, kSeries>;
constinit const Functor kHardswish = kForFloats<hardswish, kDivides>;
constinit const Functor kHardsigmoid = kForFloats<hardsigmoid, kDivides>;
constinit const Functor kThreshold = kForNumbers<threshold, {.numbers = 2, .cost = 1}>;

}  // namespace sw::math
