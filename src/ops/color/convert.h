// Colour spaces, as OpenCV and Pillow convert them.
#pragma once

#include "ops/common/value.h"

namespace sw::ops {

Tensor cv_cvt_color(const Tensor& src, int64_t code);
Tensor pillow_convert(const Tensor& image, const Value& mode);

}  // namespace sw::ops
