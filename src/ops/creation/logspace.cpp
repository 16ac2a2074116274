#include "ops/creation/logspace.h"

#include <cmath>

#include "engine/copy/copy.h"
#include "kernels/simd/math.h"
#include "ops/copy/copy.h"
#include "ops/creation/linspace.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/pointwise/transcendental.h"

namespace sw::ops {

Tensor logspace(const Operand& start, const Operand& end, int64_t steps, std::optional<double> base,
                OptionalDType dtype, const Out& out) {
  const DType type = dtype.value_or(out.dtype_or(DType::Float32));
  if (steps > 1) check_arithmetic(type);
  if (type == DType::Bool && steps > 1) fail(Error::DType, "cannot count in bool");
  // As in PyTorch, the ends are rounded to the dtype, unless there is no step between them.
  const DType ends = steps > 1 ? type : DType::Float64;
  const Tensor powers =
      linspace({converted_value(start, ends)}, {converted_value(end, ends)}, steps, DType::Float64, {});
  const Out in_place(&powers, true, false);
  const double radix = base.value_or(10);
  if (is_floating(type) && type != DType::Float64 && radix > 1 && radix < HUGE_VAL) {
    // Faster than pow, and what it loses is far below the precision of the result.
    exp(mul(powers, number_tensor(math::log(radix)), in_place), in_place);
  } else {
    pow(number_tensor(radix), powers, in_place);
  }
  return as_dtype(powers, type);
}

}  // namespace sw::ops
