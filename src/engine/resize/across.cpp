// Shrinking RGB by 2 with a linear filter gives groups of four results: R0 G0 B0 R1, then G1 B1 R2 G2, and so on. The
// first loads at byte 0, and picks the bytes 0 and 3, 1 and 4, 2 and 5, and 6 and 9.
#include "engine/resize/across.h"

#include <algorithm>
#include <cmath>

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

using Lanes = uint32_t[kLanes];

/// Puts a pair of weights into one lane of a step's vectors.
void set_lane(Lanes* step, size_t lane, const WeightPair& pair, BytePass pass) {
  step[0][lane] = read<uint32_t>(pair.upper);
  if (pass == BytePass::Fine) step[1][lane] = read<uint32_t>(pair.lowest);
}

size_t vectors_in_step(BytePass pass) { return pass == BytePass::Fine ? 2 : 1; }

const char* lay_out_results(std::span<AcrossTable::Group> groups, const AcrossTable& table, const Filter& filter,
                            size_t outputs) {
  const PixelRow row = table.row;
  const size_t width = input_width(table.pass);
  const uint32_t most_steps = (filter.longest + 1) / 2;
  const size_t parts = vectors_in_step(table.pass);
  Lanes* const vectors = temporary<Lanes>(groups.size() * (1 + uint64_t{most_steps} * parts)).data();
  Lanes* picks = vectors;
  size_t pixel = 0;
  uint32_t channel = 0;
  for (AcrossTable::Group& group : groups) {
    const uint32_t first = filter.windows[pixel].first;
    group = {static_cast<Step>(first * row.step * width), 1};
    for (uint32_t lane = 0; lane < kLanes; ++lane) {
      const Window window = filter.windows[pixel];
      const uint32_t element = (window.first - first) * row.step + channel;
      picks[0][lane] = pick_of(element, width) | pick_of(element + row.step, width) << 16;
      group.steps = std::max(group.steps, (window.count + 1) / 2);
      for (uint32_t step = 0; step < most_steps; ++step)
        set_lane(picks + 1 + step * parts, lane, weight_pair(filter, pixel, 2 * step, table.pass), table.pass);
      // Spare lanes repeat the last result, and the next group overwrites them.
      if ((lane + 1 < table.results || lane + 1 == kLanes) && ++channel == row.channels) {
        channel = 0;
        pixel = std::min(pixel + 1, outputs - 1);
      }
    }
    picks += 1 + group.steps * parts;
  }
  return reinterpret_cast<const char*>(vectors);
}

const char* lay_out_taps(std::span<AcrossTable::Group> groups, BytePass pass, const Filter& filter) {
  const size_t parts = vectors_in_step(pass);
  Lanes* const vectors = temporary<Lanes>(uint64_t{groups.size()} * (filter.longest / 8 + 1) * parts).data();
  Lanes* next = vectors;
  for (size_t i = 0; i < groups.size(); ++i) {
    groups[i] = {static_cast<Step>(filter.windows[i].first * input_width(pass)), (filter.windows[i].count + 7) / 8};
    for (uint32_t pair = 0; pair < kLanes * groups[i].steps; ++pair)
      set_lane(next + pair / kLanes * parts, pair % kLanes, weight_pair(filter, i, 2 * pair, pass), pass);
    next += groups[i].steps * parts;
  }
  return reinterpret_cast<const char*>(vectors);
}

const char* lay_out_rows(std::span<AcrossTable::Group> groups, const AcrossTable& table, const Filter& filter) {
  WeightPair* const pairs = temporary<WeightPair>(uint64_t{groups.size()} * (filter.longest / 2 + 1)).data();
  WeightPair* next = pairs;
  for (size_t i = 0; i < groups.size(); ++i) {
    const Window window = filter.windows[i];
    const uint32_t lead = window.first % 2;
    groups[i] = {static_cast<Step>(window.first / 2 * table.row.channels * sizeof(Vec)), (lead + window.count + 1) / 2};
    for (uint32_t step = 0; step < groups[i].steps; ++step)
      *next++ = weight_pair(filter, i, 2 * step - lead, table.pass);
  }
  return reinterpret_cast<const char*>(pairs);
}

/// The lanes that take the fewest instructions for one pixel of four rows.
AcrossLanes cheapest_lanes(const Filter& filter, size_t outputs, const AcrossTable& table) {
  const auto [channels, step, length] = table.row;
  const double pairs = std::ceil(filter.longest / 2.0);
  const double weighing = 2.0 * vectors_in_step(table.pass);
  const double by_results = (4 * (weighing + 2) * pairs + 16) * channels / table.results;
  if (step == 1 && 4 * (weighing + 1) * std::ceil(pairs / 4) + 24 < by_results) return AcrossLanes::Taps;
  const double by_rows = channels * weighing * (pairs + 0.5) + 24 + 7.0 * length / outputs;
  const bool may_transpose = channels >= 3 && table.pass <= BytePass::Fine;
  return may_transpose && by_rows < by_results ? AcrossLanes::Rows : AcrossLanes::Results;
}

}  // namespace

WeightPair weight_pair(const Filter& filter, size_t output, int first, BytePass pass) {
  const auto* const weights = reinterpret_cast<const int32_t*>(filter.weights + output * filter.pitch);
  const int count = static_cast<int>(filter.windows[output].count);
  const int32_t a = first >= 0 && first < count ? weights[first] : 0;
  const int32_t b = first + 1 < count ? weights[first + 1] : 0;
  const int shift = pass == BytePass::Fine ? 8 : 0;
  return {{static_cast<int16_t>(a >> shift), static_cast<int16_t>(b >> shift)},
          {static_cast<int16_t>(a & 0xFF), static_cast<int16_t>(b & 0xFF)}};
}

AcrossTable make_across_table(const Filter& filter, size_t outputs, PixelRow row, BytePass pass) {
  AcrossTable table{.row = row,
                    .results = results_in_group(filter, outputs, row, input_width(pass)),
                    .is_one_step = filter.longest <= 2,
                    .pass = pass,
                    .shift = filter.shift};
  table.lanes = cheapest_lanes(filter, outputs, table);
  if (table.lanes != AcrossLanes::Results) table.results = row.channels;
  const auto groups = temporary<AcrossTable::Group>(ceil_div(outputs * row.channels, size_t{table.results}));
  table.groups = groups.data();
  table.group_count = groups.size();
  switch (table.lanes) {
    case AcrossLanes::Results: table.entries = lay_out_results(groups, table, filter, outputs); break;
    case AcrossLanes::Taps: table.entries = lay_out_taps(groups, pass, filter); break;
    case AcrossLanes::Rows: table.entries = lay_out_rows(groups, table, filter); break;
  }
  return table;
}

}  // namespace sw
