// Sampling at points whose windows reach beyond the picture.
#pragma once

#include "core/border.h"
#include "kernels/warp/sample.h"

namespace sw {

struct Surroundings {
  int width;
  int height;
  Border border;
  /// A pixel for the constant border.
  const char* color;
  /// Whether linear samples are also multiplied by the share of their weights that is inside, as in torchvision.
  bool fades;
};

/// Completes `sample_windows` with the points that `placements` do not have inside. It reads any layout.
void sample_edges(char* dst, const Plane& picture, const Sampler& sampler, const Surroundings& around,
                  const Points& points, const Placement* placements, size_t count);

}  // namespace sw
