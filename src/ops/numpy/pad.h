#pragma once

#include "ops/common/value.h"

namespace sw::ops {

Tensor numpy_pad(const Tensor& array, const Value& pad_width, const Value& mode, const Value& constant_values);

}  // namespace sw::ops
