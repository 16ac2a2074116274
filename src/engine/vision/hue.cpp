#include "engine/vision/hue.h"

#include <algorithm>

#include "core/division.h"
#include "kernels/vision/hue.h"
#include "runtime/parallel.h"

namespace sw {

void turn_hue(const Tensor& images, float turn) {
  constexpr size_t kTilePixels = 4096;
  constexpr Work kHueCost = 16;
  const size_t pixels = images.sizes[2] * images.sizes[3];
  const size_t tiles = ceil_div(pixels, kTilePixels);
  const Plane planes = dense_plane(images.data(), pixels, sizeof(float));
  parallel_for(images.sizes[0] * tiles, images.numel() * kHueCost, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) {
      const size_t first = i % tiles * kTilePixels;
      turn_hue(planes.from(i / tiles * 3, first), std::min(kTilePixels, pixels - first), turn);
    }
  });
}

}  // namespace sw
