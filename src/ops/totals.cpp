#include "ops/totals.h"

#include <algorithm>
#include <cmath>

#include "kernels/line_math.h"
#include "ops/extremes.h"

namespace sw::ops {
namespace {

enum class Total : uint8_t { Sum, Product, Mean, Count };

Tensor total(Total kind, const Tensor& input, DimSet dims, Flag keepdim, DType dtype, const Out& out) {
  const bool multiplies = kind == Total::Product;
  Tensor result = reduction_result(input, dims, keepdim, dtype, out);
  if (dtype == DType::Bool) {
    test_lines(input, dims, multiplies, result);
    return result;
  }
  const DType accumulator = accumulator_for(dtype);
  Tensor copy;
  LineJob job{&rounded_to(input, dtype, copy), dims, accumulator, {&result}};
  job.widens = accumulator == DType::Int64 && !multiplies && (kind == Total::Count || is_mask(input.dtype));
  if (job.widens) job.work = kind == Total::Count ? DType::Bool : input.dtype;
  const Reducer reducer =
      multiplies ? reducers::product(accumulator) : reducers::sum(job.widens ? DType::UInt8 : accumulator);
  reduce_lines(job, kind == Total::Mean ? NAN : (multiplies ? 1 : 0), [&](const Bundle& lines) {
    Totals totals;
    lines.fold(reducer, totals.first);
    if (kind == Total::Mean) {
      adjust(Adjustment::OverNumber, accumulator, totals.first, lines.count(), line_length(input, dims));
    }
    lines.write(0, totals.first, accumulator);
  });
  return result;
}

Tensor spread(bool takes_root, const Tensor& input, const Value& dim, Flag unbiased, Flag keepdim,
              std::optional<double> correction, const Out& out) {
  if (int{dim.is_bool()} + int{unbiased.has_value()} + int{correction.has_value()} > 1) {
    fail(Error::Argument, "give only one of unbiased and correction");
  }
  if (dim.is_bool()) unbiased = dim.to_bool();
  check_floating(input.dtype);
  const DimSet dims = dims_or_all(input, dim.is_none() || dim.is_bool() ? DimList() : dim.to_ints());
  const auto length = static_cast<double>(line_length(input, dims));
  const double freedom = std::max(0.0, length - correction.value_or(unbiased.value_or(true) ? 1 : 0));
  Tensor result = reduction_result(input, dims, keepdim, input.dtype, out);
  const LineJob job{.input = &input,
                    .dims = dims,
                    .work = accumulator_for(input.dtype),
                    .results = {&result},
                    .widens = true,
                    .cost = 12};
  reduce_lines(job, NAN, [&](const Bundle& lines) {
    constexpr DType kWide = DType::Float64;
    const size_t count = lines.count();
    Totals centers;
    Totals sums;
    // Measured from any element of the line, float64 sums leave a float32 result all its digits.
    lines.sample(centers.first, kWide);
    const Reducer moments = reducers::moments(job.work, centers.first);
    lines.fold(moments, sums.first);
    if (job.work == kWide) {
      // A float64 result needs them from the mean.
      adjust(Adjustment::OverNumber, kWide, sums.first, count, length);
      adjust(Adjustment::PlusIfFinite, kWide, centers.first, count, 0, sums.first);
      lines.fold(moments, sums.first);
    }
    adjust(Adjustment::MinusSquareBy, kWide, sums.second, count, length, sums.first);
    adjust(Adjustment::OverNumber, kWide, sums.second, count, freedom);
    if (takes_root) adjust(Adjustment::Sqrt, kWide, sums.second, count);
    lines.write(0, sums.second, kWide);
  });
  return result;
}

}  // namespace

Tensor sum(const Tensor& input, DimList dim, Flag keepdim, std::optional<DType> dtype, const Out& out) {
  return total(Total::Sum, input, dims_or_all(input, dim), keepdim, total_dtype(input, dtype), out);
}

Tensor prod(const Tensor& input, std::optional<int64_t> dim, Flag keepdim, std::optional<DType> dtype, const Out& out) {
  return total(Total::Product, input, dim_or_all(input, dim), keepdim, total_dtype(input, dtype), out);
}

Tensor mean(const Tensor& input, DimList dim, Flag keepdim, std::optional<DType> dtype, const Out& out) {
  check_floating(dtype.value_or(input.dtype));
  return total(Total::Mean, input, dims_or_all(input, dim), keepdim, dtype.value_or(input.dtype), out);
}

Tensor count_nonzero(const Tensor& input, DimList dim, const Out& out) {
  return total(Total::Count, input, dims_or_all(input, dim), false, DType::Int64, out);
}

Tensor var(const Tensor& input, const Value& dim, Flag unbiased, Flag keepdim, std::optional<double> correction,
           const Out& out) {
  return spread(false, input, dim, unbiased, keepdim, correction, out);
}

Tensor std_dev(const Tensor& input, const Value& dim, Flag unbiased, Flag keepdim, std::optional<double> correction,
               const Out& out) {
  return spread(true, input, dim, unbiased, keepdim, correction, out);
}

}  // namespace sw::ops
