// Copies whose source is contiguous down its columns, while the destination is contiguous along its rows.
#pragma once

#include "kernels/copy/strided_copy.h"

namespace sw {

/// Whether the plane is transposed, and at least one vector long each way.
bool can_transpose(const Plane& src, size_t rows, size_t cols, size_t width);
void transpose_plane(Plane dst, Plane src, size_t rows, size_t cols, size_t width);

/// Weaves two to four contiguous columns into dense rows, as CHW to HWC does. Returns how many rows it moved, which
/// is 0 for any other plane.
size_t interleave(char* dst, const Plane& src, size_t rows, size_t cols, size_t width);

/// The reverse, as HWC to CHW does: parts two to four adjacent channels into contiguous rows. Returns how many of each
/// row it moved, which is 0 for any other plane.
size_t deinterleave(const Plane& dst, const Plane& src, size_t rows, size_t cols, size_t width);

}  // namespace sw
