// The products and the distance that are short formulas of other ops.
#pragma once

#include "ops/common/out.h"
#include "ops/common/value.h"

namespace sw::ops {

Tensor addbmm(const Tensor& input, const Tensor& batch1, const Tensor& batch2, std::optional<Scalar> beta,
              std::optional<Scalar> alpha, const Out& out);
Tensor addmv(const Tensor& input, const Tensor& mat, const Tensor& vec, std::optional<Scalar> beta,
             std::optional<Scalar> alpha, const Out& out);
Tensor addr(const Tensor& input, const Tensor& vec1, const Tensor& vec2, std::optional<Scalar> beta,
            std::optional<Scalar> alpha, const Out& out);
Tensor dist(const Tensor& input, const Tensor& other, const Value& p, const Out& out);

}  // namespace sw::ops
