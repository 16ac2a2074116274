#include "ops/softmax.h"

#include <cmath>

#include "kernels/line_math.h"

namespace sw::ops {
namespace {

constexpr Work kExpCost = 32;

/// Puts the largest element of each line in `peaks`, and returns the reducer that sums e^(x - peak).
Reducer sum_below_peaks(const Bundle& lines, DType work, char* peaks) {
  lines.fold(reducers::extreme(work, false), peaks);
  Reducer reducer = reducers::sum(work);
  reducer.prepare = line_map_kernel(LineMap::ExpOfMinus, work);
  reducer.given = peaks;
  return reducer;
}

Tensor softmax_or_log(bool takes_log, const Tensor& input, int64_t dim, std::optional<DType> dtype, const Out& out) {
  const DType result_dtype = dtype.value_or(input.dtype);
  if (!input.empty()) check_floating(result_dtype);
  const DType work = accumulator_for(result_dtype);
  const DimSet dims = dim_or_all(input, dim);
  Tensor result = out.strided(input.sizes, result_dtype);
  Tensor copy;
  const LineJob job{.input = rounded_to(input, result_dtype, copy),
                    .dims = dims,
                    .work = work,
                    .partner = &result,
                    .writes_partner = true,
                    .prepares = true,
                    .revisits = true,
                    .cost = kExpCost};
  reduce_lines(job, 0, [&](const Bundle& lines) {
    Totals totals;
    const Reducer exponentials = sum_below_peaks(lines, work, totals.first);
    lines.fold(exponentials, totals.second, Bundle::Source::Input, !takes_log);
    adjust(takes_log ? Adjustment::Log : Adjustment::Reciprocal, work, totals.second, lines.count());
    if (takes_log) return lines.emit(line_map_kernel(LineMap::MinusBoth, work), totals.first);
    lines.emit(line_map_kernel(LineMap::Times, work), totals.second, &exponentials);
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
  const DType work = accumulator_for(dtype);
  const DimSet dims = dims_or_all(input, dim);
  Tensor result = reduction_result(input, dims, keepdim, dtype, out);
  const LineJob job{.input = &input,
                    .dims = dims,
                    .work = work,
                    .results = {&result},
                    .prepares = true,
                    .revisits = true,
                    .cost = kExpCost};
  reduce_lines(job, -INFINITY, [&](const Bundle& lines) {
    Totals totals;
    lines.fold(sum_below_peaks(lines, work, totals.first), totals.second);
    adjust(Adjustment::Log, work, totals.second, lines.count());
    adjust(Adjustment::PlusIfFinite, work, totals.first, lines.count(), 0, totals.second);
    lines.write(0, totals.first, work);
  });
  return result;
}

}  // namespace sw::ops
