// Resampling images of uint8. Rows stream through both passes, so what lies between them stays in cache.
#pragma once

#include "core/tensor.h"
#include "kernels/resize/alpha.h"
#include "kernels/resize/bytes.h"
#include "kernels/resize/resample.h"

namespace sw {

enum class PassOrder : uint8_t { AcrossFirst, DownFirst, Cheapest };

struct BytePlan {
  /// One without windows leaves its dim as it is. At least one has them.
  Filter down;
  Filter across;
  /// That of the first pass. Narrowing follows Widening, and otherwise the second is the same.
  BytePass pass;
  PassOrder order;
};

/// Whether `resample_bytes` reads an image where it lies.
bool has_byte_rows(const Tensor& image);

/// `dst` and `src` are `[N, C, H, W]` in any layout, apart and not empty. It uses up the plan's filters.
void resample_bytes(const Tensor& dst, Tensor src, BytePlan plan);

/// The mean of each two by two pixels, for `[H, W, C]` with contiguous rows and at most four channels.
void halve_bytes(const Tensor& dst, const Tensor& src);

/// For `[H, W, 4]` with contiguous rows. `dst` may be `src`.
void apply_alpha(const Tensor& dst, const Tensor& src, Alpha direction);

}  // namespace sw
