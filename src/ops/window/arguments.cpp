#include "ops/window/arguments.h"

#include "core/division.h"

namespace sw::ops {

AxisValues read_axes(const Value& value, int dims, int64_t least, int64_t fallback) {
  AxisValues values{fallback, fallback, fallback};
  if (value.is_none()) return values;
  const IntList given = value.to_ints();
  const Parameter name{value.position};
  if (given.size() != 1 && given.size() != static_cast<size_t>(dims))
    fail(Error::Argument, "{} must be one number or a list of {}, not {}", name, dims, given);
  for (int i = 0; i < dims; ++i) {
    const int64_t entry = given[given.size() == 1 ? 0 : i];
    if (entry < least || entry > INT32_MAX)
      fail(Error::Argument, "{} must be from {} to 2^31 - 1, not {}", name, least, entry);
    values[kWindowDims - dims + i] = entry;
  }
  return values;
}

SlidingWindow read_window(const AxisValues& kernel, const Value& stride, const Value& padding, const Value& dilation,
                          int dims) {
  const AxisValues strides = read_axes(stride, dims, 1, 1);
  const AxisValues paddings = read_axes(padding, dims, 0, 0);
  const AxisValues dilations = read_axes(dilation, dims, 1, 1);
  SlidingWindow window;
  for (int a = 0; a < kWindowDims; ++a) {
    window[a] = {kernel[a], strides[a], dilations[a], paddings[a]};
    checked_mul(kernel[a], dilations[a]);
  }
  return window;
}

SlidingWindow read_window(const Value& kernel, const Value& stride, const Value& padding, const Value& dilation,
                          int dims) {
  if (kernel.is_none()) kernel.fail_expected("an integer or an array of them");
  return read_window(read_axes(kernel, dims, 1, 1), stride, padding, dilation, dims);
}

Tensor as_volumes(const Tensor& input, int dims) {
  if (input.rank() != dims + 1 && input.rank() != dims + 2) {
    fail(Error::Shape, "needs {} dims with the channels first, or {} with a batch, not shape {}{}", dims + 1, dims + 2,
         input.sizes, input.rank() <= dims ? "; unsqueeze(0) adds a missing one" : "");
  }
  Tensor volumes = input;
  if (input.rank() == dims + 1) volumes.insert_dim(0, 1, 0);
  for (int d = dims; d < kWindowDims; ++d) volumes.insert_dim(kFirstSpatialDim, 1, 0);
  return volumes;
}

void check_not_empty(const Tensor& input, int dims, int first) {
  const Tensor volumes = as_volumes(input, dims);
  if (product(volumes.sizes.range(first, volumes.rank())) == 0)
    fail(Error::Shape, "only the batch may be empty, but the shape is {}", input.sizes);
  check_visitable(input.sizes);
}

Dims count_windows(const Dims& volumes, const SlidingWindow& window, int dims, bool ceil_mode) {
  Dims sizes = volumes;
  for (int a = kWindowDims - dims; a < kWindowDims; ++a) {
    const WindowAxis& axis = window[a];
    const int64_t size = volumes[kFirstSpatialDim + a];
    int64_t last = floor_div(size + 2 * axis.padding - axis.extent() + (ceil_mode ? axis.stride - 1 : 0), axis.stride);
    // A window may not start in the padding at the far end.
    if (ceil_mode && last * axis.stride >= size + axis.padding) --last;
    if (last < 0) {
      fail(Error::Shape, "a window that spans {} does not fit into a size of {} with a padding of {}", axis.extent(),
           size, axis.padding);
    }
    sizes[kFirstSpatialDim + a] = last + 1;
  }
  return sizes;
}

bool keeps_channels_last(const Tensor& input, int dims) {
  return input.rank() == dims + 2 && is_channels_last(signals_as_images(input));
}

Tensor window_result(const Tensor& input, int dims, Dims sizes, DType dtype, bool channels_last, const Out& out) {
  for (int d = dims; d < kWindowDims; ++d) sizes.erase(kFirstSpatialDim);
  if (input.rank() == dims + 1) sizes.erase(0);
  Tensor result = out.strided(sizes, dtype);
  if (channels_last && result.origin == Tensor::kFresh)
    result.strides = channels_last_strides(sizes, result.rank() - dims - 1);
  return result;
}

void check_float_unless(bool is_taken, DType dtype) {
  if (!is_taken && !is_floating(dtype)) fail(Error::DType, "does not take {} here; convert it with .float()", dtype);
}

}  // namespace sw::ops
