// Resizing, cropping and padding images, whose last dims are channels, height and width.
#pragma once

#include "ops/common/value.h"

namespace sw::ops {

Tensor vision_resize(const Tensor& inpt, std::optional<IntList> size, const Value& interpolation,
                     std::optional<int64_t> max_size, std::optional<bool> antialias);
Tensor vision_crop(const Tensor& inpt, int64_t top, int64_t left, int64_t height, int64_t width);
Tensor vision_resized_crop(const Tensor& inpt, int64_t top, int64_t left, int64_t height, int64_t width, IntList size,
                           const Value& interpolation, std::optional<bool> antialias);
Tensor vision_horizontal_flip(const Tensor& inpt);
Tensor vision_vertical_flip(const Tensor& inpt);
Tensor vision_center_crop(const Tensor& inpt, IntList output_size);
Tensor vision_pad(const Tensor& inpt, IntList padding, const Value& fill, const Value& padding_mode);

}  // namespace sw::ops
