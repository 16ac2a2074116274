#include "kernels/audio/levels.h"

#include "kernels/audio/samples.h"
#include "kernels/pointwise/loops.h"
#include "kernels/pointwise/trigonometric.h"
#include "kernels/simd/math.h"

namespace sw::audio {
namespace {

using namespace math;

[[gnu::noinline]] F32 unusual_log(F32 x) { return logarithm(x, natural_log<F32>); }

SW_INLINE F64 any_log(F64 x) { return log(x); }
SW_INLINE F32x16 any_log(F32x16 x) {
  return all_positive_and_normal(x) ? natural_log(LogParts<F32x16>(x)) : each_part(unusual_log, x);
}

constexpr auto scaled_log = []<class V>(V x, V floor, V scale, V shift) {
  return any_log(at_least(x, floor)) * scale + shift;
};

constexpr auto scaled_exp = []<class V>(V x, V rate, V scale) { return exp(x * rate) * scale; };

constexpr auto mu_law_level = []<class V>(V x, V mu, V range) {
  const V level = flip_sign(any_log(number<V, 1.0>() + mu * abs(x)), sign_bit(x)) / range;
  return (level + number<V, 1.0>()) * number<V, 0.5>() * mu + number<V, 0.5>();
};

constexpr auto mu_law_value = []<class V>(V code, V mu, V range) {
  const V level = code / mu * number<V, 2.0>() - number<V, 1.0>();
  return flip_sign(exp(abs(level) * range) - number<V, 1.0>(), sign_bit(level)) / mu;
};

constexpr Traits kTwoNumbers{.numbers = 2, .cost = 50, .wide = true};

}  // namespace

constinit const Functor kScaledLog = kForFloats<scaled_log, {.numbers = 3, .cost = 45, .wide = true}>;
constinit const Functor kScaledExp = kForFloats<scaled_exp, kTwoNumbers>;
constinit const Functor kMuLawLevel = kForFloats<mu_law_level, kTwoNumbers>;
constinit const Functor kMuLawValue = kForFloats<mu_law_value, kTwoNumbers>;

void take_logs(DType dtype, char* values, size_t count, double floor, double scale) {
  const Arguments arguments = with_sample_type(dtype, [=]<class T>(T*) {
    return Arguments{
        {as<Vec>(splat<Lanes<T>>(static_cast<T>(floor))), as<Vec>(splat<Lanes<T>>(static_cast<T>(scale)))}};
  });
  kScaledLog.kernels[narrowest_kernel(dtype)](values, &values, count, &arguments);
}

double sine(double angle) { return sincos(F64{angle, angle}).sin[0]; }
double cosine(double angle) { return sincos(F64{angle, angle}).cos[0]; }

}  // namespace sw::audio
