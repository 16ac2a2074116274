#include "ops/transcendental.h"

#include <cmath>

#include "engine/copy.h"
#include "engine/pointwise.h"
#include "ops/arithmetic.h"

namespace sw::ops {

using namespace kernels;
using namespace rule;

Tensor exp(const Tensor& input, const Out& out) { return unary(kExp, kToFloat, input, out); }
Tensor expm1(const Tensor& input, const Out& out) { return unary(kExpm1, kToFloat, input, out); }
Tensor log(const Tensor& input, const Out& out) { return unary(kLog, kToFloat, input, out); }
Tensor log2(const Tensor& input, const Out& out) { return unary(kLog2, kToFloat, input, out); }
Tensor log10(const Tensor& input, const Out& out) { return unary(kLog10, kToFloat, input, out); }
Tensor log1p(const Tensor& input, const Out& out) { return unary(kLog1p, kToFloat, input, out); }
Tensor sin(const Tensor& input, const Out& out) { return unary(kSin, kToFloat, input, out); }
Tensor cos(const Tensor& input, const Out& out) { return unary(kCos, kToFloat, input, out); }
Tensor tan(const Tensor& input, const Out& out) { return unary(kTan, kToFloat, input, out); }
Tensor asin(const Tensor& input, const Out& out) { return unary(kAsin, kToFloat, input, out); }
Tensor acos(const Tensor& input, const Out& out) { return unary(kAcos, kToFloat, input, out); }
Tensor atan(const Tensor& input, const Out& out) { return unary(kAtan, kToFloat, input, out); }
Tensor sinh(const Tensor& input, const Out& out) { return unary(kSinh, kToFloat, input, out); }
Tensor cosh(const Tensor& input, const Out& out) { return unary(kCosh, kToFloat, input, out); }
Tensor tanh(const Tensor& input, const Out& out) { return unary(kTanh, kToFloat, input, out); }
Tensor asinh(const Tensor& input, const Out& out) { return unary(kAsinh, kToFloat, input, out); }
Tensor acosh(const Tensor& input, const Out& out) { return unary(kAcosh, kToFloat, input, out); }
Tensor atanh(const Tensor& input, const Out& out) { return unary(kAtanh, kToFloat, input, out); }
Tensor erf(const Tensor& input, const Out& out) { return unary(kErf, kToFloat, input, out); }
Tensor sigmoid(const Tensor& input, const Out& out) { return unary(kSigmoid, kToFloat, input, out); }

Tensor atan2(const Tensor& input, const Tensor& other, const Out& out) {
  return binary(kAtan2, kToFloat, input, other, out);
}

Tensor logit(const Tensor& input, std::optional<double> eps, const Out& out) {
  const DType dtype = common_dtype(kToFloat, {{&input}});
  const double min = eps.value_or(-1) < 0 ? -HUGE_VAL : first_element(scalar_tensor(*eps, dtype)).real;
  const Scalar limits[] = {min, 1 - min};
  if (!is_half(dtype)) return unary(kLogit, kToFloat, input, out, limits);
  // PyTorch rounds each step to the half dtype, which shows near 1/2.
  const Tensor share = unary(kLogitInput, kFloats, input, {}, limits);
  return log(div(share, sub(number_tensor(1), share)), out);
}

}  // namespace sw::ops
