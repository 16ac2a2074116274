#pragma once

#include "ops/common/value.h"

namespace sw::ops {

/// Gives the threshold that was used, in a vector, and the picture.
Results cv_threshold(const Tensor& src, double thresh, double maxval, const Value& type);

}  // namespace sw::ops
