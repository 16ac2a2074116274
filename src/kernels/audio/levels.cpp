#include "kernels/audio/levels.h"

#include "kernels/audio/samples.h"
#include "kernels/pointwise/loops.h"
#include "kernels/pointwise/trigonometric.h"
#include "kernels/simd/math.h"

namespace sw::math {
namespace {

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
}  // namespace sw::math

namespace sw::audio {

constinit const math::Functor kScaledLog = math::kForFloats<math::scaled_log, {.numbers = 3, .cost = 45, .wide = true}>;
constinit const math::Functor kScaledExp = math::kForFloats<math::scaled_exp, math::kTwoNumbers>;
constinit const math::Functor kMuLawLevel = math::kForFloats<math::mu_law_level, math::kTwoNumbers>;
constinit const math::Functor kMuLawValue = math::kForFloats<math::mu_law_value, math::kTwoNumbers>;

void take_logs(DType dtype, char* values, size_t count, double floor, double scale) {
  const math::Arguments arguments = with_sample_type(dtype, [=]<class T>(T*) {
    const auto everywhere = [](double x) { return math::as<Vec>(math::splat<math::Lanes<T>>(static_cast<T>(x))); };
    return math::Arguments{{everywhere(floor), everywhere(scale)}};
  });
  kScaledLog.kernels[math::narrowest_kernel(dtype)](values, &values, count, &arguments);
}

double sine(double angle) { return math::sincos(math::F64{angle, angle}).sin[0]; }
double cosine(double angle) { return math::sincos(math::F64{angle, angle}).cos[0]; }

}  // namespace sw::audio
