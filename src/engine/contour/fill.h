#pragma once

#include "core/tensor.h"
#include "kernels/contour/point.h"

namespace sw {

/// Paints the outlines of polygons with whole coordinates, and all that lies inside an odd number of them. `picture` is
/// [H, W, C] in any layout, and `color` one contiguous pixel. A coordinate has `shift` bits of fraction, and is moved
/// by `offset` before those are dropped. With `steps_diagonally`, outlines are 8-connected, and else 4-connected.
void fill_polygons(const Tensor& picture, std::span<const Points> polygons, const Tensor& color, bool steps_diagonally,
                   int shift, Point offset);

}  // namespace sw
