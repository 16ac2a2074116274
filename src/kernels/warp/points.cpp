#include "kernels/warp/points.h"

#include <cfloat>
#include <cmath>

#include "kernels/simd/advance.h"
#include "kernels/simd/lanes.h"

namespace sw {
namespace {

using math::F32, math::F64, math::splat;

struct LineLanes {
  F32 slope;
  F32 first;
  F32 second;

  SW_INLINE explicit LineLanes(const Line& line)
      : slope(splat<F32>(line.slope)), first(splat<F32>(line.first)), second(splat<F32>(line.second)) {}

  SW_INLINE F32 at(F32 t) const { return slope * t + first + second; }
};

}  // namespace

void project_points(Points& points, const Line* lines, bool divides, float start, size_t count) {
  const LineLanes x(lines[0]);
  const LineLanes y(lines[1]);
  const LineLanes divisor(lines[divides ? 2 : 0]);
  const F32 eight = math::number<F32, 8.0>();
  F32 t[] = {start + F32{0, 1, 2, 3}, start + F32{4, 5, 6, 7}};
  const auto run = [&](bool has_divisor) SW_INLINE_LAMBDA {
    for (float* at = points.x; at < points.x + count; at = advanced(at, 8)) {
      SW_UNROLL for (size_t i = 0; i < 2; ++i) {
        write(at + 4 * i, has_divisor ? x.at(t[i]) / divisor.at(t[i]) : x.at(t[i]));
        write(at + 4 * i + kTilePoints, has_divisor ? y.at(t[i]) / divisor.at(t[i]) : y.at(t[i]));
        t[i] += eight;
      }
    }
  };
  divides ? run(true) : run(false);
}

void snap_points(Points& points, size_t count, float steps) {
  for (float* coordinates : {points.x, points.y}) {
    for (size_t i = 0; i < count; i += 4)
      write(coordinates + i, math::round(read<F32>(coordinates + i) * steps) * (1 / steps));
  }
}

void unnormalize(float* coordinates, size_t count, int size) {
  const F32 one = math::number<F32, 1.0>();
  const F64 half = math::number<F64, 0.5>();
  const F64 scale = half * size;
  for (size_t i = 0; i < count; i += 4) {
    write(coordinates + i, math::in_float64([&](F64 x) { return x * scale - half; }, read<F32>(coordinates + i) + one));
  }
}

void transform_points(double* dst, const double* src, size_t count, const double* matrix, size_t from, size_t to) {
  for (size_t i = 0; i < count; ++i, src += from) {
    const auto product = [&](size_t row) {
      const double* entries = matrix + row * (from + 1);
      return src[0] * entries[0] + src[1] * entries[1] + (from == 3 ? src[2] * entries[2] : 0) + entries[from];
    };
    const double divisor = product(to);
    const double scale = std::abs(divisor) > FLT_EPSILON ? 1 / divisor : 0;
    for (size_t row = 0; row < to; ++row) *dst++ = product(row) * scale;
  }
}

}  // namespace sw
