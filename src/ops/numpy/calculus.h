// Integrals and derivatives of samples.
#pragma once

#include "ops/common/reduction.h"
#include "ops/common/value.h"

namespace sw::ops {

Tensor trapezoid(const Tensor& y, const Tensor* x, std::optional<double> dx, std::optional<int64_t> dim,
                 const Out& out);
Tensor cumulative_trapezoid(const Tensor& y, const Tensor* x, std::optional<double> dx, std::optional<int64_t> dim,
                            const Out& out);
Results gradient(const Tensor& input, const Value& spacing, DimList dim, std::optional<int64_t> edge_order);

}  // namespace sw::ops
