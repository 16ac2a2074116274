#include "ops/window/pooling.h"

#include <algorithm>

#include "engine/copy/copy.h"
#include "engine/strategy.h"
#include "engine/window/pooling.h"
#include "engine/window/tuning.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/reduce/min_max.h"
#include "ops/reduce/sum.h"
#include "ops/resize/interpolate.h"
#include "ops/window/arguments.h"

namespace sw::ops {
namespace {

namespace tuned = tuning::window;

/// An Out that is this tensor, which lies apart from every input.
Out into(const Tensor& target) { return {&target, false, false}; }

struct Pooling {
  int dims;
  const Tensor& input;
  Tensor volumes;
  SlidingWindow window;
  /// Those of the result's volumes.
  Dims sizes;

  Pooling(int dims, const Tensor& input) : dims(dims), input(input), volumes(as_volumes(input, dims)) {}

  int64_t size(int a) const { return volumes.sizes[kFirstSpatialDim + a]; }
  int64_t windows(int a) const { return sizes[kFirstSpatialDim + a]; }
  /// The dim of the volumes that is dim 1 of the input. Adaptive pooling lets dim 0 be empty, whatever it counts.
  int dim_after_first() const { return input.rank() == dims + 1 ? kFirstSpatialDim : 1; }

  Tensor new_result(DType dtype, bool may_be_channels_last, const Out& out) const {
    return window_result(input, dims, sizes, dtype, may_be_channels_last && keeps_channels_last(input, dims), out);
  }

  void slide(const Value& kernel_size, const Value& stride, const Value& padding, const Value& dilation,
             bool ceil_mode) {
    const bool has_stride = !stride.is_none() && !(stride.is_list() && stride.item_count == 0);
    window = read_window(kernel_size, has_stride ? stride : kernel_size, padding, dilation, dims);
    for (const WindowAxis& axis : window) {
      if (axis.padding > axis.kernel / 2)
        fail(Error::Argument, "padding must be at most half of kernelSize, but they are {} and {}", axis.padding,
             axis.kernel);
    }
    check_not_empty(input, dims);
    sizes = count_windows(volumes.sizes, window, dims, ceil_mode);
  }

  /// Returns whether the windows have one size and do not overlap, and so slide like any others.
  bool adapt(const Value& output_size) {
    sizes = adaptive_sizes(volumes.sizes, output_size, dims);
    bool slides = true;
    for (int a = 0; a < kWindowDims; ++a) {
      slides = slides && windows(a) != 0 && size(a) % windows(a) == 0 && size(a) <= INT32_MAX;
      if (slides) window[a].kernel = window[a].stride = size(a) / windows(a);
    }
    if (!slides) window.fill({.kernel = kAdaptive});
    return slides;
  }

  static Dims adaptive_sizes(Dims sizes, const Value& output_size, int dims) {
    if (output_size.is_list() && output_size.item_count != static_cast<size_t>(dims))
      fail(Error::Argument, "outputSize must be one number or a list of {}, but has {}", dims, output_size.item_count);
    for (int i = 0; i < dims; ++i) {
      const Value& entry = output_size.is_list() ? output_size.items()[i] : output_size;
      if (!entry.is_none() || !output_size.is_list()) sizes[sizes.size() - dims + i] = entry.to_int();
    }
    check_shape(sizes);
    return sizes;
  }

  /// Wide windows that lie apart and have no padding are lines to reduce. If so, `lines` has them in its last dims.
  bool has_lines(Tensor& lines) const {
    const WindowAxis& last = window.back();
    if (last.kernel == kAdaptive) return false;
    const bool is_whole = windows(0) * windows(1) * windows(2) == 1;
    if (!is_whole && (last.kernel < tuned::kWideWindow || last.stride < last.kernel)) return false;
    lines = volumes;
    for (int a = 0; a < kWindowDims; ++a) {
      const WindowAxis& axis = window[a];
      if (axis.padding != 0 || (windows(a) - 1) * axis.stride + axis.extent() > size(a)) return false;
      const int dim = kFirstSpatialDim + a;
      lines.insert_dim(lines.rank(), axis.kernel, lines.strides[dim] * axis.dilation);
      lines.sizes[dim] = windows(a);
      lines.strides[dim] *= axis.stride;
    }
    chosen(Strategy::PoolingReduced);
    return true;
  }

