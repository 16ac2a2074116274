#include "ops/numpy/assignment.h"

#include <cmath>

#include "engine/copy/copy.h"
#include "engine/numpy/assignment.h"
#include "ops/creation/factories.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/reduce/min_max.h"
#include "ops/sort/sort.h"
#include "ops/view/views.h"

namespace sw::ops {

Results numpy_linear_sum_assignment(const Tensor& cost_matrix, Flag maximize) {
  if (cost_matrix.rank() != 2) fail(Error::Shape, "needs a matrix, not shape {}", cost_matrix.sizes);
  if (cost_matrix.empty()) return {new_tensor({0}, DType::Int64), new_tensor({0}, DType::Int64)};
  const bool is_tall = cost_matrix.sizes[0] > cost_matrix.sizes[1];
  Tensor costs = as_contiguous(is_tall ? t(cost_matrix) : cost_matrix, DType::Float64);
  if (maximize == true) costs = neg(costs);
  if (const double least = first_element(amin(costs)).real; !(least > -HUGE_VAL)) {
    const double sign = maximize == true ? -1 : 1;
    fail(Error::Argument, "costMatrix cannot hold {}; forbid a pair with {}", sign * least, sign * HUGE_VAL);
  }
  const Tensor partners = new_tensor({costs.sizes[0]}, DType::Int64);
  if (!assign_rows(partners.data<int64_t>(), costs.data<double>(), costs.sizes[0], costs.sizes[1]))
    fail(Error::Argument, "costMatrix is infeasible: every assignment has an infinite cost; clamp it first");
  if (is_tall) return sort(partners, 0, {}, {});
  return {arange(costs.sizes[0], {}, {}, DType::Int64, {}), partners};
}

}  // namespace sw::ops
