// OpenCV's components and contours. js/cv/contours.ts gives their results Python's form.
#pragma once

#include "ops/common/value.h"

namespace sw::ops {

/// `[H, W]` with contiguous rows, of one channel of uint8 or bool.
Tensor as_mask(const Tensor& image);

/// The labels, the statistics and the centroids.
Results cv_connected_components_with_stats(const Tensor& image, std::optional<int64_t> connectivity,
                                           std::optional<int64_t> ltype);

/// The members of `Contours`.
Results cv_find_contours(const Tensor& image, int64_t mode, int64_t method, const Value& offset);

}  // namespace sw::ops
