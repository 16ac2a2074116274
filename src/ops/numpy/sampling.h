// Evenly spaced points, and the values between known ones.
#pragma once

#include "ops/common/reduction.h"
#include "ops/common/value.h"

namespace sw::ops {

/// Computes in the dtype of the ends, which is one floating-point dtype.
Tensor evenly_spaced(const Tensor& start, const Tensor& stop, int64_t count, bool has_endpoint);

Tensor numpy_linspace(const Operand& start, const Operand& stop, std::optional<int64_t> num, Flag endpoint,
                      std::optional<DType> dtype);
Tensor numpy_interp(const Value& x, const Value& xp, const Value& fp, std::optional<double> left,
                    std::optional<double> right, std::optional<double> period);

}  // namespace sw::ops
