// Inverses, linear systems, determinants and Cholesky factors.
#pragma once

#include "ops/common/reduction.h"
#include "ops/common/value.h"

namespace sw::ops {

Tensor linalg_inv(const Tensor& a);
Tensor inverse(const Tensor& input);
Tensor linalg_solve(const Tensor& a, const Tensor& b, Flag left);
Tensor linalg_solve_triangular(const Tensor& a, const Tensor& b, bool upper, Flag left = {}, Flag unitriangular = {});
Tensor linalg_det(const Tensor& a);
Tensor det(const Tensor& input);
Results linalg_slogdet(const Tensor& a);
Tensor linalg_cholesky(const Tensor& a, Flag upper);
Tensor linalg_matrix_power(const Tensor& a, int64_t n);
Tensor matrix_power(const Tensor& input, int64_t n);
Results slogdet(const Tensor& input);
Tensor logdet(const Tensor& input);
Tensor cholesky_solve(const Tensor& input, const Tensor& input2, Flag upper);

}  // namespace sw::ops
