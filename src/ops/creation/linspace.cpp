#include "ops/creation/linspace.h"

#include "engine/copy/copy.h"
#include "engine/creation/ranges.h"
#include "ops/copy/copy.h"

namespace sw::ops {

Tensor linspace(const Operand& start, const Operand& end, int64_t steps, OptionalDType dtype, const Out& out) {
  if (steps < 0) fail(Error::Argument, "steps must not be negative, but is {}", steps);
  const DType type = dtype.value_or(out.dtype_or(DType::Float32));
  if (type == DType::Bool && steps > 1) fail(Error::DType, "cannot count in bool");
  Tensor result = out.contiguous({steps}, type);
  if (steps == 0) return result;
  const Tensor only = converted_value(start, type);
  if (steps == 1) {
    copy_elements(result, only);
    return result;
  }
  fill_linspace(result, first_element(only).real, first_element(converted_value(end, type)).real);
  return result;
}

}  // namespace sw::ops
