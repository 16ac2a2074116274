#include "kernels/sort/intervals.h"

#include <algorithm>

#include "kernels/simd/lanes.h"

namespace sw {
namespace {

using math::as, math::at_least, math::at_most, math::F64, math::Lanes, math::number, math::splat;

/// Rounding keeps the order, so a value's slot is never before that of a smaller edge.
struct Slots {
  F64 low;
  F64 scale;
  F64 last;
  F64 to_integer = number<F64, 0x1p52>();

  SW_INLINE Slots(double lowest, double highest, size_t count)
      : low(splat<F64>(lowest)), scale(splat<F64>((count - 1) / (highest - lowest))), last(splat<F64>(count - 1)) {}

  /// In the lower word of each lane.
  SW_INLINE Lanes<uint32_t> of(F64 x) const {
    return as<Lanes<uint32_t>>(at_most(at_least(F64{}, (x - low) * scale), last) + to_integer);
  }
};

}  // namespace

size_t Intervals::slots_for(size_t count, size_t searches) {
  return count < 2 || searches < count / 8 ? 1 : std::min(std::max<size_t>(2 * count, 1024), searches / 2 + 1);
}

Intervals::Intervals(const double* edges, size_t count, std::span<uint32_t> table)
    : edges_(edges), count_(count), table_(table), reach_(count) {
  std::ranges::fill(table, 0);
  if (table.size() == 1) return;
  const Slots slots(edges[0], edges[count], table.size());
  uint32_t most = 0;
  for (size_t i = 1; i < count; ++i) most = std::max(most, ++table[slots.of(splat<F64>(edges[i]))[0]]);
  reach_ = most + 1;
  uint32_t before = 0;
  for (uint32_t& entry : table) before += std::exchange(entry, std::min<uint32_t>(before, count - most - 1));
}

void Intervals::find(uint32_t* found, const double* values, size_t size) const {
  const auto [edges, count, table, reach] = *this;
  const Slots slots(edges[0], edges[count], table.size());
  const F64 high = splat<F64>(edges[count]);
  const Vec outside = wasm_u32x4_splat(count);
  for (size_t i = 0; i < size; i += 4) {
    const auto a = read<F64>(values + i);
    const auto b = read<F64>(values + i + 2);
    Lanes<uint32_t> k{table[slots.of(a)[0]], table[slots.of(a)[2]], table[slots.of(b)[0]], table[slots.of(b)[2]]};
    for (size_t left = reach, half = left / 2; half != 0; left -= half, half = left / 2) {
      const double* middle = edges + half;
      const Vec passed =
          low_words(as<Vec>(F64{middle[k[0]], middle[k[1]]} <= a), as<Vec>(F64{middle[k[2]], middle[k[3]]} <= b));
      k += as<Lanes<uint32_t>>(passed) & static_cast<uint32_t>(half);
    }
    const Vec is_inside = low_words(as<Vec>((a >= slots.low) & (a <= high)), as<Vec>((b >= slots.low) & (b <= high)));
    store(found + i, wasm_v128_bitselect(as<Vec>(k), outside, is_inside));
  }
}

}  // namespace sw
