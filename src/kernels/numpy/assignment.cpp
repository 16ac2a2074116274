#include "kernels/numpy/assignment.h"

#include <algorithm>

#include "kernels/simd/lanes.h"

namespace sw {

Nearest scan_row(double* distances, bool is_first, const CostRow& row, const double* priorities, size_t count) {
  using namespace math;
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

  F64 highest[kVectors] = {};
  for (size_t i = 0; i < count; i += kScannedColumns) {
    SW_UNROLL for (size_t k = 0; k < kVectors; ++k) {
      const size_t j = i + 2 * k;
      highest[k] = at_least(highest[k], zero_unless(read<F64>(distances + j) == nearest, read<F64>(priorities + j)));
    }
  }
  const F64 best = at_least(at_least(highest[0], highest[1]), at_least(highest[2], highest[3]));
  return {nearest[0], std::max(best[0], best[1])};
}

}  // namespace sw
