// The activations of torch.nn.functional.
#pragma once

#include <optional>

#include "ops/common/out.h"
#include "ops/common/value.h"

namespace sw::ops {

Tensor relu(const Tensor& input, const Out& out = {});
Tensor leaky_relu(const Tensor& input, std::optional<double> negative_slope = {}, const Out& out = {});
Tensor elu(const Tensor& input, std::optional<double> alpha = {}, const Out& out = {});
Tensor gelu(const Tensor& input, const Value& approximate, const Out& out = {});
Tensor silu(const Tensor& input, const Out& out = {});
Tensor hardtanh(const Tensor& input, std::optional<Scalar> min_val = {}, std::optional<Scalar> max_val = {},
                const Out& out = {});
Tensor relu6(const Tensor& input, const Out& out = {});
Tensor selu(const Tensor& input, const Out& out = {});
Tensor softplus(const Tensor& input, std::optional<double> beta, std::optional<double> threshold, const Out& out = {});
Tensor logsigmoid(const Tensor& input, const Out& out = {});
Tensor mish(const Tensor& input, const Out& out = {});
Tensor hardswish(const Tensor& input, const Out& out = {});
Tensor hardsigmoid(const Tensor& input, const Out& out = {});
Tensor glu(const Tensor& input, std::optional<int64_t> dim, const Out& out = {});
Tensor prelu(const Tensor& input, const Tensor& weight, const Out& out = {});
Tensor threshold(const Tensor& input, const Scalar& threshold, const Scalar& value, const Out& out = {});

Tensor celu(const Tensor& input, std::optional<double> alpha, const Out& out);
Tensor hardshrink(const Tensor& input, std::optional<double> lambd, const Out& out);
Tensor softshrink(const Tensor& input, std::optional<double> lambd, const Out& out);
Tensor softsign(const Tensor& input, const Out& out);
Tensor tanhshrink(const Tensor& input, const Out& out);

}  // namespace sw::ops
