// NumPy's order statistics, moments and histogram.
#pragma once

#include "ops/common/reduction.h"
#include "ops/common/value.h"

namespace sw::ops {

Tensor numpy_median(const Tensor& a, DimList axis, Flag keepdims);
Tensor numpy_percentile(const Tensor& a, const Value& q, DimList axis, const Value& method, Flag keepdims);
Tensor numpy_var(const Tensor& a, DimList axis, std::optional<DType> dtype, std::optional<double> ddof, Flag keepdims);
Tensor numpy_std(const Tensor& a, DimList axis, std::optional<DType> dtype, std::optional<double> ddof, Flag keepdims);
Results numpy_histogram(const Tensor& a, const Value& bins, const Value& range, Flag density, const Tensor* weights);

}  // namespace sw::ops
