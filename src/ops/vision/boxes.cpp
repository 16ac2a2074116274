#include "ops/vision/boxes.h"

#include <algorithm>
#include <numbers>

#include "core/promotion.h"
#include "engine/copy/copy.h"
#include "engine/vision/iou.h"
#include "kernels/vision/iou.h"
#include "ops/index/masked.h"
#include "ops/join/cat.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/pointwise/comparison.h"
#include "ops/pointwise/logic.h"
#include "ops/pointwise/transcendental.h"
#include "ops/reduce/min_max.h"
#include "ops/view/dim_views.h"
#include "ops/view/reshape.h"
#include "ops/vision/images.h"

namespace sw::ops {
namespace {

enum class Format : uint8_t { Xyxy, Xywh, Cxcywh, Xywhr, Cxcywhr, Xyxyxyxy };
using enum Format;

Format upright_format(const Value& fmt) { return static_cast<Format>(fmt.to_choice("xyxy, xywh, cxcywh", 0)); }

Format any_format(const Value& fmt) {
  return static_cast<Format>(fmt.to_choice("xyxy, xywh, cxcywh, xywhr, cxcywhr, xyxyxyxy"));
}

// The formulas work on planes: a copy of the boxes with the coordinates along the first dim, so that rows are long.
Tensor to_planes(const Tensor& boxes, DType dtype) { return copy_of(movedim(boxes, {{-1}}, {{0}}), dtype); }

[[gnu::noinline]] Tensor part(const Tensor& planes, int first, int count = 2) {
  return narrow(planes, 0, first, count);
}
[[gnu::noinline]] Tensor joined(const Tensor& a, const Tensor& b) { return cat({{a, b}}, 0, {}); }
[[gnu::noinline]] Tensor operator+(const Tensor& a, const Tensor& b) { return add(a, b); }
[[gnu::noinline]] Tensor operator-(const Tensor& a, const Tensor& b) { return sub(a, b); }
[[gnu::noinline]] Tensor operator*(const Tensor& a, const Tensor& b) { return mul(a, b); }
[[gnu::noinline]] Tensor operator*(const Tensor& a, double b) { return a * number_tensor(b); }
[[gnu::noinline]] Tensor operator/(const Tensor& a, double b) { return div(a, number_tensor(b)); }

Tensor to_corners(const Tensor& planes, Format from) {
  if (from == Xyxy) return planes;
  const Tensor position = part(planes, 0);
  const Tensor size = part(planes, 2);
  if (from == Xywh) return joined(position, position + size);
  const Tensor half = size * 0.5;
  return joined(position - half, position + half);
}

Tensor from_corners(const Tensor& planes, Format to) {
  if (to == Xyxy) return planes;
  const Tensor low = part(planes, 0);
  const Tensor high = part(planes, 2);
  return joined(to == Xywh ? low : (low + high) * 0.5, high - low);
}

/// One of the formats is 'xywhr', whose position is the first corner.
Tensor convert_rotated(const Tensor& planes, Format from, Format to) {
  const Tensor first = part(planes, 0);
  if (from == Xyxyxyxy) {
    const Tensor sides = part(planes, 2, 4) - part(planes, 0, 4);
    const Tensor squares = sides * sides;
    const Tensor lengths = sqrt(slice(squares, 0, 0, {}, 2) + slice(squares, 0, 1, {}, 2));
    const Tensor angle = atan2(part(planes, 1, 1) - part(planes, 3, 1), part(sides, 0, 1));
    return joined(joined(first, lengths), angle * 180 / std::numbers::pi);
  }
  const Tensor angle = part(planes, 4, 1) * std::numbers::pi / 180;
  const Tensor sine = sin(angle);
  const Tensor cosine = cos(angle);
  const Tensor along = joined(cosine, sine * -1) * part(planes, 2, 1);
  const Tensor across = joined(sine, cosine) * part(planes, 3, 1);
  if (to == Xyxyxyxy) {
    const Tensor second = first + along;
    return joined(joined(first, second), joined(second + across, first + across));
  }
  const double half = to == Cxcywhr ? 0.5 : -0.5;
  return joined(first + along * half + across * half, part(planes, 2, 3));
}

/// The dtype in which products of coordinates do not overflow.
DType area_dtype(DType dtype) { return promote_types(dtype, is_floating(dtype) ? DType::Float32 : DType::Int32); }

Tensor areas(const Tensor& planes, Format format) {
  const Tensor size = format == Xyxy ? part(planes, 2) - part(planes, 0) : part(planes, 2);
  return part(size, 0, 1) * part(size, 1, 1);
}

/// The boxes with their leading dims broadcast to `batch`.
Tensor in_batch(const Tensor& boxes, Dims batch) {
  batch.append({{-1, -1}});
  return expand(boxes, batch);
}

Tensor iou_of_pairs(const Tensor& boxes1, const Tensor& boxes2, const Value& fmt, bool is_generalized) {
  check_boxes(boxes1, 4);
  check_boxes(boxes2, 4);
  check_min_rank(boxes2, 2);
  const Tensor first = with_min_rank(boxes1, 2);
  Dims sizes = broadcast_shapes(first.sizes.range(0, first.rank() - 2), boxes2.sizes.range(0, boxes2.rank() - 2));
  const bool is_double = boxes1.dtype == DType::Float64 || boxes2.dtype == DType::Float64;
  const DType dtype = is_double ? DType::Float64 : DType::Float32;
  const Plane rows = with_areas(in_batch(first, sizes), fmt, dtype);
  const Plane columns = with_areas(in_batch(boxes2, sizes), fmt, dtype);
  sizes.append({{first.sizes[first.rank() - 2], boxes2.sizes[boxes2.rank() - 2]}});
  Tensor result = new_tensor(sizes, dtype);
  if (!result.empty()) pairwise_iou(result, rows, columns, is_generalized);
  return result;
}

}  // namespace

void check_boxes(const Tensor& boxes, int64_t coordinates, int rank) {
  if (boxes.rank() == 0 || boxes.sizes.back() != coordinates || (rank != 0 && boxes.rank() != rank))
    fail(Error::Shape, "boxes must have shape [{}, {}], not {}", rank != 0 ? "N" : "...", coordinates, boxes.sizes);
}

Plane with_areas(const Tensor& boxes, const Value& fmt, DType dtype) {
  const Format format = upright_format(fmt);
  const Tensor planes = to_planes(boxes, dtype);
  const Tensor rows = as_contiguous(joined(to_corners(planes, format), areas(planes, format)), dtype);
  return dense_plane(rows.data(), rows.numel() / kBoxRows, rows.width());
}

Tensor vision_box_iou(const Tensor& boxes1, const Tensor& boxes2, const Value& fmt) {
  return iou_of_pairs(boxes1, boxes2, fmt, false);
}

Tensor vision_generalized_box_iou(const Tensor& boxes1, const Tensor& boxes2) {
  return iou_of_pairs(boxes1, boxes2, {}, true);
}

Tensor vision_remove_small_boxes(const Tensor& boxes, const Operand& min_size) {
  if (boxes.rank() < 2 || boxes.sizes.back() < 4) check_boxes(boxes, 4, 2);
  const Tensor planes = movedim(boxes, {{-1}}, {{0}});
  const Tensor is_long = ge(part(planes, 2) - part(planes, 0), min_size);
  return as_contiguous(select(argwhere(logical_and(select(is_long, 0, 0), select(is_long, 0, 1)), {}), 1, 0),
                       DType::Int64);
}

Tensor vision_box_area(const Tensor& boxes, const Value& fmt) {
  // Further columns, such as scores, are ignored.
  if (boxes.rank() == 0 || boxes.sizes.back() < 4) check_boxes(boxes, 4);
  return select(areas(to_planes(boxes, area_dtype(boxes.dtype)), upright_format(fmt)), 0, 0);
}

Tensor vision_box_convert(const Tensor& boxes, const Value& in_fmt, const Value& out_fmt) {
  const Format from = any_format(in_fmt);
  const Format to = any_format(out_fmt);
  if (from == to) return copy_of(boxes, boxes.dtype, MemoryFormat::Preserve);
  const bool is_rotated = from >= Xywhr;
  if (is_rotated != (to >= Xywhr)) fail(Error::Argument, "cannot convert '{}' to '{}'", in_fmt.text, out_fmt.text);
  check_boxes(boxes, from == Xyxyxyxy ? 8 : 4 + static_cast<int>(is_rotated));
  // Integers become floats where they are halved or rotated. Rotated ones are rounded back after each step.
  const bool promotes = !is_floating(boxes.dtype) && std::max(from, to) >= Cxcywh;
  const DType dtype = promotes ? DType::Float32 : boxes.dtype;
  Tensor planes = to_planes(boxes, dtype);
  if (!is_rotated) planes = from_corners(to_corners(planes, from), to);
  for (Format now = from; is_rotated && now != to;) {
    const Format next = now == Xywhr ? to : Xywhr;
    planes = convert_rotated(planes, std::exchange(now, next), next);
    if (promotes) planes = round(planes);
  }
  return copy_of(movedim(planes, {{0}}, {{-1}}), is_rotated ? boxes.dtype : dtype);
}

Tensor vision_clip_boxes_to_image(const Tensor& boxes, const Value& size) {
  if (size.to_list().size() != 2)
    fail(Error::Argument, "size must be [height, width], but has {} entries", size.item_count);
  if (boxes.rank() == 0 || boxes.sizes.back() % 2 != 0) check_boxes(boxes, 4);
  const Scalar limits[] = {size.items()[1].to_scalar(), size.items()[0].to_scalar()};
  DType dtype = boxes.dtype == DType::Bool ? DType::Int64 : boxes.dtype;
  if (!is_floating(dtype) && (limits[0].is_float() || limits[1].is_float())) dtype = DType::Float32;
  const Operand lowest{scalar_tensor(0, dtype)};
  const Operand highest{temporary_tensor({boxes.sizes.back()}, dtype)};
  for (const int axis : {0, 1}) fill(slice(highest, 0, axis, {}, 2), limits[axis]);
  return as_contiguous(clamp(boxes, &lowest, &highest), dtype);
}

Tensor vision_masks_to_boxes(const Tensor& masks) {
  Tensor result = new_tensor({masks.empty() || masks.rank() == 0 ? 0 : masks.sizes[0], 4}, DType::Float32);
  if (masks.empty()) return result;
  if (masks.rank() != 3) fail(Error::Shape, "masks must have shape [N, H, W], not {}", masks.sizes);
  check_channels_first(masks);
  for (const int axis : {0, 1}) {
    const size_t length = masks.sizes[2 - axis];
    const Tensor occupied = temporary_tensor({masks.sizes[0], length}, DType::Bool);
    any_or_all(masks, 2 << axis, false, occupied);
    for (size_t i = 0; i < result.sizes[0]; ++i) {
      const std::string_view line(occupied.data() + i * length, length);
      const size_t first = line.find_first_not_of('\0');
      const bool is_blank = first > length;
      result.data<float>()[4 * i + axis] = is_blank ? 0 : static_cast<float>(first);
      result.data<float>()[4 * i + axis + 2] = is_blank ? 0 : static_cast<float>(line.find_last_not_of('\0'));
    }
  }
  return result;
}

}  // namespace sw::ops
