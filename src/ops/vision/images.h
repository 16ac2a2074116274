// What the ops on images share.
#pragma once

#include "ops/common/value.h"

namespace sw::ops {

/// Refuses what is almost surely a picture with its channels last, as a canvas gives it. It takes any rank.
void check_channels_first(const Tensor& image);

/// Refuses anything but `[..., C, H, W]`, by its rank and by check_channels_first.
void check_image(const Tensor& image);

/// `[..., C, H, W]` as `[N, C, H, W]`.
Tensor as_batch(const Tensor& image);

/// The reverse: `batch` with the leading dims of `image`.
Tensor unbatched(const Tensor& batch, const Tensor& image);

/// Refuses a list that has neither one entry for both dims, nor one for each.
void check_pair(size_t count, int position);

/// A number, a list or a tensor in this dtype. A vector is shaped to broadcast along the channels.
Tensor per_channel(const Value& values, DType dtype);

/// Floats converted to `dtype`, to the nearest value if that is an integer one.
Tensor rounded_back(const Tensor& floats, DType dtype);

/// The name of an interpolation, which torchvision also takes as a number.
Value interpolation_mode(const Value& interpolation, const char* fallback);

}  // namespace sw::ops
