#pragma once

#include "core/tensor.h"
#include "kernels/numpy/polyline.h"

namespace sw {

/// Sets `result`, which is contiguous and float64, to the heights of the line at `places`.
void interpolate_polyline(const Tensor& result, const Tensor& places, const Polyline& line);

}  // namespace sw
