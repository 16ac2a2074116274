#include "ops/index/masked.h"

#include "core/promotion.h"
#include "engine/copy/copy.h"
#include "engine/fusion/fusion.h"
#include "engine/index/mask.h"
#include "ops/common/whole_numbers.h"
#include "ops/copy/copy.h"
#include "ops/index/index.h"
#include "ops/view/dim_views.h"
#include "ops/view/split.h"

namespace sw::ops {
namespace {

/// The shape that a tensor and its mask broadcast to.
Dims masked_shape(const Tensor& input, const Tensor& mask) {
  if (mask.dtype != DType::Bool) fail(Error::DType, "a mask must be bool, not {}; convert it with .bool()", mask.dtype);
  return broadcast_shapes(input.sizes, mask.sizes);
}

}  // namespace

Results where(const Tensor& condition, const Value& input, const Value& other, const Out& out) {
  if (input.is_none() && other.is_none()) {
    fusion::opt_out();
    return nonzero(condition, true, out);
  }
  if (!is_mask(condition.dtype))
    fail(Error::DType, "condition must be bool, not {}; convert it with .bool()", condition.dtype);
  const Operand& yes = input.to_operand();
  const Operand& no = other.to_operand();
  const DType dtype = result_type({{&yes, &no}});
  check_whole_numbers_fit(dtype, {{&yes, &no}}, out);
  for (const Value* value : {&input, &other}) {
    if (value->is_number() && !is_floating(dtype)) check_fits(value->number, dtype);
  }
  const Dims sizes = broadcast_shapes(broadcast_shapes(condition.sizes, yes.sizes), no.sizes);
  const Tensor result = out.pointwise(sizes, dtype, {{&condition, &yes, &no}});
  if (result.dtype != dtype) out.fitted(sizes, dtype);
  select_into(result, condition, yes, no);
  return result;
}

Tensor masked_fill(const Tensor& input, const Tensor& mask, const Operand& value, const Out& out) {
  Tensor result = row_major_result(masked_shape(input, mask), input.dtype, out);
  const Tensor filler = fill_value(value, input.dtype);
  if (value.dtype == DType::Complex128 && input.dtype == DType::Complex64) {
    for (const double part : std::span(value.data<double>(), 2)) check_fits(part, DType::Float32);
  }
  select_into(result, mask, filler, input);
  return result;
}

Tensor masked_select(const Tensor& input, const Tensor& mask, const Out& out) {
  const CountedMask counted(mask, masked_shape(input, mask));
  Tensor result = out.contiguous({counted.count()}, input.dtype);
  counted.gather(result.data(), input);
  return result;
}

Tensor masked_scatter(const Tensor& input, const Tensor& mask, const Tensor& source, const Out& out) {
  check_values_dtype(input, source);
  Tensor result = row_major_result(masked_shape(input, mask), input.dtype, out);
  const CountedMask counted(apart_from(mask, result), result.sizes);
  if (source.numel() < counted.count()) {
    fail(Error::Shape, "the mask has {} true entries, but source has only {} elements", counted.count(),
         source.numel());
  }
  const Tensor values = apart_from(narrow(flattened(source), 0, 0, counted.count()), result);
  assign(result, input);
  counted.scatter(result, values.data(), values.step(0), scatter_kernel(result.width()));
  return result;
}

Results nonzero(const Tensor& input, std::optional<bool> as_tuple, const Out& out) {
  if (!as_tuple.value_or(false)) return argwhere(input, out);
  return unbind(argwhere(with_min_rank(input, 1), {}), 1);
}

Tensor argwhere(const Tensor& input, const Out& out) {
  const CountedMask counted(input, input.sizes);
  Tensor result = out.contiguous({counted.count(), input.rank()}, DType::Int64);
  counted.coordinates(result.data());
  return result;
}

}  // namespace sw::ops
