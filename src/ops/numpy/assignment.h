#pragma once

#include "ops/common/reduction.h"
#include "ops/common/value.h"

namespace sw::ops {

Results numpy_linear_sum_assignment(const Tensor& cost_matrix, Flag maximize);

}  // namespace sw::ops
