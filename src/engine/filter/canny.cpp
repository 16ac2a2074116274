#include "engine/filter/canny.h"

#include <algorithm>

#include "core/division.h"
#include "engine/filter/bordered_rows.h"
#include "kernels/filter/canny.h"
#include "runtime/empty_tensor.h"

namespace sw {
namespace {

constexpr Work kChannelCost = 20;
constexpr Work kPeakCost = 30;

}  // namespace

// Peaks are kept as planes of bits, so that following them takes 64 pixels at a time.
void find_edges(const Tensor& result, const Tensor& planes, int aperture, bool is_l2, int32_t low, int32_t high) {
  Tensor channel = planes;
  channel.erase_dim(1);
  channel.insert_dim(2, 1, 1);
  const Tensor no_color = temporary_tensor({}, DType::Int16);
  const BorderedRows source(channel, Reach::around(aperture / 2, aperture / 2), Border::Replicate, no_color, no_color);
  const size_t width = source.width;
  const size_t pitch = ceil_div(width, size_t{64}) + 1;
  const uint64_t words = (uint64_t{source.height} + 2) * pitch + 1;
  const auto bits = temporary<uint64_t>(2 * words);
  std::ranges::fill(bits, 0);
  const auto weak = bits.first(words);
  uint64_t* strong = &bits[words];
  const auto start_of = [&](size_t y) { return (y + 1) * pitch + 1; };
  const SobelKernel sobel = sobel_kernel(aperture);

  // After the two lines of the operator come the gradients of three rows and of one more channel, in four lines each.
  constexpr size_t kLines = 2 + 4 * 4;
  source.run(result, kLines, kChannelCost * planes.sizes[1] + kPeakCost, 2, [&](const FilterRow& row) {
    const auto gradients = [&](size_t slot) {
      char* first = row.lines + times(2 + 4 * slot, source.pitch);
      return Gradients{first, first + 2 * source.pitch};
    };
    // Row -1 has the first slot.
    const auto compute = [&](size_t next) {
      const Gradients best = gradients(next % 3);
      const bool is_inside = next >= 1 && next <= source.height;
      for (int64_t c = 0; is_inside && c < planes.sizes[1]; ++c) {
        LineTaps rows = source.rows(next - 1);
        rows.base += times(c, planes.step(1));
        char* smooth = row.lines;
        char* slope = smooth + source.pitch;
        sobel.down(smooth, slope, rows, width);
        source.extend(smooth);
        source.extend(slope);
        sobel.across(c == 0 ? best : gradients(3), source.columns(smooth).at(0, 0), source.columns(slope).at(0, 0),
                     is_l2, width);
        if (c != 0) keep_stronger(best, gradients(3), width);
      }
      auto* magnitudes = reinterpret_cast<int32_t*>(best.magnitudes);
      magnitudes[-1] = 0;
      std::fill(magnitudes + (is_inside ? width : 0), magnitudes + width + 16, 0);
    };
    for (size_t next = row.starts_band ? row.y : row.y + 2; next <= row.y + 2; ++next) compute(next);
    mark_peaks(&weak[start_of(row.y)], strong + start_of(row.y), gradients(row.y % 3).magnitudes,
               gradients((row.y + 1) % 3), gradients((row.y + 2) % 3).magnitudes, low, high, width);
  });
  follow_edges(weak, strong, pitch, temporary<uint64_t>(words).data(), temporary<uint32_t>(words).data());
  source.run(result, 1, 1, 0, [&](const FilterRow& row) { expand_bits(row.out, strong + start_of(row.y), width); });
}

}  // namespace sw
