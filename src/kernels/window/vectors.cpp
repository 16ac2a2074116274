#include "kernels/window/vectors.h"

#include <algorithm>

#include "kernels/simd/lanes.h"

namespace sw {
namespace {

template <class T>
void correlate(const VectorCorrelation& job) {
  using V = math::Lanes<T>;
  constexpr size_t kLanes = sizeof(V) / sizeof(T);
  const auto [results, result_count, signal, length, taps, tap_count, padding] = job;
  std::fill_n(reinterpret_cast<T*>(results), result_count, 0);
  for (size_t k = 0; k < tap_count; ++k) {
    const T tap = reinterpret_cast<const T*>(taps)[tap_count - 1 - k];
    const size_t first = padding - std::min(k, padding);
    T* sum = reinterpret_cast<T*>(results) + first;
    const T* sample = reinterpret_cast<const T*>(signal) + (first + k - padding);
    size_t left = std::min(result_count, length + padding - k) - first;
    for (; left >= kLanes; left -= kLanes, sum += kLanes, sample += kLanes)
      write(sum, read<V>(sum) + tap * read<V>(sample));
    for (; left != 0; --left) *sum++ += tap * *sample++;
  }
}

}  // namespace

void VectorCorrelation::run(DType dtype) const {
  dtype == DType::Float32 ? correlate<float>(*this) : correlate<double>(*this);
}

}  // namespace sw
