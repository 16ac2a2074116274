#include "core/scalar.h"

#include <cfloat>
#include <cmath>

namespace sw {
namespace {

double largest_finite(DType dtype) {
  switch (dtype) {
    case DType::Float16: return 65504;
    case DType::BFloat16: return 0x1.FEp127;
    case DType::Float32: return FLT_MAX;
    default: return DBL_MAX;
  }
}

bool fits(const Scalar& value, DType dtype) {
  if (dtype == DType::Bool) return true;
  if (is_floating(dtype)) return !std::isfinite(value.real) || std::abs(value.real) <= largest_finite(dtype);
  const bool is_signed = is_signed_integer(dtype);
  if (!value.is_float() && width_of(dtype) == 8) return !is_signed || !value.exceeds_int64();
  const auto highest = static_cast<double>(UINT64_MAX >> (64 - 8 * width_of(dtype) + (is_signed ? 1 : 0)));
  const double lowest_unsigned = value.is_float() ? 0 : -highest;
  return value.real >= (is_signed ? -highest - 1 : lowest_unsigned) && value.real <= highest;
}

}  // namespace

void check_fits(const Scalar& value, DType dtype) {
  if (!fits(value, dtype)) fail(Error::Argument, "{} does not fit in {}", value, dtype);
}

Tensor number_tensor(const Scalar& value) {
  const bool as_real = value.is_float() || (value.real == 0 && std::signbit(value.real));
  Tensor tensor{allocate_temporary(8), 8, Tensor::kTemporary, DType::Float64, value.category};
  if (as_real) {
    *tensor.data<double>() = value.real;
  } else {
    tensor.dtype = value.exceeds_int64() ? DType::UInt64 : default_dtype(value.category);
    *tensor.data<int64_t>() = value.integer;
  }
  return tensor;
}

}  // namespace sw
