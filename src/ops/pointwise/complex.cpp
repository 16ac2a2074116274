#include "ops/pointwise/complex.h"

#include <cmath>

#include "core/promotion.h"
#include "engine/copy/copy.h"
#include "engine/pointwise/map.h"
#include "kernels/pointwise/complex.h"
#include "kernels/pointwise/signal.h"
#include "ops/common/pointwise.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/pointwise/comparison.h"
#include "ops/pointwise/transcendental.h"
#include "ops/view/complex_views.h"

namespace sw::ops {
namespace {

using math::ComplexFunctor;

bool are_real(const Tensor& input, const Tensor& other) { return !is_complex(input.dtype) && !is_complex(other.dtype); }

Tensor apply(const ComplexFunctor& functor, Operands inputs, const Out& out, double number = 0) {
  const DType common = result_type(inputs);
  // In the order of ComplexFunctor::Kind.
  const DType dtypes[] = {to_complex(common), to_real(common), DType::Bool};
  const auto dtype_of = [&](ComplexFunctor::Kind kind) { return dtypes[static_cast<int>(kind)]; };
  const DType given = dtype_of(functor.gives);
  Tensor result = out.pointwise(broadcast_shapes(inputs.front()->sizes, inputs.back()->sizes), given, inputs);
  math::ComplexArguments arguments{number};
  map(result, inputs,
      {.kernel = functor.kernels[dtypes[0] == DType::Complex64 ? 0 : 1],
       .result = given,
       .inputs = {dtype_of(functor.takes[0]), dtype_of(functor.takes[1])},
       .params = &arguments,
       .cost = functor.cost,
       .scalar_inputs = &arguments.scalar_inputs});
  return result;
}

/// For the ops whose `out` must have the dtype of the result.
void check_out_dtype(const Tensor& input, DType dtype, const Out& out) {
  if (out.dtype_or(dtype) != dtype) out.fitted(input.sizes, dtype);
}

Tensor from_reals(const ComplexFunctor& functor, const Tensor& first, const Tensor& second, const Out& out) {
  if (first.dtype != second.dtype || !is_floating(first.dtype) || is_half(first.dtype)) {
    fail(Error::DType, "takes two float32 or two float64 tensors, not {} and {}; convert them with .float()",
         first.dtype, second.dtype);
  }
  check_out_dtype(first, to_complex(first.dtype), out);
  return apply(functor, {{&first, &second}}, out);
}

Tensor add_scaled(const Tensor& input, const Tensor& other, const Scalar& alpha, double sign, const Out& out) {
  const DType dtype = result_type({{&input, &other}});
  if (alpha.category == Category::Bool) fail(Error::Argument, "alpha cannot be {} for a {} result", "a boolean", dtype);
  check_fits(alpha, dtype);
  return apply(math::kComplexAdd, {{&input, &other}}, out, sign * alpha.real);
}

}  // namespace

Tensor complex(const Tensor& real, const Tensor& imag, const Out& out) {
  return from_reals(math::kComplex, real, imag, out);
}

Tensor polar(const Tensor& abs, const Tensor& angle, const Out& out) {
  return from_reals(math::kPolar, abs, angle, out);
}

Tensor angle(const Tensor& input, const Out& out) {
  return is_complex(input.dtype) ? atan2(imag(input), real(input), out)
                                 : unary(math::kAngle, rule::kToFloat, input, out);
}

Tensor conj(const Tensor& input, const Out& out) {
  return is_complex(input.dtype) ? apply(math::kComplexNeg, {{&input}}, out, 0.0) : input;
}

Tensor complex_add(const Tensor& input, const Tensor& other, std::optional<Scalar> alpha, const Out& out) {
  return are_real(input, other) ? add(input, other, alpha, out) : add_scaled(input, other, alpha.value_or(1), 1, out);
}

Tensor complex_sub(const Tensor& input, const Tensor& other, std::optional<Scalar> alpha, const Out& out) {
  // The real op has the refusal of bools.
  if (are_real(input, other) || input.dtype == DType::Bool || other.dtype == DType::Bool)
    return sub(input, other, alpha, out);
  return add_scaled(input, other, alpha.value_or(1), -1, out);
}

Tensor complex_mul(const Tensor& input, const Tensor& other, const Out& out) {
  if (are_real(input, other)) return mul(input, other, out);
  return apply(is_complex(other.dtype) ? math::kComplexMul : math::kComplexMulReal, {{&input, &other}}, out);
}

Tensor complex_div(const Tensor& input, const Tensor& other, const Out& out) {
  return are_real(input, other) ? div(input, other, out) : apply(math::kComplexDiv, {{&input, &other}}, out);
}

Tensor complex_div_rounding(const Operand& input, const Operand& other, const Value& rounding_mode, const Out& out) {
  if (rounding_mode.is_none()) return complex_div(input, other, out);
  if (!are_real(input, other)) fail(Error::DType, "a complex quotient cannot be rounded; leave roundingMode out");
  return div_rounding(input, other, rounding_mode, out);
}

Tensor complex_neg(const Tensor& input, const Out& out) {
  check_out_dtype(input, input.dtype, out);
  return apply(math::kComplexNeg, {{&input}}, out, -0.0);
}

Tensor complex_abs(const Tensor& input, const Out& out) {
  if (!is_complex(input.dtype)) return abs(input, out);
  if (out.is_in_place()) check_out_dtype(input, to_real(input.dtype), out);
  return apply(math::kComplexAbs, {{&input}}, out);
}

Tensor complex_square(const Tensor& input, const Out& out) {
  return is_complex(input.dtype) ? complex_mul(input, input, out) : square(input, out);
}

Tensor complex_reciprocal(const Tensor& input, const Out& out) {
  return is_complex(input.dtype) ? complex_div(number_tensor(1), input, out) : reciprocal(input, out);
}

Tensor complex_sqrt(const Tensor& input, const Out& out) {
  return is_complex(input.dtype) ? apply(math::kComplexSqrt, {{&input}}, out) : sqrt(input, out);
}

Tensor complex_pow(const Tensor& input, const Tensor& exponent, const Out& out) {
  if (are_real(input, exponent)) return pow(input, exponent, out);
  if (exponent.number != Category::None) {
    // As in PyTorch, these are a few products, roots or quotients.
    const double power = first_element(exponent).real;
    const double size = std::abs(power);
    if (size == 0.5 || size == 1 || size == 2 || size == 3) {
      if (power < 0) return complex_reciprocal(complex_pow(input, number_tensor(size)), out);
      if (power == 0.5) return complex_sqrt(input, out);
      if (power != 1) return complex_mul(power == 2 ? input : complex_square(input), input, out);
    }
    if (power == 0 || power == 1) {
      Tensor result = out.pointwise(input.sizes, input.dtype, {{&input}});
      assign(result, power == 0 ? number_tensor(1) : input);
      return result;
    }
  }
  const DType dtype = result_type({{&input, &exponent}});
  const Tensor base = as_dtype(input, dtype);
  const Tensor factor = as_dtype(exponent, is_complex(exponent.dtype) ? dtype : to_real(dtype));
  return complex_exp(complex_mul(complex(log(complex_abs(base)), angle(base)), factor), out);
}

Tensor complex_exp(const Tensor& input, const Out& out) {
  return is_complex(input.dtype) ? apply(math::kComplexExp, {{&input}}, out) : exp(input, out);
}

Tensor complex_eq(const Tensor& input, const Tensor& other, const Out& out) {
  return are_real(input, other) ? eq(input, other, out) : apply(math::kComplexEq, {{&input, &other}}, out, 1);
}

Tensor complex_ne(const Tensor& input, const Tensor& other, const Out& out) {
  return are_real(input, other) ? ne(input, other, out) : apply(math::kComplexEq, {{&input, &other}}, out, 0);
}

Tensor complex_isnan(const Tensor& input, const Out& out) { return complex_ne(input, input, out); }

Tensor complex_isfinite(const Tensor& input, const Out& out) {
  return is_complex(input.dtype) ? apply(math::kComplexIsFinite, {{&input}}, out) : isfinite(input, out);
}

bool complex_equal(const Tensor& input, const Tensor& other) {
  return input.sizes == other.sizes && all_nonzero(complex_eq(input, other));
}

}  // namespace sw::ops
