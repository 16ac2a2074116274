#include "ops/arithmetic.h"

#include <cmath>

#include "core/promotion.h"
#include "engine/copy.h"
#include "engine/pointwise.h"
#include "kernels/math.h"

namespace sw::ops {

using namespace kernels;
using namespace rule;

namespace {

Tensor add_scaled(const Tensor& input, const Tensor& other, const Scalar& alpha, bool negates, const Out& out) {
  const Tensor* const inputs[] = {&input, &other};
  const DType common = common_dtype(kAll, inputs);
  if (alpha.category == Category::Bool ? common != DType::Bool : alpha.is_float() && !is_floating(common)) {
    fail(Error::Argument, "alpha cannot be {} for a {} result", alpha.is_float() ? Detail(alpha) : "a boolean", common);
  }
  const Scalar factor = !negates ? alpha : (is_floating(common) ? Scalar(-alpha.real) : Scalar(-alpha.integer));
  check_fits(factor, common);
  return pointwise(kAddScaled, kRoundsNumbers, common, inputs, out, {{factor}});
}

/// The powers that are a few multiplications, roots or divisions, as in PyTorch, down to what they make of -inf.
const Functor* simple_power(double exponent, DType dtype) {
  if (exponent == 2) return &kSquare;
  if (!is_floating(dtype)) return nullptr;
  if (exponent == 3) return &kCube;
  if (exponent == -1) return &kReciprocal;
  if (exponent == -2) return &kInverseSquare;
  if (dtype == DType::Float16 || std::abs(exponent) != 0.5) return nullptr;
  return exponent > 0 ? &kSqrt : &kRsqrt;
}

/// Whether PyTorch rounds each step of a whole division to a half dtype, which it does unless the divisor is one value.
bool divides_in_half(const Tensor& input, const Tensor& other) {
  return is_half(result_type({{&input, &other}})) && without_broadcast(other).numel() != 1;
}

Tensor whole(const Functor& functor, const Tensor& input, const Out& out) {
  constexpr Rule kRule = kNumbers | kStorageOnly | kNoCast;
  return is_floating(input.dtype) ? unary(functor, kRule, input, out) : unchanged(kRule, input, out);
}

}  // namespace

Tensor add(const Tensor& input, const Tensor& other, std::optional<Scalar> alpha, const Out& out) {
  return alpha ? add_scaled(input, other, *alpha, false, out) : binary(kAdd, kAll, input, other, out);
}

Tensor sub(const Tensor& input, const Tensor& other, std::optional<Scalar> alpha, const Out& out) {
  if (input.dtype == DType::Bool || other.dtype == DType::Bool)
    fail(Error::DType, "cannot subtract with a bool; use logicalNot or logicalXor, or convert it first");
  return alpha ? add_scaled(input, other, *alpha, true, out) : binary(kSub, kNumbers, input, other, out);
}

Tensor mul(const Tensor& input, const Tensor& other, const Out& out) {
  return binary(kMul, kAll | kStorageOnly | kPreciseScalar, input, other, out);
}

Tensor div(const Tensor& input, const Tensor& other, const Out& out) {
  return binary(kDiv, kToFloat | kPreciseScalar, input, other, out);
}

Tensor div_rounding(const Operand& input, const Operand& other, const Value& rounding_mode, const Out& out) {
  if (rounding_mode.is_none()) return div(input, other, out);
  if (rounding_mode.to_choice("trunc, floor") == 1) return floor_divide(input, other, out);
  if (divides_in_half(input, other)) return unary(kTrunc, kFloats, div(input, other), out);
  return binary(kTruncDivide, kNumbers | kPreciseScalar | kDivides, input, other, out);
}

Tensor floor_divide(const Tensor& input, const Tensor& other, const Out& out) {
  if (!divides_in_half(input, other))
    return binary(kFloorDivide, kNumbers | kPreciseScalar | kDivides, input, other, out);
  const Tensor rest = fmod(input, other);
  const Tensor rounds_down = binary(kNe, kFloats, rest, remainder(input, other), {});
  const Tensor near = binary(kSub, kFloats, div(binary(kSub, kFloats, input, rest, {}), other), rounds_down, {});
  return pointwise(kSettleQuotient, kFloats, rest.dtype, {{&input, &other, &near}}, out);
}

Tensor remainder(const Tensor& input, const Tensor& other, const Out& out) {
  return binary(kRemainder, kNumbers | kDivides, input, other, out);
}

Tensor fmod(const Tensor& input, const Tensor& other, const Out& out) {
  return binary(kFmod, kNumbers | kDivides, input, other, out);
}

Tensor pow(const Tensor& input, const Tensor& exponent, const Out& out) {
  if (exponent.number == Category::None) return binary(kPow, kNumbers, input, exponent, out);
  const Tensor* const inputs[] = {&input, &exponent};
  const DType common = common_dtype(kAll, inputs);
  const Scalar power = first_element(exponent);
  if (!is_floating(input.dtype) && exponent.number == Category::Int && power.real < 0)
    fail(Error::Argument, "{} cannot be raised to the negative power {}; convert it to a float first", input.dtype,
         power);
  if (common != DType::Float32) check_fits(power, common);
  if (const Functor* functor = simple_power(power.real, common))
    return pointwise(*functor, kAll, common, {inputs, 1}, out);
  return pointwise(kPow, kAll, common, inputs, out);
}

Tensor lerp(const Tensor& input, const Tensor& end, const Operand& weight, const Out& out) {
  const bool is_number = weight.number != Category::None;
  if (end.dtype != input.dtype) fail(Error::DType, "end is {}, but input is {}", end.dtype, input.dtype);
  if (weight.rank() != 0 && weight.dtype != input.dtype)
    fail(Error::DType, "weight is {}, but input is {}", weight.dtype, input.dtype);
  const Tensor* const inputs[] = {&input, &end, &weight};
  const DType common = common_dtype(kFloats, {inputs, is_number ? 2U : 3U});
  if (is_number && common != DType::Float64) check_fits(first_element(weight), DType::Float32);
  return pointwise(kLerp, is_number ? kPreciseScalar : (weight.rank() == 0 ? 0 : kNoCast), common, inputs, out);
}

Tensor neg(const Tensor& input, const Out& out) { return unary(kNeg, kNumbers | kNoCast, input, out); }
Tensor abs(const Tensor& input, const Out& out) { return unary(kAbs, kNumbers | kNoCast, input, out); }
Tensor sign(const Tensor& input, const Out& out) { return unary(kSign, kAll | kNoCast, input, out); }

Tensor square(const Tensor& input, const Out& out) {
  if (input.dtype == DType::Bool) return pow(input, number_tensor(2), out);
  return unary(kSquare, kNumbers, input, out);
}

Tensor sqrt(const Tensor& input, const Out& out) { return unary(kSqrt, kToFloat, input, out); }
Tensor rsqrt(const Tensor& input, const Out& out) { return unary(kRsqrt, kToFloat, input, out); }
Tensor reciprocal(const Tensor& input, const Out& out) { return unary(kReciprocal, kToFloat, input, out); }
Tensor floor(const Tensor& input, const Out& out) { return whole(kFloor, input, out); }
Tensor ceil(const Tensor& input, const Out& out) { return whole(kCeil, input, out); }
Tensor trunc(const Tensor& input, const Out& out) { return whole(kTrunc, input, out); }

Tensor round(const Tensor& input, std::optional<int64_t> decimals, const Out& out) {
  if (!decimals) return whole(kRound, input, out);
  const double scale = math::pow(10.0, std::abs(static_cast<double>(*decimals)));
  const Scalar factors[] = {*decimals > 0 ? scale : 1.0, *decimals > 0 ? 1.0 : scale};
  return unary(kRoundScaled, kFloats | kNoCast, input, out, factors);
}

}  // namespace sw::ops
