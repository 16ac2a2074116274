// OpenCV's borders, blurs and edges.
#pragma once

#include "ops/common/value.h"

namespace sw::ops {

Tensor cv_copy_make_border(const Tensor& src, int64_t top, int64_t bottom, int64_t left, int64_t right,
                           const Value& border_type, const Value& value);
Tensor cv_gaussian_blur(const Tensor& src, const Value& ksize, double sigma_x, std::optional<double> sigma_y,
                        const Value& border_type);
Tensor cv_blur(const Tensor& src, const Value& ksize, const Value& anchor, const Value& border_type);
Tensor cv_median_blur(const Tensor& src, int64_t ksize);
Tensor cv_canny(const Tensor& image, double threshold1, double threshold2, std::optional<int64_t> aperture_size,
                std::optional<bool> l2gradient);

}  // namespace sw::ops
