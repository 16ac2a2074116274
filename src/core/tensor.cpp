#include "core/tensor.h"

#include <algorithm>

namespace sw {

bool Tensor::is_contiguous() const {
  int64_t expected = 1;
  for (int d = rank() - 1; d >= 0; --d) {
    if (sizes[d] != 1 && strides[d] != expected) return empty();
    expected *= sizes[d];
  }
  return true;
}

void Tensor::insert_dim(int dim, int64_t size, int64_t stride) {
  sizes.insert(dim, size);
  strides.insert(dim, stride);
}

void Tensor::erase_dim(int dim) {
  sizes.erase(dim);
  strides.erase(dim);
}

void Tensor::narrow_dim(int dim, int64_t start, int64_t length) {
  // An empty range at the end of a reversed dim would start before the storage.
  offset = std::max<int64_t>(offset + start * strides[dim], 0);
  sizes[dim] = length;
}

Dims contiguous_strides(const Dims& sizes) {
  Dims strides = Dims::unset(sizes.size());
  int64_t stride = 1;
  for (int d = sizes.size() - 1; d >= 0; --d) {
    strides[d] = stride;
    stride *= std::max<int64_t>(sizes[d], 1);
  }
  return strides;
}

Tensor without_broadcast(const Tensor& tensor) {
  Tensor result = tensor;
  for (int d = 0; d < result.rank(); ++d) {
    if (result.strides[d] == 0 && result.sizes[d] > 1) result.sizes[d] = 1;
  }
  return result;
}

void check_min_rank(const Tensor& input, int rank) {
  if (input.rank() < rank) fail(Error::Shape, "expected at least {} dims, but the shape is {}", rank, input.sizes);
}

void check_same_dtype(const Tensor& a, const Tensor& b) {
  if (a.dtype != b.dtype)
    fail(Error::DType, "needs tensors of one dtype, not {} and {}; convert one with .to(other.dtype)", a.dtype,
         b.dtype);
}

void check_within_storage(const Tensor& tensor) {
  if (check_shape(tensor.sizes) == 0) return;
  int64_t lowest = tensor.offset;
  int64_t highest = tensor.offset;
  for (int d = 0; d < tensor.rank(); ++d) {
    int64_t& end = tensor.strides[d] < 0 ? lowest : highest;
    end = checked_add(end, checked_mul(tensor.sizes[d] - 1, tensor.strides[d]));
  }
  const int64_t room = tensor.capacity / tensor.width();
  if (lowest < 0 || highest >= room) {
    fail(Error::Index, "shape {} with strides {} and offset {} is out of bounds for a storage of {} elements",
         tensor.sizes, tensor.strides, tensor.offset, room);
  }
}

size_t check_visitable(const Dims& sizes) {
  const int64_t count = check_shape(sizes);
  if (count > UINT32_MAX) fail(Error::Memory, "shape {} has too many elements to visit: the limit is 2^32 - 1", sizes);
  return count;
}

}  // namespace sw
