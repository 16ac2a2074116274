#include "ops/vision/nms.h"

#include "engine/copy/copy.h"
#include "kernels/vision/iou.h"
#include "ops/index/gather.h"
#include "ops/index/masked.h"
#include "ops/sort/sort.h"
#include "ops/vision/boxes.h"

namespace sw::ops {
namespace {

[[gnu::noinline]] Tensor picked(const Tensor& input, const Tensor& index) { return index_select(input, 0, index, {}); }
[[gnu::noinline]] Tensor order_of(const Tensor& keys, bool descending) {
  return argsort(keys, 0, descending, true, {});
}

void check_one_each(const Tensor& boxes, const Tensor& values, int position) {
  check_boxes(boxes, 4, 2);
  if (values.rank() != 1 || values.sizes[0] != boxes.sizes[0])
    fail(Error::Shape, "{} must have shape [{}], not {}", Parameter{position}, boxes.sizes[0], values.sizes);
}

/// Each box is compared only with those kept so far in its category, so memory grows with the number of boxes.
Tensor suppress(const Tensor& boxes, const Tensor& scores, const Tensor* categories, double threshold) {
  check_one_each(boxes, scores, 1);
  const DType dtype = boxes.dtype;
  if (!is_floating(dtype) || is_half(dtype) || (scores.dtype != dtype && !scores.empty()))
    fail(Error::DType, "boxes and scores must both be float32 or float64, not {} and {}", dtype, scores.dtype);
  const Tensor best_first = order_of(scores, true);
  const size_t count = best_first.numel();
  Tensor order = best_first;
  const int64_t* ranks = nullptr;
  const double* labels = nullptr;
  if (categories != nullptr) {
    const Tensor by_category = order_of(picked(*categories, best_first), false);
    order = picked(best_first, by_category);
    ranks = by_category.data<int64_t>();
    labels = as_dtype(picked(*categories, order), DType::Float64).data<double>();
  }
  const Plane sorted = with_areas(picked(boxes, order), {}, dtype);
  const size_t room = count + kSpareBoxes;
  const Plane kept = dense_plane(allocate_temporary(uint64_t{room} * kBoxRows * boxes.width()), room, boxes.width());
  const auto keeps = temporary<bool>(count);
  const Tensor mask = temporary_tensor(scores.sizes, DType::Bool);
  for (size_t first = 0, end = 0; first < count; first = end) {
    do ++end;
    while (end < count && (labels == nullptr || labels[end] == labels[first]));
    suppress_overlaps(&keeps[first], sorted.from(0, first), kept, end - first, threshold, dtype);
  }
  for (size_t i = 0; i < count; ++i) mask.data<bool>()[ranks != nullptr ? ranks[i] : i] = keeps[i];
  return masked_select(best_first, mask, {});
}

}  // namespace

Tensor vision_nms(const Tensor& boxes, const Tensor& scores, double iou_threshold) {
  return suppress(boxes, scores, nullptr, iou_threshold);
}

Tensor vision_batched_nms(const Tensor& boxes, const Tensor& scores, const Tensor& idxs, double iou_threshold) {
  if (boxes.empty()) return new_tensor({0}, DType::Int64);
  check_one_each(boxes, idxs, 2);
  return suppress(boxes, scores, &idxs, iou_threshold);
}

}  // namespace sw::ops
