#include "ops/linalg/norms.h"

#include <cmath>

#include "core/promotion.h"
#include "engine/copy/copy.h"
#include "ops/linalg/decompose.h"
#include "ops/linalg/matrices.h"
#include "ops/reduce/complex_norm.h"
#include "ops/reduce/min_max.h"
#include "ops/reduce/sum.h"
#include "ops/view/dim_views.h"

namespace sw::ops {

Tensor linalg_vector_norm(const Tensor& x, std::optional<double> ord, DimList dim, Flag keepdim,
                          std::optional<DType> dtype, const Out& out) {
  return complex_norm(x, number_value(ord.value_or(2)), dim, keepdim, dtype, out);
}

Tensor linalg_matrix_norm(const Tensor& a, const Value& ord, DimList dim, Flag keepdim, std::optional<DType> dtype) {
  static constexpr int64_t kLastTwo[] = {-2, -1};
  const IntList dims = dim.value_or(kLastTwo);
  check_min_rank(a, 2);
  if (dims.size() != 2) fail(Error::Argument, "a matrix norm needs two dims, not {}", dims);
  const bool is_named = ord.is_text() || ord.is_none();
  if (is_named && ord.to_choice("fro, nuc", 0) == 0) return linalg_vector_norm(a, 2, dims, keepdim, dtype);
  const double order = is_named ? 2 : ord.to_double();
  const double size = std::abs(order);
  if (size != 1 && size != 2 && size != INFINITY)
    fail(Error::Argument, "ord must be 'fro', 'nuc', or 1, 2 or Infinity of either sign, not {}", order);

  const Tensor matrices = movedim(a, dims, kLastTwo);
  const IntList last(kLastTwo + 1, 1);
  if (size == 2) check_matrices(a);
  if (size == 2 && dtype && promote_types(a.dtype, *dtype) != *dtype)
    fail(Error::DType, "dtype {} is narrower than the input's {}", *dtype, a.dtype);
  const Tensor lines = size == 2
                           ? linalg_svdvals(as_dtype(matrices, dtype.value_or(a.dtype)))
                           : linalg_vector_norm(matrices, 1, IntList(kLastTwo + (size == 1 ? 0 : 1), 1), {}, dtype);
  // The largest of no lines is 0, as their sum is.
  Tensor result = order < 0 ? amin(lines, last) : (is_named || lines.empty() ? sum(lines, last) : amax(lines, last));
  for (int d = 0; d < a.rank() && keepdim == true; ++d) {
    if (contains(wrap_dims(dims, a.rank()), d)) unsqueeze_in_place(result, d);
  }
  return result;
}

Tensor linalg_norm(const Tensor& a, const Value& ord, DimList dim, Flag keepdim, std::optional<DType> dtype) {
  const size_t count = dim ? dim->size() : a.rank();
  if ((dim || !ord.is_none()) && count != 1 && count != 2)
    fail(Error::Argument, "takes a norm over 1 or 2 dims, not {}; vectorNorm takes any number", count);
  if (ord.is_text() || (count == 2 && !ord.is_none())) return linalg_matrix_norm(a, ord, dim, keepdim, dtype);
  return complex_norm(a, ord, dim, keepdim, dtype, {});
}

}  // namespace sw::ops