  Results largest(bool return_indices, bool may_be_channels_last, const Out& out) const;
  Tensor average(bool count_include_pad, std::optional<int64_t> divisor_override, const Out& out) const;
};

constexpr int64_t kLineDims[] = {-3, -2, -1};

Results Pooling::largest(bool return_indices, bool may_be_channels_last, const Out& out) const {
  const Tensor values = new_result(input.dtype, may_be_channels_last, return_indices ? Out{} : out);
  const Tensor target = as_volumes(values, dims);
  if (!return_indices) {
    if (values.empty()) return values;
    Tensor lines;
    if (has_lines(lines)) {
      amax(lines, kLineDims, false, into(target));
    } else {
      max_of_windows(target, volumes, window);
    }
    return values;
  }
  const Tensor indices = new_result(DType::Int64, may_be_channels_last, {});
  if (!values.empty()) argmax_of_windows(target, as_volumes(indices, dims), volumes, window);
  return {values, indices};
}

Tensor Pooling::average(bool count_include_pad, std::optional<int64_t> divisor_override, const Out& out) const {
  Tensor result = new_result(input.dtype, dims < kWindowDims, out);
  if (result.empty()) return result;
  const Tensor target = as_volumes(result, dims);
  const DType dtype = accumulate_dtype(input.dtype);
  // Windows at the edges may count fewer elements. Then each has a divisor of its own, in `counts`.
  double divisor = divisor_override.value_or(1);
  Tensor counts = scalar_tensor(divisor_override.value_or(1), dtype);
  bool is_uniform = is_floating(dtype);
  for (int a = 0; a < kWindowDims && !divisor_override; ++a) {
    const WindowAxis& axis = window[a];
    const int64_t margin = count_include_pad ? axis.padding : 0;
    const auto count_at = [&](int64_t i) {
      const int64_t start = i * axis.stride - axis.padding;
      return std::min(start + axis.kernel, size(a) + margin) - std::max(start, -margin);
    };
    const bool is_full = count_at(0) == axis.kernel && count_at(windows(a) - 1) == axis.kernel;
    Tensor along = temporary_tensor({is_full ? 1 : windows(a)}, DType::Int64);
    for (int64_t i = 0; i < along.sizes[0]; ++i) along.data<int64_t>()[i] = count_at(i);
    while (along.rank() < kWindowDims - a) along.insert_dim(1, 1, 0);
    counts = mul(counts, along);
    divisor *= axis.kernel;
    is_uniform &= is_full;
  }
  Tensor lines;
  const bool reduces = has_lines(lines);
  if (is_uniform && !reduces) {
    sum_of_windows(target, volumes, window, divisor);
    return result;
  }
  const Tensor sums = dtype == input.dtype && result.origin == Tensor::kFresh ? target : new_tensor_like(target, dtype);
  if (reduces) {
    sum(lines, kLineDims, false, dtype, into(sums));
  } else {
    sum_of_windows(sums, volumes, window, 1);
  }
  const Value rounding{.kind = is_floating(dtype) ? Value::Kind::None : Value::Kind::Text, .text = "trunc"};
  div_rounding({sums}, {counts}, rounding, into(target));
  return result;
}

}  // namespace

Results max_pooling(int dims, const Tensor& input, const Value& kernel_size, const Value& stride, const Value& padding,
                    const Value& dilation, bool ceil_mode, bool return_indices, const Out& out) {
  Pooling pooling(dims, input);
  pooling.slide(kernel_size, stride, padding, dilation, ceil_mode);
  // PyTorch has a kernel of its own for signals without indices.
  const bool is_general = dims > 1 || return_indices;
  check_arithmetic(input.dtype);
  check_float_unless(is_integer(input.dtype), input.dtype);
  return pooling.largest(return_indices, is_general, out);
}

Tensor average_pooling(int dims, const Tensor& input, const Value& kernel_size, const Value& stride,
                       const Value& padding, bool ceil_mode, bool count_include_pad,
                       std::optional<int64_t> divisor_override, const Out& out) {
  Pooling pooling(dims, input);
  pooling.slide(kernel_size, stride, padding, {}, ceil_mode);
  if (divisor_override == 0) fail(Error::Argument, "divisorOverride must not be 0");
  if (dims == kWindowDims) {
    // PyTorch wants each kernel to fit into the volume without its padding.
    SlidingWindow unpadded = pooling.window;
    for (WindowAxis& axis : unpadded) axis.padding = 0;
    count_windows(pooling.volumes.sizes, unpadded, dims);
  }
  check_float_unless(input.dtype == DType::Int64, input.dtype);
  return pooling.average(count_include_pad, divisor_override, out);
}

Results adaptive_max_pooling(int dims, const Tensor& input, const Value& output_size, bool return_indices,
                             const Out& out) {
  Pooling pooling(dims, input);
  check_not_empty(input, dims, pooling.dim_after_first());
  pooling.adapt(output_size);
  check_float_unless(false, input.dtype);
  return pooling.largest(return_indices, dims < kWindowDims, out);
}

Tensor adaptive_average_pooling(int dims, const Tensor& input, const Value& output_size, const Out& out) {
  check_float_unless(false, input.dtype);
  // To one element it is a mean, which also takes an empty input, and for planes any rank.
  if (dims == 2 && input.rank() >= dims) {
    const Dims sizes = Pooling::adaptive_sizes(input.sizes, output_size, dims);
    if (sizes.back() == 1 && sizes[input.rank() - 2] == 1)
      return mean(input, IntList(kLineDims).last(dims), true, {}, out);
  }
  Pooling pooling(dims, input);
  const bool slides = pooling.adapt(output_size);
  if (pooling.windows(0) * pooling.windows(1) * pooling.windows(2) == 1)
    return mean(input, IntList(kLineDims).last(dims), true, {}, out);
  check_not_empty(input, dims, dims < kWindowDims ? kFirstSpatialDim : pooling.dim_after_first());
  if (slides || product(pooling.sizes) == 0) return pooling.average(true, {}, out);
  Tensor result = pooling.new_result(input.dtype, dims < kWindowDims, out);
  resize_by_area(as_volumes(result, dims), pooling.volumes);
  return result;
}

}  // namespace sw::ops
