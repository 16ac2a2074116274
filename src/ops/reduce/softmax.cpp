#include "ops/reduce/softmax.h"

#include <cmath>

#include "kernels/reduce/project.h"
#include "ops/pointwise/arithmetic.h"

namespace sw::ops {
namespace {

constexpr Work kExpCost = 32;

/// Puts the largest element of each line in `peaks`, and returns the reducer that sums e^(x - peak).
Reducer sum_below_peaks(const Bundle& lines, DType work, char* peaks) {
  lines.reduce(reducers::extreme(work, false), peaks);
  Reducer reducer = reducers::sum(work);
  reducer.prepare = projection_kernel(Projection::ExpOfMinus, work);
  reducer.given = peaks;
  return reducer;
}

Tensor softmax_or_log(bool takes_log, const Tensor& input, int64_t dim, std::optional<DType> dtype, const Out& out) {
  const DType result_dtype = dtype.value_or(input.dtype);
  if (!input.empty()) check_floating(result_dtype);
  const DType work = accumulate_dtype(result_dtype);
  const DimSet dims = dim_or_all(input, dim);
  Tensor result = out.strided(input.sizes, result_dtype);
  Tensor copy;
  const ReduceJob job{.input = rounded_to(input, result_dtype, copy),
                      .dims = dims,
                      .work = work,
                      .other = &result,
                      .writes_other = true,
                      .prepares = true,
                      .revisits = true,
                      .cost = kExpCost};
  run_reduction(job, 0, [&](const Bundle& lines) {
    Accumulators accumulators;
    const Reducer exponentials = sum_below_peaks(lines, work, accumulators.first);
    lines.reduce(exponentials, accumulators.second, Bundle::Source::Input, !takes_log);
    adjust(takes_log ? Adjustment::Log : Adjustment::Reciprocal, work, accumulators.second, lines.count());
    if (takes_log) return lines.emit(projection_kernel(Projection::MinusBoth, work), accumulators.first);
    lines.emit(projection_kernel(Projection::Times, work), accumulators.second, &exponentials);
  });
  return result;
}

}  // namespace

Tensor softmax(const Tensor& input, int64_t dim, std::optional<DType> dtype, const Out& out) {
  return softmax_or_log(false, input, dim, dtype, out);
}

Tensor log_softmax(const Tensor& input, int64_t dim, std::optional<DType> dtype, const Out& out) {
  return softmax_or_log(true, input, dim, dtype, out);
}

Tensor logsumexp(const Tensor& input, IntList dim, Flag keepdim, const Out& out) {
  const DType dtype = is_floating(input.dtype) ? input.dtype : DType::Float32;
  const DType work = accumulate_dtype(dtype);
  const DimSet dims = dims_or_all(input, dim);
  Tensor result = reduction_result(input, dims, keepdim, dtype, out);
  const ReduceJob job{.input = &input,
                      .dims = dims,
                      .work = work,
                      .results = {&result},
                      .prepares = true,
                      .revisits = true,
                      .cost = kExpCost};
  run_reduction(job, -INFINITY, [&](const Bundle& lines) {
    Accumulators accumulators;
    lines.reduce(sum_below_peaks(lines, work, accumulators.first), accumulators.second);
    adjust(Adjustment::Log, work, accumulators.second, lines.count());
    adjust(Adjustment::PlusIfFinite, work, accumulators.first, lines.count(), 0, accumulators.second);
    lines.write(0, accumulators.first, work);
  });
  return result;
}

Tensor softmin(const Tensor& input, int64_t dim, std::optional<DType> dtype, const Out& out) {
  return softmax(neg(input), dim, dtype, out);
}

}  // namespace sw::ops
