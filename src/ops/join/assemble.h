// Matrices and stacks that are assembled from smaller tensors.
#pragma once

#include "ops/common/out.h"
#include "ops/common/value.h"
#include "ops/view/views.h"

namespace sw::ops {

Tensor fliplr(const Tensor& input, const Out& out);
Tensor flipud(const Tensor& input, const Out& out);
Tensor dstack(TensorList tensors, const Out& out);
Tensor column_stack(TensorList tensors, const Out& out);
Tensor diag_embed(const Tensor& input, OptionalInt offset, OptionalInt dim1, OptionalInt dim2, const Out& out);
Tensor diagflat(const Tensor& input, OptionalInt offset, const Out& out);
Tensor block_diag(const Value& tensors, const Out& out);
Tensor cartesian_prod(TensorList tensors);
Tensor combinations(const Tensor& input, OptionalInt r, std::optional<bool> with_replacement, const Out& out);

}  // namespace sw::ops
