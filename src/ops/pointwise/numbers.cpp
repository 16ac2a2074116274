#include "ops/pointwise/numbers.h"

#include <cmath>

#include "engine/copy/copy.h"
#include "kernels/pointwise/numbers.h"
#include "ops/common/pointwise.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/pointwise/special.h"

namespace sw::ops {

Tensor gcd(const Tensor& input, const Tensor& other, const Out& out) {
  return binary(math::kGcd, rule::kIntegers, input, other, out);
}
Tensor lcm(const Tensor& input, const Tensor& other, const Out& out) {
  return binary(math::kLcm, rule::kIntegers, input, other, out);
}

Tensor heaviside(const Tensor& input, const Tensor& values, const Out& out) {
  check_same_dtype(input, values);
  return binary(math::kHeaviside, rule::kAll | rule::kNoCast, input, values, out);
}

Tensor float_power(const Tensor& input, const Tensor& exponent, const Out& out) {
  if (out.dtype_or(DType::Float64) != DType::Float64) out.fitted(input.sizes, DType::Float64);
  // Only a plain exponent has the shortcuts of pow.
  if (exponent.number != Category::None) return pow(as_dtype(input, DType::Float64), exponent, out);
  return pointwise(math::kPow, 0, DType::Float64, {{&input, &exponent}}, out);
}

Results frexp(const Tensor& input) {
  return {unary(math::kMantissa, rule::kFloats, input, {}),
          as_dtype(unary(math::kExponent, rule::kFloats, input, {}), DType::Int32)};
}

Tensor ldexp(const Tensor& input, const Tensor& other, const Out& out) {
  if (is_floating(input.dtype) && !is_floating(other.dtype))
    return binary(math::kLdexp, rule::kFloats, input, other, out);
  // As in PyTorch, the power has the precision of `other`, unless that is 0-d beside float64.
  const bool widens = other.rank() == 0 && input.dtype == DType::Float64;
  return mul(input, exp2(widens ? as_dtype(other, input.dtype) : other, {}), out);
}

Tensor nextafter(const Tensor& input, const Tensor& other, const Out& out) {
  const DType dtype = common_dtype(rule::kFloats, {{&input, &other}});
  const size_t width = width_of(dtype);
  const auto bits_of = [&](const Tensor& floats) {
    Tensor bits = as_dtype(floats, dtype);
    bits.dtype = width == 2 ? DType::Int16 : (width == 4 ? DType::Int32 : DType::Int64);
    return bits;
  };
  const Tensor from = bits_of(input);
  const Tensor to = bits_of(other);
  const Scalar numbers[] = {INT64_MAX >> (64 - 8 * width), first_element(bits_of(scalar_tensor(HUGE_VAL, dtype)))};
  Tensor result = pointwise(math::kNextAfter, 0, from.dtype, {{&from, &to}}, {}, numbers);
  result.dtype = dtype;
  return out.is_given() ? unchanged(rule::kFloats, result, out) : result;
}

Tensor lgamma(const Tensor& input, const Out& out) { return unary(math::kLgamma, rule::kToFloat, input, out); }
Tensor digamma(const Tensor& input, const Out& out) { return unary(math::kDigamma, rule::kToFloat, input, out); }

}  // namespace sw::ops
