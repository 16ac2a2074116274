#include "kernels/pointwise/signal.h"

#include <numbers>

#include "kernels/pointwise/loops.h"
#include "kernels/pointwise/trigonometric.h"
#include "kernels/simd/math.h"

namespace sw::math {
namespace {

constexpr double kPi = std::numbers::pi;

constexpr auto angle = []<class V>(V x) { return nan_where(is_nan(x), zero_unless(x < V{}, number<V, kPi>())); };

// Measured within about 1 ULP of 1 for |x| up to 100. Near its zeros the error is small only in absolute terms.
constexpr auto sinc = []<class V>(V x) {
  const V turned = x * number<V, kPi>();
  return choose(x == V{}, number<V, 1.0>(), sincos(turned).sin / turned);
};

SW_INLINE F32 power_of_e(F32 x) {
  return in_float64([](F64 wide) { return exp(wide); }, x);
}
SW_INLINE F64 power_of_e(F64 x) { return exp(x); }

// The power series near 0, and the asymptotic one beyond. All terms are positive, so nothing cancels.
// Measured within 5 ULP in float32 and 11 in float64, for |x| up to 88.
constexpr auto i0 = []<class V>(V x) {
  using T = LaneOf<V>;
  const V one = number<V, 1.0>();
  const V size = abs(x);
  const V quarter_square = x * x * number<V, 0.25>();
  V near = one;
  for (int k = kIsSingle<V> ? 16 : 36; k > 0; --k) near = one + near * (quarter_square / static_cast<T>(k * k));
  const Bits<V> is_far = size > number<V, 9.0, 20.0>();
  if (!any(is_far)) return near;
  V far = one;
  for (int k = kIsSingle<V> ? 12 : 26; k > 0; --k)
    far = one + far * (static_cast<T>((2 * k - 1) * (2 * k - 1)) / (size * static_cast<T>(8 * k)));
  return choose(is_far,
                power_of_e(size) * (far * number<V, std::numbers::inv_sqrtpi / std::numbers::sqrt2>() / sqrt(size)),
                near);
};

}  // namespace

constinit const Functor kAngle = kForFloats<angle, {.cost = 2}>;
constinit const Functor kSinc = kForFloats<sinc, {.cost = 70}>;
constinit const Functor kI0 = kForFloats<i0, {.cost = 200}>;

}  // namespace sw::math
