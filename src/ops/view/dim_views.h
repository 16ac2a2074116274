// Views that split, move, broadcast or cross dims.
#pragma once

#include "ops/common/out.h"
#include "ops/view/views.h"

namespace sw::ops {

Tensor unflatten(const Tensor& input, int64_t dim, IntList sizes);
Tensor movedim(const Tensor& input, IntList source, IntList destination);
Tensor swapaxes(const Tensor& input, int64_t axis0, int64_t axis1);
Tensor matrix_transpose(const Tensor& input);
Tensor diagonal(const Tensor& input, OptionalInt offset, OptionalInt dim1, OptionalInt dim2);
Tensor unfold(const Tensor& input, int64_t dimension, int64_t size, int64_t step);

Tensor expand_as(const Tensor& input, const Tensor& other);
Tensor view_as(const Tensor& input, const Tensor& other);
Tensor reshape_as(const Tensor& input, const Tensor& other);
Tensor type_as(const Tensor& input, const Tensor& other, const Out& out);

Results broadcast_tensors(TensorList tensors);
Results meshgrid(TensorList tensors, const Value& indexing);

/// A view with dims of size 1 in front, so that it has at least `rank` dims.
Tensor with_min_rank(const Tensor& input, int rank);

/// All elements in one dim: a view where possible, and else a copy.
Tensor flattened(const Tensor& input);

}  // namespace sw::ops
