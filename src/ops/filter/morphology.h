// OpenCV's erosion and dilation, and what is made of them.
#pragma once

#include "ops/common/value.h"

namespace sw::ops {

Tensor cv_get_structuring_element(int64_t shape, const Value& ksize, const Value& anchor);
Tensor cv_erode(const Tensor& src, const Value& kernel, const Value& anchor, std::optional<int64_t> iterations,
                const Value& border_type, const Value& border_value);
Tensor cv_dilate(const Tensor& src, const Value& kernel, const Value& anchor, std::optional<int64_t> iterations,
                 const Value& border_type, const Value& border_value);
Tensor cv_morphology_ex(const Tensor& src, int64_t op, const Value& kernel, const Value& anchor,
                        std::optional<int64_t> iterations, const Value& border_type, const Value& border_value);

}  // namespace sw::ops
