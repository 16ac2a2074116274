#pragma once

#include "kernels/contour/point.h"

namespace sw {

/// The points that the method of Douglas and Peucker keeps, with OpenCV's start and last pass. There is at least one.
Points simplify(Points curve, double epsilon, bool is_closed);

}  // namespace sw
