#include "kernels/numpy/polyline.h"

#include <cmath>

#include "kernels/simd/lanes.h"

namespace sw {
namespace {

/// For where the plain formula gives NaN. Beside an infinite height, the other end may still have an answer.
[[gnu::noinline]] double careful_height(double x, const double* xs, const double* ys) {
  if (std::isnan(x)) return x;
  if (x == xs[0]) return ys[0];
  const double height = (ys[1] - ys[0]) / (xs[1] - xs[0]) * (x - xs[1]) + ys[1];
  return std::isnan(height) && ys[0] == ys[1] ? ys[0] : height;
}

}  // namespace

void trace_polyline(double* heights, const double* places, const uint32_t* segments, size_t count,
                    const Polyline& line) {
  using math::any, math::as, math::Bits, math::choose, math::F64, math::is_nan, math::splat;
  const auto [xs, ys, last, before, after] = line;
  const F64 low = splat<F64>(xs[0]);
  const F64 high = splat<F64>(xs[last]);
  const F64 left = splat<F64>(before);
  const F64 right = splat<F64>(after);
  const F64 end = splat<F64>(ys[last]);
  Bits<F64> has_nan{};
  // With an odd count, the last step takes one place twice.
  for (size_t i = 0; i < count; i += 2) {
    const size_t j = i + (i + 1 < count ? 1 : 0);
    const auto ends = [&](const double* points) {
      const Vec a = load(points + segments[i]);
      const Vec b = load(points + segments[j]);
      return std::pair(as<F64>(zip_low<8>(a, b)), as<F64>(zip_high<8>(a, b)));
    };
    const auto [x0, x1] = ends(xs);
    const auto [y0, y1] = ends(ys);
    const auto x = read<F64>(places + i);
    const F64 inside = choose(x == high, end, (y1 - y0) / (x1 - x0) * (x - x0) + y0);
    const F64 y = choose(x > high, right, choose(x < low, left, inside));
    has_nan |= is_nan(y);
    heights[j] = y[1];
    heights[i] = y[0];
  }
  for (size_t i = 0; any(has_nan) && i < count; ++i) {
    const double x = places[i];
    if (std::isnan(heights[i]) && !(x < xs[0] || x >= xs[last]))
      heights[i] = last == 0 ? ys[0] : careful_height(x, xs + segments[i], ys + segments[i]);
  }
}

}  // namespace sw
