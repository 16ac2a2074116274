#include "ops/vision/roi_align.h"

#include <algorithm>

#include "engine/copy/copy.h"
#include "engine/vision/roi_align.h"
#include "ops/common/reduction.h"
#include "ops/join/cat.h"
#include "ops/vision/boxes.h"
#include "ops/vision/images.h"
#include "ops/warp/grid_sample.h"

namespace sw::ops {
namespace {

/// Contiguous float64 `[K, 5]`.
Tensor to_rois(const Value& boxes, DType dtype) {
  const bool is_list = boxes.is_list();
  const TensorList parts = is_list ? boxes.to_tensors() : TensorList(&boxes.to_tensor(), 1);
  for (const Tensor& part : parts) check_boxes(part, is_list ? 4 : 5, 2);
  const Tensor given = cat(parts, 0, {});
  if (given.dtype != dtype) fail(Error::DType, "boxes must be {} as the input is, not {}", dtype, given.dtype);
  Tensor rois = temporary_tensor({given.sizes[0], 5}, DType::Float64);
  assign(narrow(rois, 1, is_list ? 1 : 0, given.sizes[1]), given);
  for (size_t image = 0, row = 0; is_list && image < parts.size(); ++image) {
    for (size_t left = parts[image].sizes[0]; left > 0; --left) rois.data<double>()[5 * row++] = image;
  }
  return rois;
}

}  // namespace

Tensor vision_roi_align(const Tensor& input, const Value& boxes, IntList output_size,
                        std::optional<double> spatial_scale, std::optional<int64_t> sampling_ratio,
                        std::optional<bool> aligned) {
  if (input.rank() != 4) fail(Error::Shape, "input must have shape [N, C, H, W], not {}", input.sizes);
  check_channels_first(input);
  if (output_size.empty() || output_size.size() > 2)
    fail(Error::Argument, "outputSize must be [height, width], not {}", output_size);
  const int64_t ratio = std::max<int64_t>(sampling_ratio.value_or(0), 0);
  if (ratio > kMostRoiSamples)
    fail(Error::Argument, "samplingRatio must be at most {}, not {}", kMostRoiSamples, ratio);
  const Tensor rois = to_rois(boxes, input.dtype);
  const DType work = accumulate_dtype(input.dtype);
  const Tensor result = new_tensor({rois.sizes[0], input.sizes[1], output_size.front(), output_size.back()}, work);
  if (result.empty()) return as_dtype(result, input.dtype);
  check_floating(input.dtype);
  check_sampled(input);
  const auto* const rows = rois.data<double[5]>();
  for (size_t i = 0; i < rois.sizes[0]; ++i) {
    if (!(rows[i][0] > -1 && rows[i][0] < input.sizes[0]))
      fail(Error::Index, "box {} is in image {}, but there are {}", i, rows[i][0], input.sizes[0]);
  }
  align_rois(result, input, rois, {spatial_scale.value_or(1), static_cast<int>(ratio), aligned == true});
  return as_dtype(result, input.dtype);
}

}  // namespace sw::ops
