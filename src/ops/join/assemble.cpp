#include "ops/join/assemble.h"

#include <algorithm>
#include <cstdlib>

#include "core/promotion.h"
#include "engine/copy/copy.h"
#include "ops/creation/factories.h"
#include "ops/index/gather.h"
#include "ops/join/cat.h"
#include "ops/join/flip_roll.h"
#include "ops/view/atleast.h"
#include "ops/view/dim_views.h"
#include "ops/view/reshape.h"

namespace sw::ops {

Tensor fliplr(const Tensor& input, const Out& out) {
  check_min_rank(input, 2);
  return flip(input, {{1}}, out);
}

Tensor flipud(const Tensor& input, const Out& out) {
  check_min_rank(input, 1);
  return flip(input, {{0}}, out);
}

Tensor dstack(TensorList tensors, const Out& out) {
  const auto parts = new_tensor_list(tensors.size());
  for (size_t i = 0; i < parts.size(); ++i) parts[i] = padded_to_rank(tensors[i], 3);
  return cat(parts, 2, out);
}

Tensor column_stack(TensorList tensors, const Out& out) {
  const auto parts = new_tensor_list(tensors.size());
  for (size_t i = 0; i < parts.size(); ++i) {
    parts[i] = tensors[i];
    while (parts[i].rank() < 2) unsqueeze_in_place(parts[i], parts[i].rank());
  }
  return cat(parts, 1, out);
}

Tensor diag_embed(const Tensor& input, OptionalInt offset, OptionalInt dim1, OptionalInt dim2, const Out& out) {
  check_min_rank(input, 1);
  const int first = wrap_dim(dim1.value_or(-2), input.rank() + 1);
  const int second = wrap_dim(dim2.value_or(-1), input.rank() + 1);
  if (first == second) fail(Error::Argument, "dim1 and dim2 must differ, but both are {}", first);
  const int64_t side = checked_add(input.sizes.back(), std::abs(std::max(offset.value_or(0), -INT64_MAX)));
  Dims sizes = input.sizes.range(0, input.rank() - 1);
  sizes.insert(std::min(first, second), side);
  sizes.insert(std::max(first, second), side);
  Tensor result = zeros(sizes, input.dtype, out);
  copy_elements(diagonal(result, offset, first, second), input);
  return result;
}

Tensor diagflat(const Tensor& input, OptionalInt offset, const Out& out) {
  return diag_embed(flattened(input), offset, {}, {}, out);
}

Tensor block_diag(const Value& tensors, const Out& out) {
  const TensorList blocks = tensors.is_none() ? TensorList() : tensors.to_tensors();
  if (blocks.empty()) return out.strided({1, 0}, DType::Float32);
  Dims sizes(2, 0);
  const auto operands = temporary<const Tensor*>(blocks.size());
  for (const Tensor& block : blocks) {
    if (block.rank() > 2) fail(Error::Shape, "a block must have at most 2 dims, but one has shape {}", block.sizes);
    for (int d = 0; d < 2; ++d) sizes[d] = checked_add(sizes[d], with_min_rank(block, 2).sizes[d]);
    operands[&block - blocks.data()] = &block;
  }
  Tensor result = zeros(sizes, result_type(operands), out);
  Tensor place = result;
  for (const Tensor& block : blocks) {
    place.sizes = with_min_rank(block, 2).sizes;
    copy_elements(place, block);
    place.offset += place.sizes[0] * place.strides[0] + place.sizes[1] * place.strides[1];
  }
  return result;
}

Tensor cartesian_prod(TensorList tensors) {
  for (const Tensor& tensor : tensors) {
    if (tensor.rank() != 1) fail(Error::Shape, "needs vectors, but one tensor has shape {}", tensor.sizes);
  }
  if (tensors.size() == 1) return tensors[0];
  const TensorList grids = meshgrid(tensors, {}).tensors;
  return flatten(stack(grids, -1, {}), 0, -2);
}

Tensor combinations(const Tensor& input, OptionalInt r, std::optional<bool> with_replacement, const Out& out) {
  if (input.rank() != 1) fail(Error::Shape, "needs a vector, not shape {}", input.sizes);
  const int64_t length = r.value_or(2);
  if (length < 0) fail(Error::Argument, "r must not be negative, but is {}", length);
  if (length == 0) return out.strided({0}, input.dtype);
  const int gap = with_replacement == true ? 0 : 1;
  // How far each position can move from its first value.
  const int64_t room = checked_add(input.sizes[0] - 1, -gap * (length - 1));
  int64_t count = room < 0 ? 0 : 1;
  for (int64_t i = 1; i <= std::min(length, room); ++i) count = checked_mul(count, std::max(length, room) + i) / i;
  const Tensor positions = new_tensor({count, length}, DType::Int32);
  const auto width = static_cast<int>(length);
  auto* row = positions.data<int32_t>();
  for (int64_t i = 0; i < count; ++i, row += width) {
    // The last position that has room moves on, and those after it start over.
    int moved = i == 0 ? 0 : width - 1;
    while (i != 0 && row[moved - width] == room + gap * moved) --moved;
    for (int j = 0; j < width; ++j)
      row[j] = j > moved ? row[j - 1] + gap : (i == 0 ? 0 : row[j - width] + (j == moved ? 1 : 0));
  }
  return gather_slices(input, 0, positions, out);
}

}  // namespace sw::ops
