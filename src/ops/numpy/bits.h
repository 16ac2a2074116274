// Packing, unpacking and counting bits.
#pragma once

#include "ops/common/value.h"
#include "ops/view/views.h"

namespace sw::ops {

Tensor numpy_packbits(const Tensor& a, OptionalInt axis, const Value& bitorder);
Tensor numpy_unpackbits(const Tensor& a, OptionalInt axis, OptionalInt count, const Value& bitorder);
Tensor numpy_bitwise_count(const Tensor& x);

}  // namespace sw::ops
