#pragma once

#include "core/tensor.h"

namespace sw {

/// The smallest dtype that holds both.
DType promote_types(DType a, DType b);

/// PyTorch's result type: 0-d tensors, and after them plain numbers, count only if they are of a higher category.
DType result_type(Operands operands);

}  // namespace sw
