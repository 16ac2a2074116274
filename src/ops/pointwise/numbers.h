// Divisors, the parts of floats, and the gamma function.
#pragma once

#include "ops/common/out.h"
#include "ops/common/value.h"

namespace sw::ops {

Tensor gcd(const Tensor& input, const Tensor& other, const Out& out);
Tensor lcm(const Tensor& input, const Tensor& other, const Out& out);
Tensor heaviside(const Tensor& input, const Tensor& values, const Out& out);
Tensor float_power(const Tensor& input, const Tensor& exponent, const Out& out);
Results frexp(const Tensor& input);
Tensor ldexp(const Tensor& input, const Tensor& other, const Out& out);
Tensor nextafter(const Tensor& input, const Tensor& other, const Out& out);
Tensor lgamma(const Tensor& input, const Out& out);
Tensor digamma(const Tensor& input, const Out& out);

}  // namespace sw::ops
