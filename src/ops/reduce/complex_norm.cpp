#include "ops/reduce/complex_norm.h"

#include "engine/copy/copy.h"
#include "ops/pointwise/complex.h"
#include "ops/reduce/norm.h"

namespace sw::ops {

Tensor complex_norm(const Tensor& input, const Value& p, DimList dim, Flag keepdim, std::optional<DType> dtype,
                    const Out& out) {
  const DType type = dtype.value_or(input.dtype);
  if (is_complex(type) != is_complex(input.dtype))
    fail(Error::DType, "dtype is {}, but must be complex exactly if the input is, which is {}", type, input.dtype);
  if (!is_complex(type)) return norm(input, p, dim, keepdim, dtype, out);
  return norm(complex_abs(type == DType::Complex128 ? as_dtype(input, type) : input), p, dim, keepdim, to_real(type),
              out);
}

}  // namespace sw::ops
