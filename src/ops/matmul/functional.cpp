#include "ops/matmul/functional.h"

#include <algorithm>
#include <cmath>

#include "engine/copy/copy.h"
#include "ops/matmul/matmul.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/pointwise/comparison.h"
#include "ops/reduce/norm.h"
#include "ops/reduce/sum.h"
#include "ops/view/dim_views.h"
#include "ops/view/reshape.h"

namespace sw::ops {

Tensor linear(const Tensor& input, const Tensor& weight, const Tensor* bias, const Out& out) {
  check_min_rank(input, 1);
  if (weight.rank() != 1 && weight.rank() != 2)
    fail(Error::Shape, "weight must have 1 or 2 dims, but has shape {}", weight.sizes);
  if (input.sizes.back() != weight.sizes.back())
    fail(Error::Shape, "input {} and weight {} must have the same last size", input.sizes, weight.sizes);
  if (bias == nullptr) return matmul(input, t(weight), out);
  if (input.rank() == 2) return addmm(*bias, input, t(weight), {}, {}, out);
  if (bias->rank() == 1 && weight.rank() == 2 && (input.rank() == 1 || input.is_contiguous())) {
    Dims sizes = input.sizes;
    sizes.back() = weight.sizes[0];
    return view_shape(addmm(*bias, flatten(with_min_rank(input, 2), 0, -2), t(weight), {}, {}, {}), sizes);
  }
  const Tensor products = matmul(input, t(weight));
  return add(products, *bias, {}, Out(&products, true, false));
}

Tensor pdist(const Tensor& input, std::optional<double> p) {
  if (input.rank() != 2) fail(Error::Shape, "input must have 2 dims, but has shape {}", input.sizes);
  if (input.dtype != DType::Float32 && input.dtype != DType::Float64)
    fail(Error::DType, "needs float32 or float64, not {}; convert it with .float()", input.dtype);
  const int64_t count = input.sizes[0];
  const Tensor result = new_tensor({checked_mul(count, std::max<int64_t>(count - 1, 0)) / 2}, input.dtype);
  const Value exactly = text_value("donot_use_mm_for_euclid_dist");
  // As in PyTorch, the maximum of cdist skips a NaN, and that of pdist does not.
  const bool may_skip_nan = p == HUGE_VAL && !std::isfinite(first_element(sum(input)).real);
  // A band of rows at a time meets only the rows from its own on, which spares the lower triangle.
  constexpr int64_t kBand = 64;
  char* next = result.data();
  int64_t first = 0;
  do {
    const AllocationScope round;
    const Tensor rest = narrow(input, 0, first, count - first);
    const Tensor rows = narrow(rest, 0, 0, std::min(kBand, count - first));
    const Tensor band = cdist(rows, rest, p, exactly, {});
    // A sum of differences keeps their NaN, and is never below their maximum.
    if (may_skip_nan) minimum(band, cdist(rows, rest, 1, exactly, {}), Out(&band, true, false));
    for (int64_t row = 0; row < band.sizes[0]; ++row) {
      const size_t bytes = (band.sizes[1] - row - 1) * band.width();
      next = std::copy_n(band.data() + (row * band.sizes[1] + row + 1) * band.width(), bytes, next);
    }
    first += kBand;
  } while (first < count);
  return result;
}

Tensor pairwise_distance(const Tensor& x1, const Tensor& x2, std::optional<double> p, std::optional<double> eps,
                         std::optional<bool> keepdim, const Out& out) {
  const Tensor differences = sub(x1, x2);
  const Out target = is_floating(differences.dtype) ? Out(&differences, true, false) : Out();
  const Value order = number_value(p.value_or(2));
  const int64_t last[] = {-1};
  return norm(add(differences, number_tensor(eps.value_or(1e-6)), {}, target), order, last, keepdim, {}, out);
}

}  // namespace sw::ops
