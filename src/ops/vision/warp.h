// torchvision's rotations and other warps.
#pragma once

#include "ops/common/value.h"

namespace sw::ops {

Tensor vision_rotate(const Tensor& inpt, double angle, const Value& interpolation, std::optional<bool> expand,
                     const Value& center, const Value& fill);
Tensor vision_affine(const Tensor& inpt, double angle, const Value& translate, double scale, const Value& shear,
                     const Value& interpolation, const Value& fill, const Value& center);
Tensor vision_perspective(const Tensor& inpt, const Value& startpoints, const Value& endpoints,
                          const Value& interpolation, const Value& fill, const Value& coefficients);

}  // namespace sw::ops
