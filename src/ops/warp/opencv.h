// OpenCV's warps.
#pragma once

#include "ops/common/value.h"

namespace sw::ops {

Tensor cv_warp_affine(const Tensor& src, const Tensor& m, const Value& dsize, const Value& flags,
                      const Value& border_mode, const Value& border_value);
Tensor cv_warp_perspective(const Tensor& src, const Tensor& m, const Value& dsize, const Value& flags,
                           const Value& border_mode, const Value& border_value);
Tensor cv_remap(const Tensor& src, const Tensor& map1, const Tensor* map2, const Value& interpolation,
                const Value& border_mode, const Value& border_value);

}  // namespace sw::ops
