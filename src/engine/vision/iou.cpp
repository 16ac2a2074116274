#include "engine/vision/iou.h"

#include "runtime/parallel.h"

namespace sw {

void pairwise_iou(const Tensor& result, const Plane& rows, const Plane& columns, bool is_generalized) {
  constexpr Work kIouCost = 16;
  const size_t height = result.sizes[result.rank() - 2];
  const size_t width = result.sizes.back();
  const Plane ious = dense_plane(result.data(), width, result.width());
  parallel_for(result.numel() / width, result.numel() * kIouCost, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i)
      iou_with_each(ious.at(i), rows.from(0, i), columns.from(0, i / height * width), width, result.dtype,
                    is_generalized);
  });
}

}  // namespace sw
