#include "engine/numpy/interpolation.h"

#include <algorithm>

#include "engine/row_major.h"
#include "kernels/sort/intervals.h"

namespace sw {

void interpolate_polyline(const Tensor& result, const Tensor& places, const Polyline& line) {
  constexpr size_t kBlock = 512;
  const auto count = static_cast<size_t>(result.numel());
  if (count == 0) return;
  const RowMajor source(places, places.sizes);
  const Intervals intervals(line.x, line.segments, temporary<uint32_t>(Intervals::slots_for(line.segments, count)));
  parallel_for(count, Work{128} * count, [&](size_t begin, size_t end) {
    alignas(16) char buffer[kBlock * sizeof(double) + kReadSlack];
    uint32_t segments[kBlock];
    for (size_t size = 0; begin < end; begin += size) {
      size = std::min(kBlock, end - begin);
      const auto* x = reinterpret_cast<const double*>(source.read(buffer, DType::Float64, begin, size));
      intervals.find(segments, x, size);
      trace_polyline(result.data<double>() + begin, x, segments, size, line);
    }
  });
}

}  // namespace sw
