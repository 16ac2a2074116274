#include "ops/vision/blur.h"

#include <numbers>

#include "engine/copy/copy.h"
#include "ops/creation/linspace.h"
#include "ops/join/pad.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/reduce/softmax.h"
#include "ops/view/views.h"
#include "ops/vision/images.h"
#include "ops/window/convolution.h"

namespace sw::ops {
namespace {

Tensor gaussian(int64_t size, double sigma, DType dtype) {
  const double end = static_cast<double>(size - 1) / (2 * std::numbers::sqrt2);
  const Tensor x = linspace({number_tensor(-end)}, {number_tensor(end)}, size, dtype, {});
  const Tensor scaled = div(x, number_tensor(sigma));
  return softmax(mul(mul(scaled, scaled), number_tensor(-1)), 0);
}

}  // namespace

// The filter is separable, so it runs across and then down.
Tensor vision_gaussian_blur(const Tensor& inpt, IntList kernel_size, const Value& sigma) {
  const auto sigmas = sigma.is_list() ? sigma.items() : std::span(&sigma, 1);
  check_pair(kernel_size.size(), 1);
  check_pair(sigmas.size(), 2);
  double deviations[2];
  Dims margins;
  for (const size_t axis : {0, 1}) {
    const int64_t size = kernel_size[axis % kernel_size.size()];
    deviations[axis] = sigma.is_none() ? 0.15 * size + 0.35 : sigmas[axis % sigmas.size()].to_double();
    if (size % 2 != 1 || deviations[axis] <= 0)
      fail(Error::Argument, "kernelSize must be odd and sigma positive, not {} and {}", size, deviations[axis]);
    margins.append({{size / 2, size / 2}});
  }
  if (inpt.empty()) return inpt;
  check_image(inpt);
  const DType work = inpt.dtype == DType::Float64 ? DType::Float64 : DType::Float32;
  Tensor image = as_dtype(pad(inpt.rank() == 4 ? inpt : as_batch(inpt), margins, text_value("reflect"), {}, {}), work);
  const int64_t channels = image.sizes[1];
  for (const int axis : {0, 1}) {
    Tensor filter = gaussian(2 * margins[2 * axis] + 1, deviations[axis], work);
    filter.insert_dim(axis, 1, 0);
    image = conv<2>(image, expand(filter, {{channels, 1, -1, -1}}), nullptr, {}, {}, {}, channels);
  }
  return unbatched(rounded_back(image, inpt.dtype), inpt);
}

}  // namespace sw::ops
