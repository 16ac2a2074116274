#pragma once

#include "core/tensor.h"
#include "kernels/vision/iou.h"

namespace sw {

/// Fills a contiguous `[..., N, M]` that is not empty. `rows` has N boxes for each matrix, and `columns` M.
void pairwise_iou(const Tensor& result, const Plane& rows, const Plane& columns, bool is_generalized);

}  // namespace sw
