// The ops of linear algebra that are formulas of others.
#pragma once

#include "ops/common/reduction.h"
#include "ops/common/value.h"

namespace sw::ops {

Tensor pinverse(const Tensor& input, std::optional<double> rcond);
Tensor linalg_cond(const Tensor& input, const Value& p);
Tensor linalg_multi_dot(TensorList tensors);
Tensor linalg_vecdot(const Tensor& x, const Tensor& y, std::optional<int64_t> dim, const Out& out);

}  // namespace sw::ops
