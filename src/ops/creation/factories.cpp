#include "ops/creation/factories.h"

#include <algorithm>
#include <cmath>

#include "engine/copy/copy.h"
#include "engine/creation/ranges.h"
#include "kernels/copy/convert.h"

namespace sw::ops {
namespace {

int64_t count_integers(int64_t start, int64_t end, int64_t step) {
  if (start == end) return 0;
  const auto distance = static_cast<uint64_t>(step > 0 ? end - start : start - end);
  return static_cast<int64_t>(
      std::min<uint64_t>((distance - 1) / static_cast<uint64_t>(step > 0 ? step : -step) + 1, INT64_MAX));
}

}  // namespace

Tensor empty(IntList size, OptionalDType dtype, const Value& memory_format, const Out& out) {
  const MemoryFormat format = memory_format.to_memory_format(MemoryFormat::Contiguous);
  Tensor result = out.strided(size, dtype.value_or(out.dtype_or(DType::Float32)));
  if (result.origin == Tensor::kFresh) result.strides = strides_in_format(result, format);
  return result;
}

Tensor zeros(IntList size, OptionalDType dtype, const Out& out) { return full(size, 0.0, dtype, out); }

Tensor ones(IntList size, OptionalDType dtype, const Out& out) { return full(size, 1.0, dtype, out); }

Tensor full(IntList size, const Scalar& fill_value, OptionalDType dtype, const Out& out) {
  const DType natural = fill_value.is_bigint || fill_value.category == Category::Bool
                            ? default_dtype(fill_value.category)
                            : DType::Float32;
  if (!dtype && !out.is_given() && fill_value.may_be_float() &&
      static_cast<float>(fill_value.real) != fill_value.real) {
    fail(Error::DType,
         "{} is ambiguous: float32 would round it. Write {}n for Python's int, or give { dtype: 'float32' } for its "
         "{}.0",
         fill_value, fill_value, fill_value);
  }
  Tensor result = out.strided(size, dtype.value_or(out.dtype_or(natural)));
  fill(result, fill_value);
  return result;
}

Tensor arange(std::optional<Scalar> start, std::optional<Scalar> end, std::optional<Scalar> step, OptionalDType dtype,
              const Out& out) {
  if (!end) std::swap(start, end);
  if (!end) fail(Error::Argument, "end must be a number, but is missing");
  const Scalar first = start.value_or(0);
  const Scalar stride = step.value_or(1);
  const bool has_float = first.is_float() || end->is_float() || stride.is_float();
  const DType type = dtype.value_or(out.dtype_or(has_float ? DType::Float32 : DType::Int64));
  if (type == DType::Bool) fail(Error::DType, "cannot count in bool");
  if (stride.real == 0) fail(Error::Argument, "step must not be 0");
  const double steps = (end->real - first.real) / stride.real;
  const bool runs_backwards =
      has_float ? steps < 0 : end->integer != first.integer && (end->integer < first.integer) == (stride.integer > 0);
  if (!std::isfinite(steps) || runs_backwards || end->exceeds_int64() || first.exceeds_int64()) {
    fail(Error::Argument, "cannot count from {} to {} in steps of {}", first, *end, stride);
  }
  const int64_t count =
      has_float ? Scalar(std::ceil(steps)).integer : count_integers(first.integer, end->integer, stride.integer);

  Tensor result = out.contiguous({count}, type);
  fill_arange(result, first, stride);
  return result;
}

Tensor from_numbers(const Tensor& numbers, DType dtype) {
  const auto count = static_cast<size_t>(numbers.numel());
  const auto check_extremes = [&]<class T>(const T* values) {
    // The first comparison is false for NaN, which so becomes the lowest and stays it.
    Tensor lowest = numbers;
    Tensor highest = numbers;
    T low = values[0];
    T high = low;
    for (size_t i = 1; i < count && !std::isnan(low); ++i) {
      if (!(values[i] >= low)) low = values[lowest.offset = i];
      if (values[i] > high) high = values[highest.offset = i];
    }
    for (const Tensor* extreme : {&lowest, &highest}) {
      const Scalar value = first_element(*extreme);
      check_fits(value.is_float() && std::abs(value.real) < 0x1p63 ? Scalar(value.integer) : value, dtype);
    }
  };
  if (is_integer(dtype) && count != 0) {
    if (numbers.dtype == DType::Float64) check_extremes(numbers.data<double>());
    if (numbers.dtype == DType::Int32 && width_of(dtype) < 4) check_extremes(numbers.data<int32_t>());
  }
  return as_dtype(numbers, dtype);
}

}  // namespace sw::ops
