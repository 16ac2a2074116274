#include "ops/matmul/composed.h"

#include "core/promotion.h"
#include "engine/copy/copy.h"
#include "ops/matmul/matmul.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/pointwise/complex.h"
#include "ops/pointwise/special.h"
#include "ops/reduce/complex_norm.h"
#include "ops/view/reshape.h"

namespace sw::ops {

Tensor addbmm(const Tensor& input, const Tensor& batch1, const Tensor& batch2, std::optional<Scalar> beta,
              std::optional<Scalar> alpha, const Out& out) {
  if (batch1.rank() != 3 || batch2.rank() != 3 || batch1.sizes[0] != batch2.sizes[0] ||
      batch1.sizes[2] != batch2.sizes[1])
    fail(Error::Shape, "needs shapes [b, m, k] and [b, k, n], not {} and {}", batch1.sizes, batch2.sizes);
  // Side by side, the batches are one longer product.
  return addmm(input, flatten(transpose(batch1, 0, 1), 1, 2), flatten(batch2, 0, 1), beta, alpha, out);
}

Tensor addmv(const Tensor& input, const Tensor& mat, const Tensor& vec, std::optional<Scalar> beta,
             std::optional<Scalar> alpha, const Out& /*out*/) {
  if (input.rank() > 1 || mat.rank() != 2 || vec.rank() != 1)
    fail(Error::Shape, "needs a vector, a matrix and a vector, not shapes {}, {} and {}", input.sizes, mat.sizes,
         vec.sizes);
  return select(addmm(unsqueeze(input, -1), mat, unsqueeze(vec, 1), beta, alpha, {}), 1, 0);
}

Tensor addr(const Tensor& input, const Tensor& vec1, const Tensor& vec2, std::optional<Scalar> beta,
            std::optional<Scalar> alpha, const Out& out) {
  if (vec1.rank() != 1 || vec2.rank() != 1)
    fail(Error::Shape, "needs two vectors, not shapes {} and {}", vec1.sizes, vec2.sizes);
  const Dims shape{vec1.sizes[0], vec2.sizes[0]};
  check_broadcasts_to(input.sizes, shape);
  const DType dtype = promote_types(input.dtype, promote_types(vec1.dtype, vec2.dtype));
  const auto factor = [&](const std::optional<Scalar>& given) {
    const Scalar number = given.value_or(1);
    if (number.is_float() && !is_floating(dtype))
      fail(Error::Argument, "a factor cannot be {} for a {} result", number, dtype);
    return scalar_tensor(number, dtype);
  };
  const Tensor scale = factor(beta);
  const double size = first_element(scale).real;
  const Tensor addend = size == 0 ? scale : (size == 1 ? input : mul(as_dtype(input, dtype), scale));
  const Tensor column = mul(as_dtype(unsqueeze(vec1, 1), dtype), factor(alpha));
  if (dtype == DType::Bool) return add(addend, mul(column, vec2), {}, out);
  return addcmul(addend, column, vec2, {}, out);
}

Tensor dist(const Tensor& input, const Tensor& other, const Value& p, const Out& out) {
  return complex_norm(complex_sub(input, other), p, {}, {}, {}, out);
}

}  // namespace sw::ops
