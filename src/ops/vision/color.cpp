#include "ops/vision/color.h"

#include <algorithm>

#include "engine/copy/copy.h"
#include "engine/pointwise/map.h"
#include "kernels/vision/luma.h"
#include "ops/common/reduction.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/pointwise/logic.h"
#include "ops/view/views.h"
#include "ops/vision/images.h"

namespace sw::ops {
namespace {

constexpr Work kLumaCost = 8;

Tensor converted(const Tensor& image, DType dtype) { return copy_of(image, dtype, MemoryFormat::Preserve); }

/// How many bits the values of an integer image have.
int value_bits(DType dtype) {
  if (!is_integer(dtype) || dtype > DType::UInt16) fail(Error::DType, "cannot scale {} as an integer", dtype);
  return static_cast<int>(8 * width_of(dtype)) - static_cast<int>(is_signed_integer(dtype));
}

Tensor rescale_integers(const Tensor& image, DType dtype) {
  const int shift = value_bits(dtype) - value_bits(image.dtype);
  const DType wider = shift > 0 ? dtype : image.dtype;
  const Tensor wide = as_dtype(image, wider == DType::UInt16 ? DType::Int32 : wider);
  return as_dtype((shift > 0 ? bitwise_left_shift : bitwise_right_shift)(wide, number_tensor(std::abs(shift)), {}),
                  dtype);
}

}  // namespace

double white_of(DType dtype) { return is_floating(dtype) || dtype > DType::UInt16 ? 1 : traits_of(dtype).max; }

Tensor vision_normalize(const Tensor& inpt, const Value& mean, const Value& std, std::optional<bool> inplace) {
  check_floating(inpt.dtype);
  check_image(inpt);
  for (const Value& entry : std.is_list() ? std.items() : std::span(&std, 1)) {
    if (!std.is_tensor() && entry.to_double() == 0) fail(Error::Argument, "std must not be 0");
  }
  const Tensor centred = sub(inpt, per_channel(mean, inpt.dtype));
  const Out out(inplace == true ? &inpt : &centred, true, true);
  Tensor result = div(centred, per_channel(std, inpt.dtype), out);
  out.deliver(result);
  return result;
}

Tensor vision_to_dtype(const Tensor& inpt, std::optional<DType> dtype, std::optional<bool> scale) {
  const DType from = inpt.dtype;
  const DType to = dtype.value_or(DType::Float32);
  if (from == to) return inpt;
  if (scale != true || (is_floating(from) && is_floating(to))) return converted(inpt, to);
  if (is_floating(from)) {
    if (!is_half(from) && is_index(to) && width_of(to) >= width_of(from))
      fail(Error::DType, "{} has too few digits to be scaled to {}", from, to);
    return converted(mul(inpt, number_tensor(white_of(to) + 1 - 1e-3)), to);
  }
  if (!is_floating(to)) return rescale_integers(inpt, to);
  // Multiplying gives float32 by itself, which saves a pass.
  const Tensor factor = number_tensor(1 / white_of(from));
  return mul(to == DType::Float32 ? inpt : converted(inpt, to), factor);
}

Tensor vision_rgb_to_grayscale(const Tensor& inpt, std::optional<int64_t> num_output_channels) {
  const int64_t channels = num_output_channels.value_or(1);
  if (channels != 1 && channels != 3) fail(Error::Argument, "numOutputChannels must be 1 or 3, not {}", channels);
  check_image(inpt);
  const int dim = inpt.rank() - 3;
  Dims sizes = inpt.sizes;
  sizes[dim] = channels;
  if (inpt.sizes[dim] == 1) return copy_of(expand(inpt, sizes), inpt.dtype);
  if (inpt.sizes[dim] != 3) fail(Error::Shape, "the image must have 1 or 3 channels, not shape {}", inpt.sizes);
  Tensor planes[3];
  for (int i = 0; i < 3; ++i) planes[i] = narrow(inpt, dim, i, 1);
  Tensor gray;
  if (inpt.dtype == DType::Float64) {
    gray = mul(planes[0], number_tensor(kLumaWeights[0]));
    for (const int i : {1, 2}) gray = add(gray, planes[i], kLumaWeights[i]);
  } else {
    constexpr DType kWork = DType::Float32;
    gray = new_tensor_like(planes[0], inpt.dtype);
    map(gray, {{&planes[0], &planes[1], &planes[2]}}, {luma, kWork, {kWork, kWork, kWork}, nullptr, kLumaCost});
  }
  return expand(gray, sizes);
}

}  // namespace sw::ops
