#include "kernels/sort/intervals.h"

#include <algorithm>
#include <cmath>

namespace sw {

Bins::Bins(const double* edges, size_t count)
    : edges_(edges), count_(count), scale_(count / (edges[count] - edges[0])) {
  for (size_t i = 0; i <= count; ++i) is_even_ &= std::abs((edges[i] - edges[0]) * scale_ - i) < 1;
}

void Bins::add(double* totals, const double* values, const double* weights, size_t count) const {
  const auto [edges, bins, scale, is_even] = *this;
  const double low = edges[0];
  const double high = edges[bins];
  for (size_t i = 0; i < count; ++i) {
    const double x = values[i];
    if (!(x >= low && x <= high)) continue;
    size_t bin = 0;
    if (is_even) {
      bin = std::min<size_t>(__builtin_wasm_trunc_s_i32_f64((x - low) * scale), bins - 1);
      while (x < edges[bin]) --bin;
      while (x >= edges[bin + 1] && bin + 1 < bins) ++bin;
    } else {
      bin = last_at_most(edges, bins, x);
    }
    totals[bin] += weights != nullptr ? weights[i] : 1;
  }
}

}  // namespace sw
