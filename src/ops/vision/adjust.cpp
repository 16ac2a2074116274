#include "ops/vision/adjust.h"

#include <numeric>

#include "engine/copy/copy.h"
#include "engine/vision/hue.h"
#include "ops/index/gather.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/pointwise/comparison.h"
#include "ops/reduce/sum.h"
#include "ops/view/reshape.h"
#include "ops/vision/color.h"
#include "ops/vision/images.h"

namespace sw::ops {
namespace {

void check_factor(double factor) {
  if (!(factor >= 0)) fail(Error::Argument, "{} must be at least 0, not {}", Parameter{1}, factor);
}

/// Refuses an image that is neither RGB nor grey.
bool has_colors(const Tensor& image) {
  check_image(image);
  const int64_t channels = image.sizes[image.rank() - 3];
  if (channels != 1 && channels != 3)
    fail(Error::Shape, "the image must have 1 or 3 channels, not shape {}", image.sizes);
  return channels == 3;
}

/// Floats clamped to the range of an image of `dtype`, and cut to that.
Tensor bounded(const Tensor& floats, DType dtype) {
  return as_dtype(clamp_between(floats.dtype, floats, 0, white_of(dtype), {}), dtype);
}

Tensor blend(const Tensor& image, const Tensor& other, double ratio) {
  return bounded(add(mul(image, number_tensor(ratio)), other, 1 - ratio), image.dtype);
}

}  // namespace

Tensor vision_adjust_brightness(const Tensor& inpt, double brightness_factor) {
  check_factor(brightness_factor);
  has_colors(inpt);
  return bounded(mul(inpt, number_tensor(brightness_factor)), inpt.dtype);
}

Tensor vision_adjust_contrast(const Tensor& inpt, double contrast_factor) {
  check_factor(contrast_factor);
  const Tensor gray = has_colors(inpt) ? vision_rgb_to_grayscale(inpt, 1) : inpt;
  const DType work = is_floating(inpt.dtype) ? inpt.dtype : DType::Float32;
  return blend(inpt, mean(gray, IntList({-3, -2, -1}), true, work, {}), contrast_factor);
}

Tensor vision_adjust_saturation(const Tensor& inpt, double saturation_factor) {
  check_factor(saturation_factor);
  return has_colors(inpt) ? blend(inpt, vision_rgb_to_grayscale(inpt, 1), saturation_factor) : inpt;
}

Tensor vision_adjust_hue(const Tensor& inpt, double hue_factor) {
  if (!(std::abs(hue_factor) <= 0.5)) fail(Error::Argument, "hueFactor must be from -0.5 to 0.5, not {}", hue_factor);
  if (!has_colors(inpt) || inpt.empty()) return inpt;
  const Tensor floats = vision_to_dtype(inpt, DType::Float32, true);
  const Tensor turned =
      (floats.storage == inpt.storage || !floats.is_contiguous()) ? copy_of(floats, floats.dtype) : floats;
  turn_hue(as_batch(turned), static_cast<float>(hue_factor));
  return vision_to_dtype(turned, inpt.dtype, true);
}

Tensor vision_adjust_gamma(const Tensor& inpt, double gamma, std::optional<double> gain) {
  check_factor(gamma);
  constexpr int kLevels = 256;
  if (inpt.dtype == DType::UInt8 && inpt.numel() > 4 * int64_t{kLevels}) {
    // Looking a byte up is cheaper than its power.
    const Tensor levels = new_tensor({kLevels}, DType::UInt8);
    std::iota(levels.data<uint8_t>(), levels.data<uint8_t>() + kLevels, 0);
    const Tensor indices = flatten(copy_of(inpt, DType::Int32), 0, -1);
    return reshape(index_select(vision_adjust_gamma(levels, gamma, gain), 0, indices, {}), inpt.sizes);
  }
  Tensor result =
      pow(is_floating(inpt.dtype) ? inpt : vision_to_dtype(inpt, DType::Float32, true), number_tensor(gamma));
  if (gain.value_or(1) != 1) result = bounded(mul(result, number_tensor(*gain)), result.dtype);
  return vision_to_dtype(result, inpt.dtype, true);
}

}  // namespace sw::ops
