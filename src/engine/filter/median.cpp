#include "engine/filter/median.h"

#include <algorithm>

#include "core/division.h"
#include "engine/filter/bordered_rows.h"
#include "engine/filter/tuning.h"
#include "kernels/filter/median.h"

namespace sw {
namespace {

constexpr Work kHistogramCost = 400;

/// Each channel of each tile has histograms of its own.
void count_medians(const Tensor& result, const BorderedRows& source, size_t size) {
  const size_t channels = source.pixel;
  const auto columns = bordered_offsets(source.width, size / 2, size / 2, Border::Replicate, source.pixel);
  const size_t across = ceil_div(source.width, tuning::filter::kMedianColumns);
  const size_t down =
      ceil_div(source.height, std::max(tuning::filter::kMedianRows, tuning::filter::kWarmUpsPerBand * size));
  const size_t width = ceil_div(source.width, across);
  const size_t height = ceil_div(source.height, down);
  const ThreadWorkspace<char> workspace(kHistogramBytes * (width + size - 1));
  parallel_for(down * across * channels, kHistogramCost * result.numel(), [&](size_t first, size_t last) {
    for (size_t tile = first; tile < last; ++tile) {
      const size_t channel = tile % channels;
      const size_t x = tile / channels % across * width;
      const size_t y = tile / channels / across * height;
      if (x >= source.width || y >= source.height) continue;
      LineTaps rows = source.rows(y);
      rows.base += channel;
      rows.count += std::min(height, source.height - y) - 1;
      const Plane plane{result.data() + channel, source.pixel, result.step(0)};
      median_by_histograms(plane.from(y, x), rows, &columns[x], std::min(width, source.width - x) + size - 1, size,
                           workspace.get().data());
    }
  });
}

}  // namespace

void filter_median(const Tensor& result, const Tensor& picture, size_t size) {
  const BorderedRows source(picture, Reach::around(size / 2, size / 2), Border::Replicate, picture, picture);
  const MedianNetwork network = median_network(static_cast<int>(size), picture.dtype == DType::Float32);
  if (network.select == nullptr) return count_medians(result, source, size);
  source.run(result, 3 * size, size * size * picture.width(), 0, [&](const FilterRow& row) {
    network.sort_columns(row.lines, source.pitch, source.rows(row.y), source.bytes);
    for (size_t i = 0; i < size; ++i) source.extend(row.lines + times(i, source.pitch));
    network.select(row.out, row.lines - times(size / 2, source.pixel), source.pitch, source.pixel, source.bytes);
  });
}

}  // namespace sw
