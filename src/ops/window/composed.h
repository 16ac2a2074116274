// The ops that are made from a convolution or a pooling.
#pragma once

#include "ops/common/reduction.h"
#include "ops/common/value.h"

namespace sw::ops {

Tensor norm_pooling(int dims, const Tensor& input, double p, const Value& kernel_size, const Value& stride,
                    bool ceil_mode, const Out& out);

template <int kDims>
Tensor lp_pool(const Tensor& input, double norm_type, const Value& kernel_size, const Value& stride, Flag ceil_mode,
               const Out& out) {
  return norm_pooling(kDims, input, norm_type, kernel_size, stride, ceil_mode == true, out);
}

Tensor local_response_norm(const Tensor& input, int64_t size, std::optional<double> alpha, std::optional<double> beta,
                           std::optional<double> k, const Out& out);
Tensor numpy_convolve(const Value& a, const Value& v, const Value& mode);

}  // namespace sw::ops
