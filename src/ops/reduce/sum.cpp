#include "ops/reduce/sum.h"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "engine/fusion/sum.h"
#include "kernels/reduce/project.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/pointwise/comparison.h"
#include "ops/reduce/min_max.h"

namespace sw::ops {
namespace {

enum class Total : uint8_t { Sum, NanSum, Product, Mean, Count };

/// Whether a narrow dtype has a sum kernel of its own, so that it need not be converted first.
bool sums_directly(DType dtype, DType accumulator, int64_t length) {
  if (is_mask(dtype)) return accumulator == DType::Int64;
  constexpr int64_t kWorthwhile = 32;
  return dtype == DType::Float16 && accumulator == DType::Float32 && length >= kWorthwhile;
}

Tensor total(Total kind, const Tensor& input, DimSet dims, Flag keepdim, DType dtype, const Out& out) {
  const bool multiplies = kind == Total::Product;
  Tensor result = reduction_result(input, dims, keepdim, dtype, out);
  if (dtype == DType::Bool) {
    any_or_all(input, dims, multiplies, result);
    return result;
  }
  const DType accumulator = accumulate_dtype(dtype);
  const int64_t length = line_length(input, dims);
  if ((kind == Total::Sum || kind == Total::Mean) && fusion::try_sum(result, input, dims))
    return kind == Total::Sum ? result : div(result, number_tensor(length), Out(&result, true, true));
  Tensor copy;
  ReduceJob job{rounded_to(input, dtype, copy), dims, accumulator, {&result}};
  if (kind == Total::Count) {
    job.work = DType::Bool;
  } else if (!multiplies && kind != Total::NanSum && sums_directly(job.input->dtype, accumulator, length)) {
    job.work = job.input->dtype;
  }
  job.widens = job.work != accumulator;
  const Reducer reducer = kind == Total::NanSum ? reducers::nansum(accumulator)
                          : multiplies          ? reducers::product(accumulator)
                                                : reducers::sum(job.work == DType::Bool ? DType::UInt8 : job.work);
  run_reduction(job, kind == Total::Mean ? NAN : (multiplies ? 1 : 0), [&](const Bundle& lines) {
    Accumulators accumulators;
    lines.reduce(reducer, accumulators.first);
    if (kind == Total::Mean) {
      adjust(Adjustment::OverNumber, accumulator, accumulators.first, lines.count(), length);
    }
    lines.write(0, accumulators.first, accumulator);
  });
  return result;
}

/// Whether no float32 sum of squared distances from a mean can have overflowed, or lost digits to underflow.
bool squares_fit(const char* sums, const char* means, size_t count) {
  bool fit = true;
  for (size_t i = 0; i < count * sizeof(float); i += sizeof(float)) {
    const auto sum = read<float>(sums + i);
    // Near a larger mean, distances are either 0 or large enough.
    fit &= sum < INFINITY && (sum > 1e-24F || std::abs(read<float>(means + i)) > 1e-9F);
  }
  return fit;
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
  std::atomic<bool> is_out_of_range = false;
  const auto run = [&](DType work) {
    run_reduction({.input = &input, .dims = dims, .work = work, .results = {&result}, .revisits = true, .cost = 8}, NAN,
                  [&](const Bundle& lines) {
                    const size_t count = lines.count();
                    Accumulators means;
                    Accumulators sums;
                    lines.reduce(reducers::sum(work), means.first);
                    adjust(Adjustment::OverNumber, work, means.first, count, length);
                    lines.reduce(reducers::moments(work, means.first), sums.first);
                    if (work == DType::Float32 && !squares_fit(sums.second, means.first, count)) is_out_of_range = true;
                    // The sum of the distances tells how far rounding has moved the mean.
                    adjust(Adjustment::MinusSquareBy, work, sums.second, count, length, sums.first);
                    adjust(Adjustment::OverNumber, work, sums.second, count, freedom);
                    if (takes_root) adjust(Adjustment::Sqrt, work, sums.second, count);
                    lines.write(0, sums.second, work);
                  });
  };
  run(accumulate_dtype(input.dtype));
  if (is_out_of_range) run(DType::Float64);
  return result;
}

}  // namespace

Tensor sum(const Tensor& input, DimList dim, Flag keepdim, std::optional<DType> dtype, const Out& out) {
  return total(Total::Sum, input, dims_or_all(input, dim), keepdim, total_dtype(input, dtype), out);
}

Tensor nansum(const Tensor& input, DimList dim, Flag keepdim, std::optional<DType> dtype, const Out& out) {
  const DType result = total_dtype(input, dtype);
  if (!is_floating(result))
    return sum(is_floating(input.dtype) ? nan_to_num(input, 0, HUGE_VAL, -HUGE_VAL) : input, dim, keepdim, dtype, out);
  return total(Total::NanSum, input, dims_or_all(input, dim), keepdim, result, out);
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
