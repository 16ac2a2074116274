// Shrinking RGB by 2 with a linear filter gives groups of four results: R0 G0 B0 R1, then G1 B1 R2 G2, and so on. The
// first loads at byte 0, and picks the bytes 0 and 3, 1 and 4, 2 and 5, and 6 and 9.
#include "engine/resize/across.h"

#include <algorithm>

#include "core/division.h"
#include "runtime/memory.h"

namespace sw {
namespace {

constexpr uint32_t kLanes = 4;

/// The most results whose inputs always lie in one vector.
uint32_t results_in_group(const Filter& filter, size_t outputs, PixelRow row, size_t width) {
  for (uint32_t results = kLanes; results > row.channels; results -= row.channels == 2 ? 2 : 1) {
    const size_t further_pixels = row.channels == 1 ? results - 1 : 1;
    uint32_t gap = 0;
    for (size_t i = 0; i + 1 < outputs; ++i)
      gap = std::max(gap, filter.windows[std::min(i + further_pixels, outputs - 1)].first - filter.windows[i].first);
    if ((uint64_t{gap} + 1) * row.step + row.channels <= sizeof(Vec) / width) return results;
  }
  return row.channels;
}

/// The bytes of one element, as a lane of 16 bits.
uint32_t pick_of(uint32_t element, size_t width) { return width == 1 ? 0x8000 | element : 0x0202 * element + 0x0100; }

}  // namespace

WeightPair weight_pair(const Filter& filter, size_t output, size_t pair, BytePass pass) {
  if (2 * pair >= filter.windows[output].count) return {};
  const auto* const weights = reinterpret_cast<const int32_t*>(filter.weights + output * filter.pitch) + 2 * pair;
  const int shift = pass == BytePass::Fine ? 8 : 0;
  return {{static_cast<int16_t>(weights[0] >> shift), static_cast<int16_t>(weights[1] >> shift)},
          {static_cast<int16_t>(weights[0] & 0xFF), static_cast<int16_t>(weights[1] & 0xFF)}};
}

AcrossTable make_across_table(const Filter& filter, size_t outputs, PixelRow row, BytePass pass) {
  const size_t width = input_width(pass);
  const size_t pairs = (filter.longest + 1) / 2;
  uint32_t results = results_in_group(filter, outputs, row, width);
  // A long window of one channel fills the lanes better by itself. Adding them up costs about as much as a step.
  const bool sums_lanes = row.step == 1 && (ceil_div(pairs, size_t{kLanes}) + 2) * results < pairs + 1;
  if (sums_lanes) results = 1;
  const uint32_t pairs_in_step = sums_lanes ? kLanes : 1;
  const size_t most_steps = ceil_div(pairs, size_t{pairs_in_step});
  const size_t parts = pass == BytePass::Fine ? 2 : 1;

  using Lanes = uint32_t[kLanes];
  const auto groups = temporary<AcrossTable::Group>(ceil_div(outputs * row.channels, size_t{results}));
  Lanes* const vectors = temporary<Lanes>(groups.size() * (1 + uint64_t{most_steps} * parts)).data();
  Lanes* picks = vectors;
  size_t pixel = 0;
  uint32_t channel = 0;
  for (AcrossTable::Group& group : groups) {
    const uint32_t first = filter.windows[pixel].first;
    uint32_t longest = 1;
    for (uint32_t lane = 0; lane < kLanes; ++lane) {
      const Window window = filter.windows[pixel];
      const uint32_t own_pair = sums_lanes ? lane : 0;
      const uint32_t element = (window.first - first + 2 * own_pair) * row.step + channel;
      picks[0][lane] = pick_of(element, width) | pick_of(element + row.step, width) << 16;
      longest = std::max(longest, window.count);
      for (size_t step = 0; step < most_steps; ++step) {
        const WeightPair pair = weight_pair(filter, pixel, step * pairs_in_step + own_pair, pass);
        picks[step * parts + parts][lane] = read<uint32_t>(pair.lowest);
        picks[step * parts + 1][lane] = read<uint32_t>(pair.upper);
      }
      // Spare lanes repeat the last result, and the next group overwrites them.
      if ((lane + 1 < results || lane + 1 == kLanes) && ++channel == row.channels) {
        channel = 0;
        pixel = std::min(pixel + 1, outputs - 1);
      }
    }
    group = {static_cast<Step>(first * row.step * width), (longest - 1) / (2 * pairs_in_step) + 1};
    picks += 1 + group.steps * parts;
  }
  return {groups.data(),
          groups.size(),
          reinterpret_cast<const Vec*>(vectors),
          static_cast<Step>(2 * pairs_in_step * row.step * width),
          static_cast<Step>(results * output_width(pass)),
          pairs == 1,
          sums_lanes,
          pass,
          filter.shift};
}

}  // namespace sw
