#pragma once

#include "engine/contour/runs.h"
#include "kernels/contour/borders.h"

namespace sw {

/// Which contours are kept, and how they nest. The order is that of OpenCV's constants.
enum class Retrieval : uint8_t { External, List, TwoLevels, Tree };

/// All of int32.
struct Contours {
  /// [points, 1, 2]: those of all contours.
  Tensor points;
  /// [contours, 2]: the first point of each, and how many it has.
  Tensor ranges;
  /// [1, contours, 4]: the next and the previous sibling, the first child and the parent, or -1.
  Tensor hierarchy;
};

/// The borders of Suzuki and Abe, in OpenCV's order: each before its children, and siblings from the last found.
Contours find_contours(const Runs& runs, Retrieval retrieval, bool keeps_all_pixels, Corner offset);

}  // namespace sw
