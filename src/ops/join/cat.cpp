#include "ops/join/cat.h"

#include "core/promotion.h"
#include "engine/fusion/slabs.h"
#include "ops/view/dim_views.h"

namespace sw::ops {
namespace {

/// PyTorch lets an empty vector join tensors of any shape.
bool is_skipped(const Tensor& tensor) { return tensor.rank() == 1 && tensor.sizes[0] == 0; }

void check_not_empty(TensorList tensors) {
  if (tensors.empty()) fail(Error::Argument, "tensors must not be empty");
}

TensorList each_with_min_rank(TensorList tensors, int rank) {
  const auto views = new_tensor_list(tensors.size());
  for (size_t i = 0; i < views.size(); ++i) views[i] = with_min_rank(tensors[i], rank);
  return views;
}

TensorList without_skipped(TensorList tensors) {
  const auto kept = new_tensor_list(tensors.size());
  size_t count = 0;
  for (const Tensor& tensor : tensors) {
    if (!is_skipped(tensor)) kept[count++] = tensor;
  }
  return kept.first(count);
}

}  // namespace

Tensor result_in_format(const Dims& sizes, DType dtype, MemoryFormat format, const Out& out) {
  Tensor result = out.strided(sizes, dtype);
  if (result.origin == Tensor::kFresh && format != MemoryFormat::Contiguous) {
    result.strides = strides_in_format(result, format);
  }
  return result;
}

Tensor cat(TensorList tensors, OptionalInt dim, const Out& out) {
  check_not_empty(tensors);
  DType dtype = tensors[0].dtype;
  MemoryFormat format = MemoryFormat::ChannelsLast;
  bool skips = false;
  for (const Tensor& tensor : tensors) {
    check_min_rank(tensor, 1);
    dtype = promote_types(dtype, tensor.dtype);
    if (format == MemoryFormat::ChannelsLast) format = nearest_format(tensor);
    skips |= is_skipped(tensor);
  }
  if (can_cast(dtype, out.dtype_or(dtype))) dtype = out.dtype_or(dtype);
  const TensorList parts = skips ? without_skipped(tensors) : tensors;
  if (parts.empty()) return out.strided({0}, dtype);

  const int d = wrap_dim(dim.value_or(0), parts[0].rank());
  Dims sizes = parts[0].sizes;
  int64_t total = 0;
  for (const Tensor& part : parts) {
    if (part.rank() == sizes.size()) sizes[d] = part.sizes[d];
    if (part.sizes != sizes)
      fail(Error::Shape, "shapes {} and {} differ outside dim {}", parts[0].sizes, part.sizes, d);
    total = checked_add(total, sizes[d]);
  }
  sizes[d] = total;
  Tensor result = result_in_format(sizes, dtype, format, out);
  fusion::join(result, d, parts);
  return result;
}

Tensor stack(TensorList tensors, OptionalInt dim, const Out& out) {
  check_not_empty(tensors);
  const int d = wrap_dim(dim.value_or(0), tensors[0].rank() + 1);
  const auto parts = new_tensor_list(tensors.size());
  for (size_t i = 0; i < parts.size(); ++i) {
    if (tensors[i].sizes != tensors[0].sizes) {
      fail(Error::Shape, "tensor {} has shape {}, but the first has {}", i, tensors[i].sizes, tensors[0].sizes);
    }
    unsqueeze_in_place(parts[i] = tensors[i], d);
  }
  return cat(parts, d, out);
}

Tensor hstack(TensorList tensors, const Out& out) {
  check_not_empty(tensors);
  return cat(each_with_min_rank(tensors, 1), tensors[0].rank() > 1 ? 1 : 0, out);
}

Tensor vstack(TensorList tensors, const Out& out) { return cat(each_with_min_rank(tensors, 2), 0, out); }

}  // namespace sw::ops
