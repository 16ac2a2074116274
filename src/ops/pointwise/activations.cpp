#include "ops/pointwise/activations.h"

#include <cmath>

#include "engine/copy/copy.h"
#include "kernels/pointwise/numbers.h"
#include "kernels/pointwise/special.h"
#include "ops/common/pointwise.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/pointwise/comparison.h"
#include "ops/pointwise/transcendental.h"
#include "ops/view/views.h"

namespace sw::ops {

namespace {

constexpr Rule kActivation = rule::kFloats | rule::kNoCast;

Scalar truncated(const Scalar& limit) {
  check_fits(limit, DType::Int64);
  return limit.integer;
}

}  // namespace

Tensor relu(const Tensor& input, const Out& out) {
  return unary(math::kRelu, rule::kNumbers | rule::kNoCast, input, out);
}

Tensor leaky_relu(const Tensor& input, std::optional<double> negative_slope, const Out& out) {
  return unary(math::kLeakyRelu, kActivation, input, out, {{negative_slope.value_or(0.01)}});
}

Tensor elu(const Tensor& input, std::optional<double> alpha, const Out& out) {
  return unary(math::kElu, kActivation, input, out, {{alpha.value_or(1), 1, 1}});
}

Tensor gelu(const Tensor& input, const Value& approximate, const Out& out) {
  return unary(approximate.to_choice("none, tanh", 0) == 0 ? math::kGelu : math::kGeluTanh, kActivation, input, out);
}

Tensor silu(const Tensor& input, const Out& out) { return unary(math::kSilu, kActivation, input, out); }

Tensor hardtanh(const Tensor& input, std::optional<Scalar> min_val, std::optional<Scalar> max_val, const Out& out) {
  Scalar min = min_val.value_or(-1);
  Scalar max = max_val.value_or(1);
  if (min.real > max.real) fail(Error::Argument, "minVal is {}, which is above maxVal, {}", min, max);
  if (!is_floating(input.dtype)) {
    min = truncated(min);
    max = truncated(max);
  }
  if (input.dtype == DType::UInt8 && min.integer < 0)
    fail(Error::Argument, "minVal is {}, but uint8 is never negative", min);
  return clamp_between(common_dtype(rule::kNumbers, {{&input}}), input, min, max, out);
}

Tensor relu6(const Tensor& input, const Out& out) { return hardtanh(input, 0, 6, out); }

Tensor selu(const Tensor& input, const Out& out) {
  constexpr double kAlpha = 1.6732632423543772;
  constexpr double kScale = 1.0507009873554805;
  return unary(math::kElu, kActivation, input, out, {{kAlpha * kScale, kScale, 1}});
}

Tensor softplus(const Tensor& input, std::optional<double> beta, std::optional<double> threshold, const Out& out) {
  return unary(math::kSoftplus, kActivation, input, out, {{beta.value_or(1), threshold.value_or(20)}});
}

Tensor logsigmoid(const Tensor& input, const Out& out) { return softplus(input, -1, HUGE_VAL, out); }
Tensor mish(const Tensor& input, const Out& out) { return unary(math::kMish, kActivation, input, out); }
Tensor hardswish(const Tensor& input, const Out& out) { return unary(math::kHardswish, kActivation, input, out); }
Tensor hardsigmoid(const Tensor& input, const Out& out) { return unary(math::kHardsigmoid, kActivation, input, out); }

Tensor glu(const Tensor& input, std::optional<int64_t> dim, const Out& out) {
  const int d = existing_dim(input, dim.value_or(-1));
  if (input.sizes[d] % 2 != 0) fail(Error::Shape, "dim {} of shape {} is odd, and cannot be halved", d, input.sizes);
  const int64_t half = input.sizes[d] / 2;
  return binary(math::kGlu, kActivation, narrow(input, d, 0, half), narrow(input, d, half, half), out);
}

Tensor prelu(const Tensor& input, const Tensor& weight, const Out& out) {
  if (weight.dtype != input.dtype) fail(Error::DType, "weight is {}, but input is {}", weight.dtype, input.dtype);
  const int64_t channels = input.rank() > 1 ? input.sizes[1] : 1;
  if (weight.rank() > 1 || (weight.numel() != 1 && weight.numel() != channels))
    fail(Error::Shape, "weight must have shape [1] or [{}], one for each channel, not {}", channels, weight.sizes);
  Tensor slopes = squeeze(weight, {});
  while (slopes.rank() != 0 && slopes.rank() < input.rank() - 1) unsqueeze_in_place(slopes, 1);
  return binary(math::kPrelu, kActivation, input, slopes, out);
}

Tensor threshold(const Tensor& input, const Scalar& threshold, const Scalar& value, const Out& out) {
  const DType dtype = common_dtype(rule::kNumbers, {{&input}});
  // As in PyTorch, a half dtype is compared with the threshold in float32.
  const Scalar limit = first_element(scalar_tensor(threshold, is_half(dtype) ? DType::Float32 : dtype));
  return unary(math::kThreshold, rule::kNumbers, input, out, {{limit, first_element(scalar_tensor(value, dtype))}});
}

Tensor celu(const Tensor& input, std::optional<double> alpha, const Out& out) {
  const double size = alpha.value_or(1);
  if (size == 0) fail(Error::Argument, "alpha must not be 0");
  return unary(math::kElu, kActivation, input, out, {{size, 1, 1 / size}});
}

Tensor hardshrink(const Tensor& input, std::optional<double> lambd, const Out& out) {
  return unary(math::kHardshrink, kActivation | rule::kRoundsNumbers, input, out, {{lambd.value_or(0.5)}});
}

Tensor softshrink(const Tensor& input, std::optional<double> lambd, const Out& out) {
  const double size = lambd.value_or(0.5);
  if (!(size >= 0 && size <= traits_of(input.dtype).max))
    fail(Error::Argument, "lambd must be from 0 to the largest {}, not {}", input.dtype, size);
  return unary(math::kSoftshrink, kActivation, input, out, {{size}});
}

Tensor softsign(const Tensor& input, const Out& out) { return div(input, add(abs(input), number_tensor(1)), out); }
Tensor tanhshrink(const Tensor& input, const Out& out) { return sub(input, tanh(input), {}, out); }

}  // namespace sw::ops
