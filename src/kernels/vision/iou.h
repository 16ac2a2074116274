// The intersection over union of boxes, in float32 or float64.
#pragma once

#include "core/dtype.h"
#include "kernels/copy/strided_copy.h"

namespace sw {

/// Boxes are the columns of a plane with contiguous rows: left, top, right, bottom and area.
constexpr size_t kBoxRows = 5;

/// Writes the IoU of the first box of `box` with each of `count` others. The generalized one is less by the share of
/// the box around both that neither covers.
void iou_with_each(char* dst, const Plane& box, const Plane& others, size_t count, DType dtype, bool is_generalized);

/// Spare columns that `kept` needs below.
constexpr size_t kSpareBoxes = 4;

/// Sets `keeps[i]` unless an earlier kept box has an IoU above `threshold` with box i. `kept` is working memory.
void suppress_overlaps(bool* keeps, const Plane& boxes, const Plane& kept, size_t count, double threshold, DType dtype);

}  // namespace sw
