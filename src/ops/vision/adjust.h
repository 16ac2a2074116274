// Brightness, contrast, saturation, hue and gamma.
#pragma once

#include "ops/common/value.h"

namespace sw::ops {

Tensor vision_adjust_brightness(const Tensor& inpt, double brightness_factor);
Tensor vision_adjust_contrast(const Tensor& inpt, double contrast_factor);
Tensor vision_adjust_saturation(const Tensor& inpt, double saturation_factor);
Tensor vision_adjust_hue(const Tensor& inpt, double hue_factor);
Tensor vision_adjust_gamma(const Tensor& inpt, double gamma, std::optional<double> gain);

}  // namespace sw::ops
