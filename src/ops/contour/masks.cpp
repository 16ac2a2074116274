#include "ops/contour/masks.h"

#include "engine/contour/components.h"
#include "engine/contour/contours.h"
#include "ops/common/picture.h"

namespace sw::ops {
namespace {

constexpr int64_t kCv32S = 4;
constexpr int64_t kChainApproxNone = 1;
constexpr int64_t kChainApproxSimple = 2;

}  // namespace

Tensor as_mask(const Tensor& image) {
  if (image.dtype != DType::UInt8 && image.dtype != DType::Bool) {
    fail(Error::DType, "a mask must be uint8 or bool, not {}; make one with .gt(threshold) or .byte()", image.dtype);
  }
  Tensor bytes = image;
  bytes.dtype = DType::UInt8;
  bytes = as_picture(bytes);
  if (bytes.sizes[2] != 1) {
    fail(Error::Shape, "a mask must have shape [H, W], not {}; pick a channel, or convert with cvtColor", image.sizes);
  }
  return picture_result(with_dense_rows(bytes));
}

Results cv_connected_components_with_stats(const Tensor& image, std::optional<int64_t> connectivity,
                                           std::optional<int64_t> ltype) {
  const int64_t neighbours = connectivity.value_or(8);
  if (neighbours != 4 && neighbours != 8) fail(Error::Argument, "connectivity must be 4 or 8, not {}", neighbours);
  if (ltype.value_or(kCv32S) != kCv32S) fail(Error::Argument, "ltype must be CV_32S, not {}", *ltype);
  const Components found = find_components(find_runs(as_mask(image)), neighbours == 8);
  return {found.labels, found.stats, found.centroids};
}

Results cv_find_contours(const Tensor& image, int64_t mode, int64_t method, const Value& offset) {
  if (mode < 0 || mode > static_cast<int>(Retrieval::Tree)) {
    fail(Error::Argument, "mode must be RETR_EXTERNAL, RETR_LIST, RETR_CCOMP or RETR_TREE, not {}", mode);
  }
  if (method != kChainApproxNone && method != kChainApproxSimple) {
    fail(Error::Argument,
         "method must be CHAIN_APPROX_NONE or CHAIN_APPROX_SIMPLE, not {}; approxPolyDP keeps fewer points", method);
  }
  const auto [x, y] = to_position(offset, 0);
  const Contours found =
      find_contours(find_runs(as_mask(image)), static_cast<Retrieval>(mode), method == kChainApproxNone, {x, y});
  return {found.points, found.ranges, found.hierarchy};
}

}  // namespace sw::ops
