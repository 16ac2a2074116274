#include "ops/numpy/sampling.h"

#include <cmath>

#include "engine/copy/copy.h"
#include "engine/numpy/interpolation.h"
#include "kernels/creation/arange.h"
#include "ops/common/pointwise.h"
#include "ops/creation/factories.h"
#include "ops/index/gather.h"
#include "ops/join/cat.h"
#include "ops/numpy/arrays.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/sort/sort.h"
#include "ops/view/views.h"

namespace sw::ops {
namespace {

/// A plain number takes the precision of a tensor beside it.
DType dtype_between(const Tensor& start, const Tensor& stop) {
  if (start.number != Category::None) return stop.number != Category::None ? DType::Float64 : inexact_dtype(stop.dtype);
  return inexact_dtype(stop.number != Category::None ? start.dtype : promote_as_numpy(start.dtype, stop.dtype));
}

/// The last entry, all entries, and the first, with the outer two moved by `shift`.
Tensor wrapped_around(const Tensor& vector, double shift) {
  const Tensor offset = number_tensor(shift);
  return cat({{sub(narrow(vector, 0, -1, 1), offset), vector, add(narrow(vector, 0, 0, 1), offset)}}, 0, {});
}

}  // namespace

Tensor evenly_spaced(const Tensor& start, const Tensor& stop, int64_t count, bool has_endpoint) {
  const Tensor span = sub(stop, start);
  const Tensor gaps =
      scalar_tensor(static_cast<double>(std::max<int64_t>(has_endpoint ? count - 1 : count, 1)), span.dtype);
  const Tensor step = div(span, gaps);
  Tensor result;
  if (step.rank() == 0 && step.dtype == DType::Float64 && all_nonzero(step)) {
    result = new_tensor({count}, step.dtype);
    write_arange(result.data(), step.dtype, 0, count, first_element(start).real, first_element(step).real);
  } else {
    Tensor positions = arange(count, {}, {}, step.dtype, {});
    while (positions.rank() <= step.rank()) unsqueeze_in_place(positions, 1);
    // A step of 0 may be one that has underflowed.
    result = step.empty() || all_nonzero(step) ? mul(positions, step) : mul(div(positions, gaps), span);
    add(result, start, {}, Out(&result, true, false));
  }
  if (has_endpoint && count > 1) copy_elements(select(result, 0, -1), stop);
  return result;
}

Tensor numpy_linspace(const Operand& start, const Operand& stop, std::optional<int64_t> num, Flag endpoint,
                      std::optional<DType> dtype) {
  const int64_t count = num.value_or(50);
  if (count < 0) fail(Error::Argument, "num must not be negative, but is {}", count);
  const DType precision = dtype_between(start, stop);
  const auto end = [&](const Tensor& given) {
    Tensor tensor = as_dtype(given, precision);
    tensor.number = Category::None;
    return tensor;
  };
  const Tensor points = evenly_spaced(end(start), end(stop), count, endpoint != false);
  const DType type = dtype.value_or(precision);
  return as_dtype(is_integer(type) ? floor(points, Out(&points, true, true)) : points, type);
}

Tensor numpy_interp(const Value& x, const Value& xp, const Value& fp, std::optional<double> left,
                    std::optional<double> right, std::optional<double> period) {
  Tensor places = as_array(x);
  Tensor knots = as_contiguous(as_vector(xp), DType::Float64);
  Tensor values = as_contiguous(as_vector(fp), DType::Float64);
  if (knots.sizes != values.sizes) fail(Error::Shape, "xp has shape {}, but fp has {}", knots.sizes, values.sizes);
  if (period) {
    if (*period == 0) fail(Error::Argument, "period must not be 0");
    const double length = std::abs(*period);
    places = remainder(as_dtype(places, DType::Float64), number_tensor(length));
    const TensorList sorted = sort(remainder(knots, number_tensor(length)), 0, {}, {}).tensors;
    knots = wrapped_around(sorted[0], length);
    values = wrapped_around(index_select(values, 0, sorted[1], {}), 0);
    left = right = std::nullopt;
  }
  const auto count = static_cast<size_t>(knots.numel());
  const auto* heights = values.data<double>();
  Tensor result = new_tensor(places.sizes, DType::Float64);
  interpolate_polyline(
      result, places,
      {knots.data<double>(), heights, count - 1, left.value_or(heights[0]), right.value_or(heights[count - 1])});
  return result;
}

}  // namespace sw::ops
