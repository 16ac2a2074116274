#include "ops/reduce/cummax.h"

#include "engine/copy/copy.h"
#include "engine/reduce/cummax.h"
#include "kernels/reduce/scan.h"

namespace sw::ops {
namespace {

Results extremes_so_far(bool smallest, const Tensor& input, int64_t dim) {
  const int along = wrap_dim(dim, input.rank());
  check_arithmetic(input.dtype);
  const DType work = accumulate_dtype(input.dtype);
  check_room(input.numel() * (width_of(work) + sizeof(int64_t)));
  const Tensor values = new_tensor(input.sizes, work);
  const Tensor indices = new_tensor(input.sizes, DType::Int64);
  if (!input.empty()) scan_extremes(values, indices, as_contiguous(input, work), along, smallest);
  return {as_dtype(values, input.dtype), indices};
}

}  // namespace

Results cummax(const Tensor& input, int64_t dim) { return extremes_so_far(false, input, dim); }
Results cummin(const Tensor& input, int64_t dim) { return extremes_so_far(true, input, dim); }

Tensor logcumsumexp(const Tensor& input, int64_t dim, const Out& out) {
  const DimSet dims = dim_or_all(input, dim);
  check_floating(input.dtype);
  Tensor result = out.strided(input.sizes, input.dtype);
  const ReduceJob job{.input = &input,
                      .dims = dims,
                      .work = DType::Float64,
                      .other = &result,
                      .writes_other = true,
                      .in_order = true,
                      .cost = 250};
  run_reduction(job, 0, [](const Bundle& lines) {
    Accumulators carried;
    lines.emit(log_sum_exp_scan, carried.first);
  });
  return result;
}

}  // namespace sw::ops
