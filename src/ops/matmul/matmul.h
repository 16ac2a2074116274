// Matrix products and distances.
#pragma once

#include "ops/common/out.h"
#include "ops/common/value.h"

namespace sw::ops {

Tensor matmul(const Tensor& input, const Tensor& other, const Out& out = {});
Tensor mm(const Tensor& input, const Tensor& mat2, const Out& out);
Tensor bmm(const Tensor& input, const Tensor& mat2, const Out& out);
Tensor addmm(const Tensor& input, const Tensor& mat1, const Tensor& mat2, std::optional<Scalar> beta,
             std::optional<Scalar> alpha, const Out& out);
Tensor baddbmm(const Tensor& input, const Tensor& batch1, const Tensor& batch2, std::optional<Scalar> beta,
               std::optional<Scalar> alpha, const Out& out);
Tensor mv(const Tensor& input, const Tensor& vec, const Out& out);
Tensor dot(const Tensor& input, const Tensor& tensor, const Out& out);
Tensor outer(const Tensor& input, const Tensor& vec2, const Out& out);
Tensor cdist(const Tensor& x1, const Tensor& x2, std::optional<double> p, const Value& compute_mode, const Out& out);

}  // namespace sw::ops
