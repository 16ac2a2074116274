#include "engine/numpy/interpolation.h"

#include <algorithm>
#include <bit>

#include "core/division.h"
#include "engine/row_major.h"

namespace sw {

void interpolate_polyline(const Tensor& result, const Tensor& places, const Polyline& line) {
  // A search starts from the one before it in its block. Blocks are fixed, so threads cannot change an answer.
  constexpr size_t kBlock = 1024;
  const auto count = static_cast<size_t>(result.numel());
  if (count == 0) return;
  const RowMajor source(places, places.sizes);
  parallel_for(ceil_div(count, kBlock), Work{64} * std::bit_width(line.count) * count, [&](size_t begin, size_t end) {
    alignas(16) char buffer[kBlock * sizeof(double) + kReadSlack];
    for (size_t first = begin * kBlock; first < end * kBlock; first += kBlock) {
      const size_t size = std::min(kBlock, count - first);
      const auto* x = reinterpret_cast<const double*>(source.read(buffer, DType::Float64, first, size));
      trace_polyline(result.data<double>() + first, x, size, line);
    }
  });
}

}  // namespace sw
