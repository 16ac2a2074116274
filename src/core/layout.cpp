#include "core/layout.h"

#include <algorithm>
#include <cstdlib>

namespace sw {
namespace {

/// Positive if dim `a` lies outside dim `b`, negative if inside, and 0 if no operand tells.
int compare_dims(const Dims& sizes, Operands operands, int a, int b) {
  for (const Tensor* operand : operands) {
    const int lead = sizes.size() - operand->rank();
    const auto stride = [&](int dim) {
      return dim < lead || operand->sizes[dim - lead] != sizes[dim] ? 0 : std::abs(operand->strides[dim - lead]);
    };
    const int64_t first = stride(a);
    const int64_t second = stride(b);
    if (first == 0 || second == 0) continue;
    if (first != second) return first > second ? 1 : -1;
    if (sizes[a] > sizes[b]) return 1;
  }
  return 0;
}

/// An insertion sort that lets a dim pass those that it cannot be compared with.
Dims outermost_first(const Dims& sizes, Operands operands) {
  Dims order;
  for (int i = 0; i < sizes.size(); ++i) {
    order.push_back(sizes.size() - 1 - i);
    for (int moving = i, inner = i - 1; inner >= 0; --inner) {
      const int comparison =
          compare_dims(sizes, operands, static_cast<int>(order[inner]), static_cast<int>(order[moving]));
      if (comparison < 0) break;
      if (comparison == 0) continue;
      std::swap(order[inner], order[moving]);
      moving = inner;
    }
  }
  std::ranges::reverse(order);
  return order;
}

}  // namespace

Dims strides_in_order(const Dims& sizes, const Dims& order) {
  Dims strides = sizes;
  int64_t stride = 1;
  for (int i = order.size() - 1; i >= 0; --i) {
    const auto dim = static_cast<int>(order[i]);
    strides[dim] = stride;
    stride *= std::max<int64_t>(sizes[dim], 1);
  }
  return strides;
}

Dims channels_last_strides(const Dims& sizes, int channel_dim) {
  Dims order;
  for (int d = 0; d < sizes.size(); ++d) {
    if (d != channel_dim) order.push_back(d);
  }
  order.push_back(channel_dim);
  return strides_in_order(sizes, order);
}

Dims strides_following(const Dims& sizes, Operands operands) {
  if (std::ranges::all_of(operands, &Tensor::is_contiguous)) return contiguous_strides(sizes);
  return strides_in_order(sizes, outermost_first(sizes, operands));
}

Dims strides_in_format(const Tensor& model, MemoryFormat format) {
  if (format == MemoryFormat::Preserve) return strides_following(model.sizes, {{&model}});
  if (format == MemoryFormat::Contiguous) return contiguous_strides(model.sizes);
  if (model.rank() != 4) fail(Error::Shape, "channelsLast needs 4 dims, but the shape is {}", model.sizes);
  return channels_last_strides(model.sizes);
}

bool has_format(const Tensor& tensor, MemoryFormat format) {
  if (format != MemoryFormat::ChannelsLast) return format == MemoryFormat::Preserve || tensor.is_contiguous();
  const Dims strides = strides_in_format(tensor, format);
  for (int d = 0; d < tensor.rank(); ++d) {
    if (tensor.sizes[d] != 1 && tensor.strides[d] != strides[d]) return false;
  }
  return true;
}

MemoryFormat nearest_format(const Tensor& tensor) {
  if (tensor.rank() != 4 || tensor.empty() || tensor.strides[1] == 0) return MemoryFormat::Contiguous;
  int64_t span = tensor.strides[1];
  for (const int dim : {1, 3, 2, 0}) {
    const bool is_ambiguous = dim == 0 && span == tensor.strides[1];
    if (tensor.strides[dim] < span || is_ambiguous) return MemoryFormat::Contiguous;
    span = tensor.strides[dim] * tensor.sizes[dim];
  }
  return MemoryFormat::ChannelsLast;
}

bool is_channels_last(const Tensor& input) {
  Tensor image = input;
  if (image.rank() == 5 && image.strides[2] >= image.strides[3]) image.erase_dim(2);
  return nearest_format(image) == MemoryFormat::ChannelsLast;
}

Tensor signals_as_images(Tensor input) {
  if (input.rank() == 3) input.insert_dim(2, 1, input.sizes[2] * input.strides[2]);
  return input;
}

Dims dim_order(const Tensor& tensor) { return outermost_first(tensor.sizes, {{&tensor}}); }

}  // namespace sw
