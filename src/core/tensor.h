#pragma once

#include <span>

#include "core/dims.h"
#include "core/dtype.h"
#include "core/error.h"

namespace sw {

/// A distance in bytes. It wraps modulo 2^32, as addresses do.
using Step = int32_t;

/// A view of a storage. It owns nothing, so copy it freely. Strides and the offset count elements.
struct Tensor {
  /// Values of `origin` other than a position among the call's tensor arguments.
  static constexpr int kFresh = -1;
  static constexpr int kTemporary = -2;

  char* storage = nullptr;
  size_t capacity = 0;
  int origin = kFresh;
  DType dtype = DType::Float32;
  /// Set on a 0-d tensor that stands for a plain number, which has less weight in promotion.
  Category number = Category::None;
  /// Set on such a number if it is whole, and its host cannot tell 2 from 2.0. See ops/common/whole_numbers.h.
  bool may_be_float = false;
  int64_t offset = 0;
  Dims sizes;
  Dims strides;

  int rank() const { return sizes.size(); }
  int64_t numel() const { return product(sizes); }
  bool empty() const { return numel() == 0; }
  size_t width() const { return width_of(dtype); }
  Step step(int dim) const { return static_cast<Step>(strides[dim]) * static_cast<Step>(width()); }
  bool is_contiguous() const;

  template <class T = char>
  T* data() const {
    return reinterpret_cast<T*>(storage + static_cast<size_t>(offset) * width());
  }

  void insert_dim(int dim, int64_t size, int64_t stride);
  void erase_dim(int dim);
  /// Keeps `length` entries of a dim from `start` on, unchecked.
  void narrow_dim(int dim, int64_t start, int64_t length);
};

using TensorList = std::span<const Tensor>;

/// Inputs that the engine borrows for the length of a call.
using Operands = std::span<const Tensor* const>;

Dims contiguous_strides(const Dims& sizes);

/// The same elements with every broadcast dim cut to size 1.
Tensor without_broadcast(const Tensor& tensor);

/// Refuses a tensor with fewer dims.
void check_min_rank(const Tensor& input, int rank);

void check_same_dtype(const Tensor& a, const Tensor& b);

/// Refuses a view that reaches outside its storage.
void check_within_storage(const Tensor& tensor);

/// Refuses a tensor with too many elements to visit, which only a broadcast view can be. Returns their number.
size_t check_visitable(const Dims& sizes);

}  // namespace sw
