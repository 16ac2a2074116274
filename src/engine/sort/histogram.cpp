#include "engine/sort/histogram.h"

#include <algorithm>

#include "engine/copy/copy.h"
#include "engine/row_major.h"
#include "kernels/sort/histogram.h"
#include "kernels/sort/intervals.h"

namespace sw {

Tensor bin_totals(const Tensor& input, const Tensor& edges, const Tensor* weight) {
  constexpr size_t kBlock = 512;
  const size_t count = check_visitable(input.sizes);
  // One more total takes the values that have no bin.
  Tensor totals = new_tensor(edges.sizes, weight != nullptr ? DType::Float64 : DType::Int64);
  fill(totals, 0);
  const auto bins = static_cast<size_t>(--totals.sizes[0]);
  if (count == 0) return totals;
  const Intervals intervals(as_contiguous(edges, DType::Float64).data<double>(), bins,
                            temporary<uint32_t>(Intervals::slots_for(bins, count)));
  const Tensor& paired = weight != nullptr ? *weight : input;
  const RowMajor values(input, input.sizes);
  const RowMajor weights(paired, paired.sizes);
  alignas(16) char buffer[kBlock * sizeof(double) + kReadSlack];
  uint32_t found[kBlock];
  for (size_t done = 0, size = 0; done < count; done += size) {
    size = std::min(kBlock, count - done);
    intervals.find(found, reinterpret_cast<const double*>(values.read(buffer, DType::Float64, done, size)), size);
    if (weight == nullptr) {
      count_bins(totals.data<int64_t>(), found, 0, size);
    } else {
      add_weights(totals.data(), DType::Float64, found, weights.read(buffer, DType::Float64, done, size), size);
    }
  }
  return totals;
}

}  // namespace sw
