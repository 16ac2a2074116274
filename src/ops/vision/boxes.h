// Boxes, whose coordinates lie along the last dim.
#pragma once

#include "kernels/copy/strided_copy.h"
#include "ops/common/value.h"

namespace sw::ops {

Tensor vision_box_iou(const Tensor& boxes1, const Tensor& boxes2, const Value& fmt);
Tensor vision_generalized_box_iou(const Tensor& boxes1, const Tensor& boxes2);
Tensor vision_remove_small_boxes(const Tensor& boxes, const Operand& min_size);
Tensor vision_box_area(const Tensor& boxes, const Value& fmt);
Tensor vision_box_convert(const Tensor& boxes, const Value& in_fmt, const Value& out_fmt);
Tensor vision_clip_boxes_to_image(const Tensor& boxes, const Value& size);
Tensor vision_masks_to_boxes(const Tensor& masks);

/// Refuses boxes with another number of coordinates, or with another rank if one is given.
void check_boxes(const Tensor& boxes, int64_t coordinates, int rank = 0);

/// The boxes in row-major order, as the kernels of iou.h read them. `fmt` is none or the name of a format.
Plane with_areas(const Tensor& boxes, const Value& fmt, DType dtype);

}  // namespace sw::ops
