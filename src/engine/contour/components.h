#pragma once

#include "engine/contour/runs.h"

namespace sw {

struct Components {
  /// int32 [H, W], with 0 for the background.
  Tensor labels;
  /// For each label: int32 left, top, width, height and area, and float64 x and y.
  Tensor stats, centroids;
};

/// Labels count up in the order of each component's first pixel. Where corners join, it is as in OpenCV the order of
/// its first block of 2 x 2.
Components find_components(const Runs& runs, bool joins_corners);

}  // namespace sw
