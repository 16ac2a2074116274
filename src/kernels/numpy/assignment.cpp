#include "kernels/numpy/assignment.h"

#include "kernels/simd/lanes.h"

namespace sw {

Nearest scan_row(double* distances, bool is_first, const CostRow& row, const int32_t* priorities, size_t count) {
  using math::as, math::at_most, math::F64, math::kInfinity, math::number, math::splat;
  constexpr size_t kVectors = kScannedColumns / 2;
  const auto [costs, from, price, column_prices] = row;
  const F64 start = splat<F64>(from);
  const F64 row_price = splat<F64>(price);
  const F64 infinity = number<F64, kInfinity>();
  for (size_t i = 0; is_first && i < count; i += 2) write(distances + i, infinity);

  F64 least[kVectors] = {infinity, infinity, infinity, infinity};
  for (size_t i = 0; i < count; i += kScannedColumns) {
    SW_UNROLL for (size_t k = 0; k < kVectors; ++k) {
      const size_t j = i + 2 * k;
      const F64 by_row = reduced_cost(start, read<F64>(costs + j), row_price, read<F64>(column_prices + j));
      const F64 distance = at_most(read<F64>(distances + j), by_row);
      write(distances + j, distance);
      least[k] = at_most(least[k], distance);
    }
  }
  const F64 pair = at_most(at_most(least[0], least[1]), at_most(least[2], least[3]));
  const F64 nearest = at_most(pair, F64{pair[1], pair[0]});

  Vec highest{};
  for (size_t i = 0; i < count; i += 4) {
    const Vec is_nearest =
        low_words(as<Vec>(read<F64>(distances + i) == nearest), as<Vec>(read<F64>(distances + i + 2) == nearest));
    highest = wasm_i32x4_max(highest, is_nearest & load(priorities + i));
  }
  return {nearest[0], __builtin_reduce_max(highest)};
}

}  // namespace sw
