// Making complex numbers, and arithmetic on them. Each `complex_` function stands in for its op when an argument is
// complex. Where only `out` is, it runs the real op.
#pragma once

#include <optional>

#include "ops/common/out.h"
#include "ops/common/value.h"

namespace sw::ops {

Tensor complex(const Tensor& real, const Tensor& imag, const Out& out = {});
Tensor polar(const Tensor& abs, const Tensor& angle, const Out& out = {});
Tensor angle(const Tensor& input, const Out& out = {});
/// A real tensor is returned as it is.
Tensor conj(const Tensor& input, const Out& out = {});

Tensor complex_add(const Tensor& input, const Tensor& other, std::optional<Scalar> alpha = {}, const Out& out = {});
Tensor complex_sub(const Tensor& input, const Tensor& other, std::optional<Scalar> alpha = {}, const Out& out = {});
Tensor complex_mul(const Tensor& input, const Tensor& other, const Out& out = {});
Tensor complex_div(const Tensor& input, const Tensor& other, const Out& out = {});
Tensor complex_div_rounding(const Operand& input, const Operand& other, const Value& rounding_mode, const Out& out);
Tensor complex_neg(const Tensor& input, const Out& out = {});
Tensor complex_abs(const Tensor& input, const Out& out = {});
Tensor complex_square(const Tensor& input, const Out& out = {});
Tensor complex_reciprocal(const Tensor& input, const Out& out = {});
Tensor complex_sqrt(const Tensor& input, const Out& out = {});
Tensor complex_pow(const Tensor& input, const Tensor& exponent, const Out& out = {});
Tensor complex_exp(const Tensor& input, const Out& out = {});
Tensor complex_eq(const Tensor& input, const Tensor& other, const Out& out = {});
Tensor complex_ne(const Tensor& input, const Tensor& other, const Out& out = {});
Tensor complex_isnan(const Tensor& input, const Out& out = {});
Tensor complex_isfinite(const Tensor& input, const Out& out = {});
bool complex_equal(const Tensor& input, const Tensor& other);

}  // namespace sw::ops
