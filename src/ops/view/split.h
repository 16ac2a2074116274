// Cutting a tensor into views along one dim.
#pragma once

#include "ops/view/views.h"

namespace sw::ops {

/// `split_size` is the size of every piece, or a list of them.
Results split(const Tensor& input, const Value& split_size, OptionalInt dim);
Results split_with_sizes(const Tensor& input, IntList split_sizes, OptionalInt dim);
Results chunk(const Tensor& input, int64_t chunks, OptionalInt dim);
/// `tensor_indices_or_sections` is the number of pieces or a list of the places between them, and may be a tensor.
Results tensor_split(const Tensor& input, const Value& tensor_indices_or_sections, OptionalInt dim);
Results unbind(const Tensor& input, OptionalInt dim);

/// As tensor_split, but a number of pieces must divide the dim.
Results split_evenly(const Tensor& input, const Value& indices_or_sections, int dim);

/// vsplit, hsplit and dsplit. hsplit also takes a vector.
template <int kDim>
Results split_along(const Tensor& input, const Value& sections) {
  check_min_rank(input, kDim == 0 ? 2 : 2 * kDim - 1);
  return split_evenly(input, sections, input.rank() == 1 ? 0 : kDim);
}

}  // namespace sw::ops
