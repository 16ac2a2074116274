#include "ops/window/fold.h"

#include <utility>

#include "engine/copy/copy.h"
#include "engine/window/tuning.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/window/arguments.h"

namespace sw::ops {
namespace {

constexpr int kDims = 2;

int64_t taps_of(const SlidingWindow& window) { return window[1].kernel * window[2].kernel; }

/// A view of `matrices` with a dim for the channels, and three each for taps and windows. `sizes` counts the windows.
Tensor as_columns(const Tensor& matrices, const SlidingWindow& window, const Dims& sizes) {
  Tensor columns = matrices;
  if (columns.rank() == kDims) columns.insert_dim(0, 1, 0);
  const int64_t tap = columns.strides[1];
  const int64_t position = columns.strides[2];
  columns.sizes = {sizes[0], sizes[1], 1, window[1].kernel, window[2].kernel, 1, sizes[3], sizes[4]};
  columns.strides = {
      columns.strides[0], tap * taps_of(window), 0, tap * window[2].kernel, tap, 0, position * sizes[4], position};
  return columns;
}

}  // namespace

Tensor im2col(const Tensor& input, const Value& kernel_size, const Value& dilation, const Value& padding,
              const Value& stride, const Out& out) {
  check_not_empty(input, kDims);
  const Tensor volumes = as_volumes(input, kDims);
  const SlidingWindow window = read_window(kernel_size, stride, padding, dilation, kDims);
  const Dims sizes = count_windows(volumes.sizes, window, kDims);
  check_float_unless(input.dtype == DType::Bool || is_complex(input.dtype), input.dtype);
  const Dims batched{sizes[0], checked_mul(sizes[1], taps_of(window)), checked_mul(sizes[3], sizes[4])};
  const Tensor zero = scalar_tensor(0, input.dtype);
  Tensor result = out.strided(batched.range(input.rank() == kDims + 1 ? 1 : 0, 3), input.dtype);
  if (!result.empty()) unfold_windows(as_columns(result, window, sizes), volumes, window, zero);
  return result;
}

Tensor fold(const Tensor& input, const Value& output_size, const Value& kernel_size, const Value& dilation,
            const Value& padding, const Value& stride, const Out& out) {
  check_not_empty(input, 1);
  const Tensor matrices = as_volumes(input, 1);
  if (output_size.is_none()) output_size.fail_expected("an integer or an array of them");
  const AxisValues image = read_axes(output_size, kDims, 1, 1);
  SlidingWindow window = read_window(kernel_size, stride, padding, dilation, kDims);
  const Dims volumes{matrices.sizes[0], matrices.sizes[1] / taps_of(window), 1, image[1], image[2]};
  const Dims sizes = count_windows(volumes, window, kDims);
  if (matrices.sizes[1] % taps_of(window) != 0 || matrices.sizes.back() != checked_mul(sizes[3], sizes[4])) {
    fail(Error::Shape, "needs a multiple of {} rows, and a column for each of {} by {} windows, not shape {}",
         taps_of(window), sizes[3], sizes[4], input.sizes);
  }
  check_float_unless(input.dtype == DType::Bool, input.dtype);
  Dims shape{volumes[0], volumes[1], image[1], image[2]};
  if (input.rank() == kDims) shape.erase(0);
  Tensor result = out.strided(shape, input.dtype);
  if (result.empty()) return result;
  fill(result, 0);
  Tensor columns = as_columns(input, window, sizes);
  bool overlaps = false;
  for (int a = 0; a < kWindowDims; ++a) {
    WindowAxis& axis = window[a];
    overlaps |= axis.phases() < axis.kernel;
    // Taps that overlap are added one after the other. If the windows are far fewer, the two change places.
    const int dim = kFirstSpatialDim + a;
    if (axis.kernel / axis.phases() < tuning::window::kTapsPerWindow * sizes[dim]) continue;
    axis = {sizes[dim], axis.dilation, axis.stride, axis.padding};
    std::swap(columns.sizes[dim], columns.sizes[dim + kWindowDims]);
    std::swap(columns.strides[dim], columns.strides[dim + kWindowDims]);
  }
  for_each_tap_run(columns, as_volumes(result, kDims), window, [&](const Tensor& part, const Tensor& view) {
    if (!overlaps) return copy_elements(view, part);
    const AllocationScope scope;
    add(view, part, {}, Out(&view, true, false));
  });
  return result;
}

}  // namespace sw::ops
