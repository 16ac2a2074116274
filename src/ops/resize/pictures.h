// Resizing and cropping as OpenCV and Pillow do.
#pragma once

#include "ops/common/value.h"

namespace sw::ops {

Tensor cv_resize(const Tensor& src, const Value& dsize, std::optional<double> fx, std::optional<double> fy,
                 const Value& interpolation);
Tensor pillow_resize(const Tensor& image, const Value& size, const Value& resample, const Value& box);
Tensor pillow_crop(const Tensor& image, const Value& box);

/// The same as as_picture, for the modes L, RGB, RGBA and F.
Tensor as_pillow_image(const Tensor& image);

/// A copy of a box in `dim` and the dim after it. What lies outside `image` is 0.
Tensor copy_of_box(const Tensor& image, int dim, IntList starts, IntList lengths);

}  // namespace sw::ops
