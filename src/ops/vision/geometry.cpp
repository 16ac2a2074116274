#include "ops/vision/geometry.h"

#include <algorithm>
#include <cmath>

#include "engine/copy/copy.h"
#include "engine/join/segment_copy.h"
#include "ops/common/whole_numbers.h"
#include "ops/join/flip_roll.h"
#include "ops/join/pad.h"
#include "ops/resize/interpolate.h"
#include "ops/resize/pictures.h"
#include "ops/view/dim_views.h"
#include "ops/vision/images.h"

namespace sw::ops {
namespace {

/// `length * to / from`, rounded down.
int64_t scaled(int64_t length, int64_t to, int64_t from) {
  if (from == 0) fail(Error::Shape, "an empty image has no aspect ratio to keep");
  return checked_mul(length, to) / from;
}

/// Sets the height and width of `sizes`.
void set_resized(Dims& sizes, std::optional<IntList> size, std::optional<int64_t> max_size) {
  const bool is_exact = size && size->size() == 2;
  if (size) check_pair(size->size(), 1);
  if (size ? max_size && (is_exact || *max_size <= size->front()) : !max_size)
    fail(Error::Argument, "give size as [height, width], as one number below any maxSize, or as null with a maxSize");
  if (is_exact) {
    std::ranges::copy(*size, &sizes[2]);
    return;
  }
  const int shorter_dim = sizes[3] <= sizes[2] ? 3 : 2;
  int64_t& shorter = sizes[shorter_dim];
  int64_t& longer = sizes[5 - shorter_dim];
  if (size) longer = scaled(longer, size->front(), std::exchange(shorter, size->front()));
  if (max_size && (!size || longer > *max_size)) shorter = scaled(shorter, *max_size, std::exchange(longer, *max_size));
}

/// A reflection that repeats the edge. It crops first, where an amount is negative.
Tensor pad_symmetric(Tensor image, const Dims& amounts) {
  Dims sizes = image.sizes;
  SegmentCopy segments;
  for (const int d : {3, 2}) {
    const int64_t before = amounts[6 - 2 * d];
    const int64_t after = amounts[7 - 2 * d];
    image = slice(image, d, std::max<int64_t>(-before, 0), after < 0 ? after : kMaxSize, 1);
    const int64_t size = image.sizes[d];
    if (std::max(before, after) > size)
      fail(Error::Shape, "cannot mirror a side of {} by {} and {}", size, before, after);
    segments.add(d, {before - 1, before, -1});
    segments.add(d, {0, size, 1});
    segments.add(d, {size - 1, after, -1});
    sizes[d] = size + std::max<int64_t>(before, 0) + std::max<int64_t>(after, 0);
  }
  Tensor result = new_tensor(sizes, image.dtype);
  segments.copy(result, image);
  return result;
}

}  // namespace

Tensor vision_resize(const Tensor& inpt, std::optional<IntList> size, const Value& interpolation,
                     std::optional<int64_t> max_size, std::optional<bool> antialias) {
  const Value mode = interpolation_mode(interpolation, "bilinear");
  const bool filters = mode.to_choice("nearest, nearest-exact, bilinear, bicubic, lanczos") >= 2;
  if (mode.text == "lanczos" && antialias == false) fail(Error::Argument, "interpolation 'lanczos' needs antialias");
  Tensor image = as_batch(inpt);
  // One image keeps its channels last, whatever the stride of the batch is.
  if (image.sizes[0] == 1 && movedim(image, {{1}}, {{3}}).is_contiguous()) image.strides[0] = image.numel();
  Dims sizes = image.sizes;
  set_resized(sizes, size, max_size);
  if (sizes == image.sizes) return inpt;
  if (image.empty() && check_shape(sizes) == 0) return unbatched(new_tensor(sizes, inpt.dtype), inpt);
  const Value sides[] = {number_value(sizes[2]), number_value(sizes[3])};
  const bool is_native = inpt.dtype == DType::UInt8 || inpt.dtype == DType::Float64;
  const Tensor resized = interpolate(as_dtype(image, is_native ? inpt.dtype : DType::Float32),
                                     {.kind = Value::Kind::List, .first_item = sides, .item_count = 2}, {}, mode, {},
                                     {}, filters && antialias != false, {});
  // torchvision does not round these, so a mask keeps every pixel that its filter touches.
  const bool is_cut = inpt.dtype == DType::Bool || is_storage_only(inpt.dtype);
  return unbatched((is_cut ? as_dtype : rounded_back)(resized, inpt.dtype), inpt);
}

Tensor vision_crop(const Tensor& inpt, int64_t top, int64_t left, int64_t height, int64_t width) {
  check_min_rank(inpt, 2);
  check_channels_first(inpt);
  if (height < 0 || width < 0)
    fail(Error::Argument, "height and width must not be negative, not {} and {}", height, width);
  const int dim = inpt.rank() - 2;
  const int64_t bottom = checked_add(top, height);
  const int64_t right = checked_add(left, width);
  if (top < 0 || left < 0 || bottom > inpt.sizes[dim] || right > inpt.sizes[dim + 1])
    return copy_of_box(inpt, dim, {{top, left}}, {{height, width}});
  Tensor result = inpt;
  result.narrow_dim(dim, top, height);
  result.narrow_dim(dim + 1, left, width);
  return result;
}

Tensor vision_resized_crop(const Tensor& inpt, int64_t top, int64_t left, int64_t height, int64_t width, IntList size,
                           const Value& interpolation, std::optional<bool> antialias) {
  check_pair(size.size(), 5);
  return vision_resize(vision_crop(inpt, top, left, height, width), size, interpolation, {}, antialias);
}

Tensor vision_horizontal_flip(const Tensor& inpt) {
  check_channels_first(inpt);
  return flip(inpt, {{-1}}, {});
}

Tensor vision_vertical_flip(const Tensor& inpt) {
  check_channels_first(inpt);
  return flip(inpt, {{-2}}, {});
}

Tensor vision_center_crop(const Tensor& inpt, IntList output_size) {
  check_pair(output_size.size(), 1);
  check_shape(output_size);
  check_min_rank(inpt, 2);
  check_channels_first(inpt);
  Tensor result = inpt;
  Dims amounts;
  bool grows = false;
  for (const int d : {1, 2}) {
    const int dim = inpt.rank() - d;
    const int64_t size = d == 1 ? output_size.back() : output_size.front();
    const int64_t missing = std::max<int64_t>(size - inpt.sizes[dim], 0);
    amounts.append({{missing / 2, (missing + 1) / 2}});
    grows |= missing > 0;
    // Halves go to the even neighbour, as in Python.
    if (missing == 0)
      result.narrow_dim(dim, static_cast<int64_t>(std::nearbyint(0.5 * (inpt.sizes[dim] - size))), size);
  }
  return grows ? constant_pad_nd(result, amounts, {}, {}) : result;
}

Tensor vision_pad(const Tensor& inpt, IntList padding, const Value& fill, const Value& padding_mode) {
  enum Mode : uint8_t { Constant, Edge, Reflect, Symmetric };
  const size_t count = padding.size();
  if (count != 1 && count != 2 && count != 4)
    fail(Error::Argument, "padding must have 1, 2 or 4 entries, not {}", count);
  Dims amounts;
  for (const size_t i : {0, 2, 1, 3}) amounts.push_back(checked_add(padding[i % count], 0));
  const int mode = padding_mode.to_choice("constant, edge, reflect, symmetric", Constant);
  const bool has_colour = fill.is_list() && fill.item_count != 1;
  if (has_colour && mode != Constant) fail(Error::Argument, "only constant padding takes a fill for each channel");
  const Tensor image = as_batch(inpt);
  if (mode == Symmetric) return unbatched(pad_symmetric(image, amounts), inpt);
  if (mode != Constant)
    return unbatched(pad(image, amounts, text_value(mode == Edge ? "replicate" : "reflect"), {}, {}), inpt);

  for (size_t i = 0; has_colour && i < fill.item_count; ++i) check_no_fraction(fill.items()[i].to_scalar(), inpt.dtype);
  const double value = has_colour || fill.is_none() ? 0 : (fill.is_list() ? fill.items()[0] : fill).to_double();
  const Tensor result = constant_pad_nd(image, amounts, value, {});
  for (int side = 0; has_colour && side < 4; ++side) {
    const int64_t amount = amounts[side];
    if (amount <= 0) continue;
    const bool is_before = side % 2 == 0;
    assign(slice(result, 3 - side / 2, is_before ? 0 : -amount, is_before ? amount : kMaxSize, 1),
           per_channel(fill, inpt.dtype));
  }
  return unbatched(result, inpt);
}

}  // namespace sw::ops
