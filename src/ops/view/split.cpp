#include "ops/view/split.h"

#include <algorithm>

#include "core/function_ref.h"
#include "engine/copy/copy.h"

namespace sw::ops {
namespace {

/// Pieces that follow each other. The last are cut short where the dim ends.
std::span<Tensor> pieces(const Tensor& input, int dim, int64_t count, FunctionRef<int64_t(size_t)> length_of) {
  const auto list = new_tensor_list(count);
  int64_t start = 0;
  for (size_t i = 0; i < list.size(); ++i) {
    const int64_t length = std::min(length_of(i), input.sizes[dim] - start);
    list[i] = input;
    list[i].narrow_dim(dim, length == 0 && input.strides[dim] < 0 ? 0 : start, length);
    start += length;
  }
  return list;
}

/// Pieces of one length. An empty dim gives `if_empty` of them.
std::span<Tensor> equal_pieces(const Tensor& input, int dim, int64_t length, int64_t if_empty) {
  const int64_t size = input.sizes[dim];
  if (length < (size == 0 ? 0 : 1)) fail(Error::Argument, "cannot split size {} into pieces of {}", size, length);
  return pieces(input, dim, size == 0 ? if_empty : (size - 1) / length + 1, [&](size_t) { return length; });
}

void check_piece_count(int64_t count) {
  if (count <= 0) fail(Error::Argument, "the number of pieces must be positive, not {}", count);
}

}  // namespace

Results split(const Tensor& input, const Value& split_size, OptionalInt dim) {
  if (split_size.is_list()) return split_with_sizes(input, split_size.to_ints(), dim);
  return equal_pieces(input, existing_dim(input, dim.value_or(0)), split_size.to_int(), 1);
}

Results split_with_sizes(const Tensor& input, IntList split_sizes, OptionalInt dim) {
  const int d = existing_dim(input, dim.value_or(0));
  int64_t left = input.sizes[d];
  for (const int64_t size : split_sizes) left = size < 0 || left < 0 ? -1 : left - size;
  if (left != 0) fail(Error::Shape, "sizes {} do not split dim {} with size {}", split_sizes, d, input.sizes[d]);
  return pieces(input, d, split_sizes.size(), [&](size_t i) { return split_sizes[i]; });
}

Results chunk(const Tensor& input, int64_t chunks, OptionalInt dim) {
  const int d = existing_dim(input, dim.value_or(0));
  check_piece_count(chunks);
  return equal_pieces(input, d, (input.sizes[d] - 1) / chunks + 1, chunks);
}

Results tensor_split(const Tensor& input, const Value& tensor_indices_or_sections, OptionalInt dim) {
  const int d = existing_dim(input, dim.value_or(0));
  if (tensor_indices_or_sections.is_tensor() &&
      (tensor_indices_or_sections.tensor->dtype != DType::Int64 || tensor_indices_or_sections.tensor->rank() > 1)) {
    tensor_indices_or_sections.fail_expected("an int64 tensor with at most one dim");
  }
  const bool is_vector = tensor_indices_or_sections.is_tensor() && tensor_indices_or_sections.tensor->rank() == 1;
  if (!is_vector && !tensor_indices_or_sections.is_list()) {
    const int64_t count = tensor_indices_or_sections.to_int();
    const int64_t size = input.sizes[d];
    check_piece_count(count);
    return pieces(input, d, count, [&](int64_t i) { return size / count + (i < size % count ? 1 : 0); });
  }
  const IntList places = is_vector
                             ? IntList(as_contiguous(*tensor_indices_or_sections.tensor, DType::Int64).data<int64_t>(),
                                       tensor_indices_or_sections.tensor->numel())
                             : tensor_indices_or_sections.to_ints();
  const auto list = new_tensor_list(places.size() + 1);
  for (size_t i = 0; i < list.size(); ++i) {
    list[i] = slice(input, d, i == 0 ? 0 : places[i - 1], i == places.size() ? kMaxSize : places[i], 1);
  }
  return list;
}

Results unbind(const Tensor& input, OptionalInt dim) {
  const int d = existing_dim(input, dim.value_or(0));
  const auto list = equal_pieces(input, d, 1, 0);
  for (Tensor& piece : list) piece.erase_dim(d);
  return list;
}

Results split_evenly(const Tensor& input, const Value& indices_or_sections, int dim) {
  if (!indices_or_sections.is_list() && !(indices_or_sections.is_tensor() && indices_or_sections.tensor->rank() != 0)) {
    if (const int64_t count = indices_or_sections.to_int(); count > 0 && input.sizes[dim] % count != 0)
      fail(Error::Shape, "size {} has no {} equal pieces; tensorSplit makes unequal ones", input.sizes[dim], count);
  }
  return tensor_split(input, indices_or_sections, dim);
}

}  // namespace sw::ops
