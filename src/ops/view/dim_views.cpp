#include "ops/view/dim_views.h"

#include <algorithm>
#include <cstdlib>

#include "ops/copy/copy.h"
#include "ops/view/reshape.h"

namespace sw::ops {

Tensor with_min_rank(const Tensor& input, int rank) {
  Tensor result = input;
  while (result.rank() < rank) unsqueeze_in_place(result, 0);
  return result;
}

Tensor flattened(const Tensor& input) { return flatten(input, {}, {}); }

Tensor unflatten(const Tensor& input, int64_t dim, IntList sizes) {
  const int d = existing_dim(input, dim);
  if (sizes.empty()) fail(Error::Shape, "sizes must not be empty");
  Dims shape = input.sizes.range(0, d);
  shape.append(infer_shape(sizes, input.sizes[d]));
  shape.append(input.sizes.range(d + 1, input.rank()));
  return view_shape(input, shape);
}

Tensor movedim(const Tensor& input, IntList source, IntList destination) {
  if (source.size() != destination.size()) {
    fail(Error::Argument, "source {} and destination {} differ in length", source, destination);
  }
  const int rank = input.rank();
  const DimSet moved = wrap_dims(source, rank);
  const DimSet taken = wrap_dims(destination, rank);
  Dims order(rank, 0);
  for (size_t i = 0; i < source.size(); ++i) order[wrap_dim(destination[i], rank)] = source[i];
  for (int to = 0, from = 0; to < rank; ++to) {
    if (contains(taken, to)) continue;
    while (contains(moved, from)) ++from;
    order[to] = from++;
  }
  return permute(input, order);
}

Tensor swapaxes(const Tensor& input, int64_t axis0, int64_t axis1) { return transpose(input, axis0, axis1); }

Tensor matrix_transpose(const Tensor& input) {
  if (input.rank() == 0) return input;
  check_min_rank(input, 2);
  return transpose(input, -2, -1);
}

Tensor diagonal(const Tensor& input, OptionalInt offset, OptionalInt dim1, OptionalInt dim2) {
  const int rows = wrap_dim(dim1.value_or(0), input.rank());
  const int cols = wrap_dim(dim2.value_or(1), input.rank());
  if (rows == cols) fail(Error::Argument, "dim1 and dim2 must differ, but both are {}", rows);
  const int64_t shift = std::clamp(offset.value_or(0), -kMaxSize, kMaxSize);
  const int shifted = shift < 0 ? rows : cols;
  const int64_t length =
      std::clamp<int64_t>(input.sizes[shifted] - std::abs(shift), 0, input.sizes[rows + cols - shifted]);
  Tensor result = input;
  if (length != 0) result.offset += std::abs(shift) * input.strides[shifted];
  result.erase_dim(std::max(rows, cols));
  result.erase_dim(std::min(rows, cols));
  // Only a stride that is never followed can pass the limit.
  const int64_t stride = std::clamp(input.strides[rows] + input.strides[cols], -kMaxSize, kMaxSize);
  result.insert_dim(result.rank(), length, stride);
  return result;
}

Tensor unfold(const Tensor& input, int64_t dimension, int64_t size, int64_t step) {
  const int d = wrap_dim(dimension, input.rank());
  const bool has_dims = input.rank() > 0;
  const int64_t length = has_dims ? input.sizes[d] : 1;
  if (size < 0 || size > length) fail(Error::Shape, "size must be from 0 to {} for dim {}, not {}", length, d, size);
  if (step <= 0) fail(Error::Argument, "step must be positive, not {}", step);
  Tensor result = input;
  if (has_dims) {
    result.sizes[d] = (length - size) / step + 1;
    if (result.sizes[d] > 1) result.strides[d] *= step;
  }
  result.insert_dim(result.rank(), size, has_dims ? input.strides[d] : 1);
  check_shape(result.sizes);
  return result;
}

Tensor expand_as(const Tensor& input, const Tensor& other) { return expand(input, other.sizes); }

Tensor view_as(const Tensor& input, const Tensor& other) { return view_shape(input, other.sizes); }

Tensor reshape_as(const Tensor& input, const Tensor& other) { return reshape(input, other.sizes); }

Tensor type_as(const Tensor& input, const Tensor& other, const Out& out) {
  return to_dtype(input, other.dtype, {}, out);
}

Results broadcast_tensors(TensorList tensors) {
  Dims shape;
  for (const Tensor& tensor : tensors) shape = broadcast_shapes(shape, tensor.sizes);
  const auto views = new_tensor_list(tensors.size());
  for (size_t i = 0; i < views.size(); ++i) views[i] = expand(tensors[i], shape);
  return views;
}

Results meshgrid(TensorList tensors, const Value& indexing) {
  const bool swaps = indexing.to_choice("ij, xy", 0) == 1 && tensors.size() > 1;
  if (tensors.empty()) fail(Error::Argument, "tensors must not be empty");
  const auto axes = new_tensor_list(tensors.size());
  for (size_t i = 0; i < axes.size(); ++i) {
    Tensor& axis = axes[i] = tensors[i];
    if (axis.rank() > 1) fail(Error::Shape, "tensor {} must have at most one dim, but has shape {}", i, axis.sizes);
    if (axis.dtype != axes[0].dtype)
      fail(Error::DType, "tensor {} is {}, but the first is {}", i, axis.dtype, axes[0].dtype);
    axis = with_min_rank(axis, 1);
    for (size_t d = (swaps && i < 2 ? 1 - i : i) + 1; d < axes.size(); ++d) unsqueeze_in_place(axis, axis.rank());
  }
  return broadcast_tensors(axes);
}

}  // namespace sw::ops
