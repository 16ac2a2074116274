#include "ops/creation/like.h"

#include "engine/copy/copy.h"
#include "ops/common/whole_numbers.h"

namespace sw::ops {

Tensor empty_like(const Tensor& input, OptionalDType dtype, const Value& memory_format, const Out& out) {
  const Dims strides = strides_in_format(input, memory_format.to_memory_format(MemoryFormat::Preserve));
  Tensor result = out.strided(input.sizes, dtype.value_or(input.dtype));
  if (result.origin == Tensor::kFresh) result.strides = strides;
  return result;
}

Tensor full_like(const Tensor& input, const Scalar& fill_value, OptionalDType dtype, const Value& memory_format,
                 const Out& out) {
  if (!dtype) check_no_fraction(fill_value, input.dtype);
  Tensor result = empty_like(input, dtype, memory_format, out);
  fill(result, fill_value);
  return result;
}

Tensor new_empty(const Tensor& input, IntList size, OptionalDType dtype, const Out& out) {
  return empty(size, dtype.value_or(input.dtype), {}, out);
}

Tensor new_full(const Tensor& input, IntList size, const Scalar& fill_value, OptionalDType dtype, const Out& out) {
  if (!dtype) check_no_fraction(fill_value, input.dtype);
  return full(size, fill_value, dtype.value_or(input.dtype), out);
}

}  // namespace sw::ops
