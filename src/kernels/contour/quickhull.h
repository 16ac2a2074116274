#pragma once

#include <cstdint>

#include "kernels/contour/point.h"

namespace sw {

/// Lists the corners of the hull of at least one point, counter-clockwise with y up, from the greatest in x and then y.
/// Returns their number. Of a repeated corner it lists the first copy, and `next_copy` leads from each copy to the
/// next, or is -1. `work` has room for twice as many indices as there are points.
size_t quickhull(int32_t* hull, int32_t* next_copy, int32_t* work, Points points);

}  // namespace sw
