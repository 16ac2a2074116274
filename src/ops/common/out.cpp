#include "ops/common/out.h"

#include <algorithm>

#include "core/layout.h"
#include "core/overlap.h"
#include "engine/copy/copy.h"

namespace sw {
namespace {

Tensor new_tensor_following(const Dims& sizes, DType dtype, Operands like) {
  Tensor result = new_tensor(sizes, dtype);
  if (sizes.size() > 1 && !std::ranges::all_of(like, &Tensor::is_contiguous))
    result.strides = strides_following(sizes, like);
  return result;
}

}  // namespace

int64_t Out::room() const { return static_cast<int64_t>(target_->capacity / target_->width()) - target_->offset; }

// PyTorch grows the storage itself. A new one acts the same only if no other view could see the elements written.
bool Out::needs_storage(const Dims& sizes) const { return !in_place_ && room() <= 0 && check_shape(sizes) != 0; }

Tensor Out::fitted(const Dims& sizes, DType dtype) const {
  Tensor result = *target_;
  if (dtype != result.dtype) {
    fail(Error::DType, "the result is {}, but {} is {}", dtype, in_place_ ? "the tensor written in place" : "out",
         result.dtype);
  }
  if (sizes == result.sizes) {
    check_writable(result);
    return result;
  }
  if (in_place_)
    fail(Error::Shape, "the result has shape {}, but the tensor written in place has {}", sizes, result.sizes);
  if (needs_storage(sizes)) return new_tensor(sizes, dtype);
  if (const int64_t count = check_shape(sizes); !result.is_contiguous() || (count != 0 && count > room())) {
    fail(Error::Shape,
         "the result has shape {}, and out, with shape {}, cannot be resized: {}; give empty([0]) instead", sizes,
         result.sizes, result.is_contiguous() ? "its storage has no room" : "it is not contiguous");
  }
  result.sizes = sizes;
  result.strides = contiguous_strides(sizes);
  return result;
}

Tensor Out::contiguous(const Dims& sizes, DType dtype) const {
  if (target_ == nullptr) return new_tensor(sizes, dtype);
  Tensor result = strided(sizes, dtype);
  return result.is_contiguous() ? result : new_tensor(sizes, dtype);
}

Tensor Out::strided(const Dims& sizes, DType dtype, Operands like) const {
  if (target_ != nullptr) {
    Tensor result = fitted(sizes, dtype);
    if (!overlaps_input_ && !may_overlap_itself(result)) return result;
  }
  return new_tensor_following(sizes, dtype, like);
}

Tensor Out::to_update(const Tensor& input) const {
  return in_place_ ? fitted(input.sizes, input.dtype) : strided(input.sizes, input.dtype, {{&input}});
}

Tensor Out::pointwise(const Dims& sizes, DType dtype, Operands inputs) const {
  if (target_ == nullptr) return new_tensor_following(sizes, dtype, inputs);
  Tensor result = fitted(sizes, can_cast(dtype, target_->dtype) ? target_->dtype : dtype);
  if (result.storage != target_->storage && sizes.size() > 1) result.strides = strides_following(sizes, inputs);
  return result;
}

void Out::deliver(Tensor& result) const {
  if (target_ == nullptr) {
    result = copy_of(result, result.dtype);
  } else if (result.origin != target_->origin || result.dtype != target_->dtype || !same_elements(result, *target_)) {
    if (result.origin == Tensor::kFresh && result.dtype == target_->dtype && needs_storage(result.sizes)) return;
    const Tensor destination = fitted(result.sizes, result.dtype);
    assign(destination, result);
    result = destination;
  }
}

}  // namespace sw
