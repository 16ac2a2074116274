#include "ops/scans.h"

#include "core/overlap.h"
#include "kernels/scan.h"

namespace sw::ops {
namespace {

Tensor scan(bool multiplies, const Tensor& input, int64_t dim, std::optional<DType> dtype, const Out& out) {
  const DType result_dtype = total_dtype(input, out.is_in_place() ? dtype.value_or(input.dtype) : dtype);
  const DimSet dims = dim_or_all(input, dim);
  if (result_dtype == DType::Bool && input.rank() != 0 && !input.empty()) {
    fail(Error::DType, "running totals cannot be {}", result_dtype);
  }
  const bool overwrites = out.is_in_place() && !may_overlap_itself(input);
  Tensor result = overwrites ? out.fitted(input.sizes, result_dtype) : out.strided(input.sizes, result_dtype);
  Tensor copy;
  const LineJob job{.input = &rounded_to(input, result_dtype, copy),
                    .dims = dims,
                    .work = accumulator_for(result_dtype),
                    .partner = &result,
                    .writes_partner = true,
                    .in_order = true,
                    .widens = true,
                    .cost = 16};
  reduce_lines(job, 0, [&](const Bundle& lines) {
    Totals carried;
    lines.emit(scan_kernel(job.work, multiplies), carried.first);
  });
  return result;
}

}  // namespace

Tensor cumsum(const Tensor& input, int64_t dim, std::optional<DType> dtype, const Out& out) {
  return scan(false, input, dim, dtype, out);
}

Tensor cumprod(const Tensor& input, int64_t dim, std::optional<DType> dtype, const Out& out) {
  return scan(true, input, dim, dtype, out);
}

}  // namespace sw::ops
