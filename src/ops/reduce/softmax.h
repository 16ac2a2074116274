// The ops that sum exponentials. Each subtracts its line's largest element first, so that none overflows.
#pragma once

#include "ops/common/reduction.h"

namespace sw::ops {

Tensor softmax(const Tensor& input, int64_t dim, std::optional<DType> dtype = {}, const Out& out = {});
Tensor softmin(const Tensor& input, int64_t dim, std::optional<DType> dtype, const Out& out);
Tensor log_softmax(const Tensor& input, int64_t dim, std::optional<DType> dtype, const Out& out);
Tensor logsumexp(const Tensor& input, IntList dim, Flag keepdim, const Out& out);

}  // namespace sw::ops
