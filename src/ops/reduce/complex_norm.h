// Stands in for norm when an argument may be complex.
#pragma once

#include "ops/common/reduction.h"
#include "ops/common/value.h"

namespace sw::ops {

Tensor complex_norm(const Tensor& input, const Value& p, DimList dim, Flag keepdim, std::optional<DType> dtype,
                    const Out& out);

}  // namespace sw::ops
