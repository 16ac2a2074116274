// The arguments of OpenCV's and Pillow's functions: pictures, sizes, colours and borders.
#pragma once

#include "core/border.h"
#include "ops/common/value.h"

namespace sw::ops {

/// A view of `[H, W]` or `[H, W, C]` as `[H, W, C]`. Refuses other ranks, channels that come first, a picture without
/// pixels, and dtypes other than uint8 and float32.
Tensor as_picture(const Tensor& input);

/// `picture` itself if the pixels of each row are contiguous, as in a crop, and else a contiguous copy.
Tensor with_dense_rows(const Tensor& picture);

/// A result of `[H, W, C]` as OpenCV returns it: a single channel has no dim.
Tensor picture_result(Tensor picture);

struct Size {
  int32_t width;
  int32_t height;
};

/// `[width, height]`, each at least `least`.
Size to_size(const Value& value, int least = 1);

struct Position {
  int32_t x;
  int32_t y;
};

/// `[x, y]`. None gives `fallback` for both.
Position to_position(const Value& value, int32_t fallback);

/// One contiguous pixel for `picture`, rounded and clamped to its dtype. As in OpenCV, a colour is a number or up to
/// four, and the channels that it leaves out are 0. None is black.
Tensor to_color(const Value& value, const Tensor& picture);

/// One of OpenCV's `BORDER_` constants. None gives `fallback`.
Border to_border(const Value& value, Border fallback);

}  // namespace sw::ops
