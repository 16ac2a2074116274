#include "ops/vision/images.h"

#include "engine/copy/copy.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/view/reshape.h"

namespace sw::ops {

void check_channels_first(const Tensor& image) {
  constexpr int64_t kMostChannels = 16;
  const int rank = image.rank();
  if (rank < 3 || (image.sizes.back() != 3 && image.sizes.back() != 4)) return;
  if (image.sizes[rank - 3] > kMostChannels && image.sizes[rank - 2] > kMostChannels) {
    fail(Error::Shape, "an image must have shape [..., C, H, W], but {} has its channels last; call {} first",
         image.sizes, rank == 3 ? "permute(2, 0, 1)" : "permute(0, 3, 1, 2) or movedim(-1, -3)");
  }
}

void check_image(const Tensor& image) {
  if (image.rank() < 3) fail(Error::Shape, "an image must have shape [..., C, H, W], not {}", image.sizes);
  check_channels_first(image);
}

Tensor as_batch(const Tensor& image) {
  check_image(image);
  return flatten(unsqueeze(image, 0), 0, -4);
}

Tensor unbatched(const Tensor& batch, const Tensor& image) {
  Dims sizes = image.sizes.range(0, image.rank() - 2);
  sizes.append(batch.sizes.range(2, 4));
  return reshape(batch, sizes);
}

void check_pair(size_t count, int position) {
  if (count != 1 && count != 2)
    fail(Error::Argument, "{} must have 1 or 2 entries, not {}", Parameter{position}, count);
}

Tensor per_channel(const Value& values, DType dtype) {
  Tensor result =
      values.is_list() ? temporary_tensor({values.item_count}, DType::Float64) : values.to_tensor_or_number();
  for (size_t i = 0; i < values.item_count; ++i) result.data<double>()[i] = values.items()[i].to_double();
  result.number = Category::None;
  if (result.rank() == 1) result = unsqueeze(unsqueeze(result, 1), 1);
  return as_dtype(result, dtype);
}

Tensor rounded_back(const Tensor& floats, DType dtype) {
  return as_dtype(
      !is_floating(dtype) && is_floating(floats.dtype) ? round(floats, {}, Out(&floats, true, true)) : floats, dtype);
}

Value interpolation_mode(const Value& interpolation, const char* fallback) {
  constexpr const char* kNumberedModes[] = {"nearest", "lanczos", "bilinear", "bicubic"};
  const uint64_t number = interpolation.is_number() ? interpolation.to_int() : -1;
  if (!interpolation.is_none() && number >= std::size(kNumberedModes)) return interpolation;
  Value mode = text_value(interpolation.is_none() ? fallback : kNumberedModes[number]);
  mode.position = interpolation.position;
  return mode;
}

}  // namespace sw::ops
