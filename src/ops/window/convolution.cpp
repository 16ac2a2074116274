#include "ops/window/convolution.h"

#include <algorithm>
#include <cmath>

#include "engine/copy/copy.h"
#include "engine/window/convolution.h"
#include "ops/reduce/sum.h"
#include "ops/window/arguments.h"

namespace sw::ops {
namespace {

/// A view in which `dim` is split into groups.
Tensor grouped(const Tensor& tensor, int dim, int64_t groups) {
  Tensor view = tensor;
  view.sizes[dim] /= groups;
  view.insert_dim(dim, groups, view.sizes[dim] * view.strides[dim]);
  return view;
}

/// Returns the number of channels of the result.
int64_t check_weight(const Tensor& weight, int dims, int64_t channels, int64_t groups, bool is_transposed) {
  if (weight.rank() != dims + 2) fail(Error::Shape, "weight needs {} dims, not shape {}", dims + 2, weight.sizes);
  if (groups < 1) fail(Error::Argument, "groups must be positive, not {}", groups);
  if (weight.sizes[0] == 0 || (weight.empty() && (channels != 0 || weight.sizes[1] != 0)))
    fail(Error::Shape, "weight is empty, with shape {}", weight.sizes);
  if (weight.sizes[0] % groups != 0)
    fail(Error::Shape, "dim 0 of weight, with shape {}, cannot be split into {} groups", weight.sizes, groups);
  const int64_t grouped_size = weight.sizes[1] * groups;
  if (const int64_t expected = is_transposed ? weight.sizes[0] : grouped_size; expected != channels) {
    fail(Error::Shape, "a weight of shape {} in {} groups needs {} input channels, not {}", weight.sizes, groups,
         expected, channels);
  }
  check_visitable(weight.sizes);
  return is_transposed ? grouped_size : weight.sizes[0];
}

Dims transposed_sizes(Dims sizes, const SlidingWindow& window, const AxisValues& output_padding) {
  for (int a = 0; a < kWindowDims; ++a) {
    const WindowAxis& axis = window[a];
    if (output_padding[a] >= std::max(axis.stride, axis.dilation))
      fail(Error::Argument, "outputPadding must be less than stride or dilation, but is {}", output_padding[a]);
    int64_t& size = sizes[kFirstSpatialDim + a];
    size = checked_mul(size, axis.stride) - axis.stride + axis.extent() + output_padding[a] - 2 * axis.padding;
    if (size < (sizes[0] == 0 ? 0 : 1))
      fail(Error::Shape, "a padding of {} leaves nothing of the result", axis.padding);
  }
  return sizes;
}

/// The weight's format counts too, and for signals it alone does. Volumes keep theirs only where PyTorch uses oneDNN.
bool gives_channels_last(const Tensor& input, const Tensor& weight, int dims, int64_t groups) {
  if (!keeps_channels_last(weight, dims) && (dims == 1 || !keeps_channels_last(input, dims))) return false;
  if (dims < kWindowDims) return true;
  const bool is_large =
      groups > 1 || input.sizes[0] > 1 || input.numel() > 20480 || std::min(weight.sizes[3], weight.sizes[4]) > 3;
  return is_large && input.dtype == DType::Float32;
}

}  // namespace

Tensor convolution(int dims, const Tensor& input, const Tensor& weight, const Tensor* bias, const Value& stride,
                   const Value& padding, const Value& dilation, int64_t groups, const Value* output_padding,
                   const Out& out) {
  const bool is_transposed = output_padding != nullptr;
  const Tensor volumes = as_volumes(input, dims);
  const int64_t channels = check_weight(weight, dims, volumes.sizes[1], groups, is_transposed);
  if (bias != nullptr && (bias->rank() != 1 || bias->sizes[0] != channels))
    fail(Error::Shape, "bias needs shape [{}], not {}", channels, bias->sizes);
  Tensor filters = grouped(as_volumes(weight, dims), 0, groups);
  const bool is_named = padding.is_text() && !is_transposed;
  SlidingWindow window = read_window({filters.sizes[3], filters.sizes[4], filters.sizes[5]}, stride,
                                     is_named ? Value{} : padding, dilation, dims);

  Dims sizes = volumes.sizes;
  if (is_transposed) {
    sizes = transposed_sizes(sizes, window, read_axes(*output_padding, dims, 0, 0));
  } else if (is_named && padding.to_choice("valid, same") == 1) {
    for (WindowAxis& axis : window) {
      if (axis.stride != 1) fail(Error::Argument, "padding 'same' needs a stride of 1, not {}", axis.stride);
      axis.padding = (axis.extent() - 1) / 2;
    }
  } else {
    sizes = count_windows(sizes, window, dims);
  }
  // PyTorch gives no channels for none.
  sizes[1] = sizes[1] == 0 ? 0 : channels;
  if (sizes[0] != 0 && sizes[1] != 0) {
    check_not_empty(input, dims);
    for (const Tensor* other : {&weight, bias}) {
      if (other != nullptr && other->dtype != input.dtype)
        fail(Error::DType, "input is {}, but {} is {}", input.dtype, other == bias ? "bias" : "weight", other->dtype);
    }
    const bool is_plain =
        !is_transposed && std::ranges::all_of(window, [](const WindowAxis& axis) { return axis.dilation == 1; });
    check_arithmetic(input.dtype);
    check_float_unless(input.dtype == DType::Int64 || (is_plain && is_integer(input.dtype)), input.dtype);
  }

  Tensor result = window_result(input, dims, sizes, input.dtype, gives_channels_last(input, weight, dims, groups), out);
  if (result.empty()) return result;
  Tensor biases = bias != nullptr ? *bias : number_tensor(0);
  if (bias == nullptr) biases.insert_dim(0, channels, 0);
  biases = grouped(biases, 0, groups);
  const auto in_groups = [&](const Tensor& images) { return grouped(as_volumes(images, dims), 1, groups); };
  if (!is_transposed) {
    convolve(in_groups(result), in_groups(input), filters, biases, window);
    return result;
  }
  std::swap(filters.sizes[1], filters.sizes[2]);
  std::swap(filters.strides[1], filters.strides[2]);
  // This allocates between its writes, so it must not write to the caller's tensor.
  if (result.origin != Tensor::kFresh) result = new_tensor_like(result, result.dtype);
  const bool is_finite = std::isfinite(first_element(sum(weight, {}, {}, accumulate_dtype(weight.dtype))).real);
  convolve_transposed(in_groups(result), in_groups(input), filters, biases, window, is_finite);
  return result;
}

}  // namespace sw::ops
