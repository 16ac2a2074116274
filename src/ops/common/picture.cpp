#include "ops/common/picture.h"

#include <algorithm>
#include <cmath>

#include "engine/copy/copy.h"

namespace sw::ops {

namespace {

constexpr int kColorChannels = 4;

}  // namespace

Tensor as_picture(const Tensor& input) {
  if ((input.rank() != 2 && input.rank() != 3) || input.empty()) {
    fail(Error::Shape, "a picture must have shape [H, W] or [H, W, C] and some pixels, not {}", input.sizes);
  }
  Tensor picture = input;
  if (input.rank() == 2) picture.insert_dim(2, 1, 1);
  if (picture.sizes[0] <= kColorChannels && picture.sizes[2] > kColorChannels) {
    fail(Error::Shape, "a picture must have shape [H, W, C], but {} has its channels first; write permute(1, 2, 0)",
         input.sizes);
  }
  if (input.dtype != DType::UInt8 && input.dtype != DType::Float32) {
    fail(Error::DType, "a picture must be uint8 or float32, not {}; convert with .byte() or .float()", input.dtype);
  }
  if (input.numel() > INT32_MAX / static_cast<int64_t>(input.width())) {
    fail(Error::Memory, "a picture of shape {} is larger than 2 GB", input.sizes);
  }
  return picture;
}

Tensor with_dense_rows(const Tensor& picture) {
  Tensor row = picture;
  row.erase_dim(0);
  return row.is_contiguous() ? picture : copy_of(picture, picture.dtype);
}

Tensor picture_result(Tensor picture) {
  if (picture.sizes[2] == 1) picture.erase_dim(2);
  return picture;
}

Size to_size(const Value& value, int least) {
  if (value.item_count != 2 || !value.is_list()) value.fail_expected("[width, height]");
  const IntList sides = value.to_ints();
  if (std::min(sides[0], sides[1]) < least || std::max(sides[0], sides[1]) > INT32_MAX) {
    fail(Error::Argument, "{} must be [width, height], each from {} to {}, not {}", Parameter{value.position}, least,
         INT32_MAX, sides);
  }
  return {static_cast<int32_t>(sides[0]), static_cast<int32_t>(sides[1])};
}

Position to_position(const Value& value, int32_t fallback) {
  if (value.is_none()) return {fallback, fallback};
  if (value.item_count != 2 || !value.is_list()) value.fail_expected("[x, y]");
  const IntList given = value.to_ints();
  const Position position{static_cast<int32_t>(given[0]), static_cast<int32_t>(given[1])};
  if (position.x != given[0] || position.y != given[1]) value.fail_expected("[x, y] within int32");
  return position;
}

Tensor to_color(const Value& value, const Tensor& picture) {
  const auto given = value.is_list() ? value.items() : std::span(&value, value.is_none() ? 0 : 1);
  if (given.size() > kColorChannels) value.fail_expected("a number, or an array of at most 4");
  double levels[kColorChannels] = {};
  for (size_t i = 0; i < given.size(); ++i) levels[i] = given[i].to_double();
  const Tensor color = temporary_tensor({picture.sizes[2]}, picture.dtype);
  for (int64_t channel = 0; channel < picture.sizes[2]; ++channel) {
    const double level = levels[channel % kColorChannels];
    if (picture.dtype == DType::Float32) {
      color.data<float>()[channel] = static_cast<float>(level);
    } else {
      color.data<uint8_t>()[channel] = static_cast<uint8_t>(level > 0 ? std::rint(std::min(level, 255.0)) : 0);
    }
  }
  return color;
}

Border to_border(const Value& value, Border fallback) {
  if (value.is_none()) return fallback;
  // A view never reads the pixels around it, which is what BORDER_ISOLATED asks for.
  constexpr int64_t kIsolated = 16;
  const int64_t code = value.to_int() & ~kIsolated;
  if (code < 0 || code > static_cast<int>(Border::Reflect101)) {
    value.fail_expected("BORDER_CONSTANT, BORDER_REPLICATE, BORDER_REFLECT, BORDER_WRAP or BORDER_REFLECT_101");
  }
  return static_cast<Border>(code);
}

}  // namespace sw::ops
