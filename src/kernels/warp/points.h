// Where the pixels of a warp come from.
#pragma once

#include <cstddef>

namespace sw {

constexpr size_t kTilePoints = 256;

/// Positions in pixels, whose centres are whole numbers. Kernels work on four at a time.
struct Points {
  alignas(16) float x[kTilePoints];
  alignas(16) float y[kTilePoints];
};

/// `slope * t + first + second`, rounded in that order, which decides the nearest pixel of a point between two.
struct Line {
  float slope;
  float first;
  float second = 0;
};

/// The points at t = `start`, `start` + 1 and so on. `lines` give x and y and, with `divides`, their divisor.
void project_points(Points& points, const Line* lines, bool divides, float start, size_t count);

/// Rounds to multiples of 1 / `steps`, a power of two.
void snap_points(Points& points, size_t count, float steps);

/// From coordinates that run from -1 to 1 across `size` pixels, rounded as `gridSample` does.
void unnormalize(float* coordinates, size_t count, int size);

/// Takes points of `from` coordinates through a matrix of `to` + 1 rows and `from` + 1 columns, and divides by the last
/// result. Where that is next to 0, the point is 0.
void transform_points(double* dst, const double* src, size_t count, const double* matrix, size_t from, size_t to);

}  // namespace sw
