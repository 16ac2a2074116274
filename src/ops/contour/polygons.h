// OpenCV's functions of points. js/cv/contours.ts gives their results Python's form.
#pragma once

#include "ops/common/value.h"

namespace sw::ops {

double cv_contour_area(const Tensor& contour, std::optional<bool> oriented);
double cv_arc_length(const Tensor& curve, bool closed);
Tensor cv_bounding_rect(const Tensor& array);
Tensor cv_convex_hull(const Tensor& points, std::optional<bool> clockwise, std::optional<bool> return_points);
Tensor cv_approx_poly_dp(const Tensor& curve, double epsilon, bool closed);
/// The members of `RotatedRect`.
Tensor cv_min_area_rect(const Tensor& points);
Tensor cv_box_points(const Value& box);
Tensor cv_fill_poly(const Tensor& img, const Value& pts, const Value& color, std::optional<int64_t> line_type,
                    std::optional<int64_t> shift, const Value& offset);

}  // namespace sw::ops
