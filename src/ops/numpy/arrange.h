// NumPy's ways to repeat, cut and spread arrays.
#pragma once

#include "ops/common/reduction.h"
#include "ops/common/value.h"
#include "ops/view/views.h"

namespace sw::ops {

Tensor numpy_repeat(const Tensor& a, const Value& repeats, OptionalInt axis);
Results numpy_split(const Tensor& ary, const Value& indices_or_sections, OptionalInt axis);
Results numpy_meshgrid(TensorList xi, const Value& indexing, Flag sparse, Flag copy);

}  // namespace sw::ops
