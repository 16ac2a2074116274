// From YUV 4:2:0 in the limited range of BT.601.
#pragma once

#include "kernels/copy/strided_copy.h"

namespace sw {

/// Two rows of luma, and the row of each chroma that they share.
struct YuvRows {
  Plane luma;
  const char* u;
  const char* v;
  /// The bytes from one sample of a chroma to the next: 1 or 2.
  size_t chroma_step;
};

/// Writes two rows of `count` pixels with `dst.col` channels, and rounds the count up as the kernel of a Conversion
/// does. Terms have 6 bits of fraction, so results are within 0.55 of the exact ones.
void yuv_to_rgb(const Plane& dst, const YuvRows& rows, size_t count, bool is_bgr);

}  // namespace sw
