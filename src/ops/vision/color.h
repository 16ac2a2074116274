// Changing the values of an image's pixels.
#pragma once

#include "ops/common/value.h"

namespace sw::ops {

Tensor vision_normalize(const Tensor& inpt, const Value& mean, const Value& std, std::optional<bool> inplace);
Tensor vision_to_dtype(const Tensor& inpt, std::optional<DType> dtype, std::optional<bool> scale);
Tensor vision_rgb_to_grayscale(const Tensor& inpt, std::optional<int64_t> num_output_channels);

/// The value of white. torchvision knows none for uint32 and uint64.
double white_of(DType dtype);

}  // namespace sw::ops
