// Sorting and selecting along a dim. Ties go lowest index first, NaN is largest, and -0 equals 0.
#pragma once

#include "ops/common/reduction.h"
#include "ops/view/views.h"

namespace sw::ops {

/// Every order is stable and sorted, so `stable` and `sorted` change nothing.
Results sort(const Tensor& input, OptionalInt dim, Flag descending, Flag stable);
Tensor argsort(const Tensor& input, OptionalInt dim, Flag descending, Flag stable, const Out& out);
Tensor msort(const Tensor& input, const Out& out);
Results topk(const Tensor& input, int64_t k, OptionalInt dim, Flag largest, Flag sorted);

/// Refuses bool, and the dtypes that have no arithmetic.
void check_numeric(DType dtype);

}  // namespace sw::ops
