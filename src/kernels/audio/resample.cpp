#include "kernels/audio/resample.h"

#include "kernels/audio/samples.h"
#include "kernels/simd/advance.h"

namespace sw::audio {
namespace {

/// Each lane is a result and sums its taps in order, so the bits do not depend on `kPeriods`.
template <class T, size_t kPeriods>
[[gnu::noinline]] void run_periods(T* dst, const T* src, const Polyphase& filter, size_t first, size_t stop) {
  using V = math::Lanes<T, kGroupPhases * sizeof(T) / 16>;
  const auto [inputs, outputs, taps, starts, all_weights] = filter;
  const T* weights = reinterpret_cast<const T*>(all_weights) + first * taps;
  src -= starts[first / kGroupPhases];
  // A short last group waits here. With a call in the loop, V8 would keep the sums in memory.
  T ragged[kPeriods * kGroupPhases];
  for (size_t phase = first; phase < stop; phase += kGroupPhases) {
    V sums[kPeriods] = {};
    const T* samples[kPeriods];
    SW_UNROLL for (size_t i = 0; i < kPeriods; ++i) samples[i] = src + starts[phase / kGroupPhases] + i * inputs;
    const T* const end = weights + taps * kGroupPhases;
    do {
      const V weight = read<V>(weights);
      SW_UNROLL for (size_t i = 0; i < kPeriods; ++i) {
        sums[i] += weight * *samples[i];
        samples[i] = advanced(samples[i], 1);
      }
      weights = advanced(weights, kGroupPhases);
    } while (weights != end);
    const bool is_whole = phase + kGroupPhases <= stop;
    T* const target = is_whole ? dst + (phase - first) : ragged;
    SW_UNROLL for (size_t i = 0; i < kPeriods; ++i) write(target + i * (is_whole ? outputs : kGroupPhases), sums[i]);
  }
  const size_t rest = stop % kGroupPhases;
  for (size_t i = 0; rest != 0 && i < kPeriods; ++i) {
    copy_bytes(reinterpret_cast<char*>(dst + i * outputs + (stop - rest - first)),
               reinterpret_cast<char*>(ragged + i * kGroupPhases), rest * sizeof(T));
  }
}

}  // namespace

void run_polyphase(DType dtype, char* dst, const char* src, const Polyphase& filter, size_t first, size_t stop,
                   size_t periods) {
  with_sample_type(dtype, [&]<class T>(T*) {
    // In float64 a group fills four vectors, and several periods would not fit in the registers.
    constexpr size_t kMost = sizeof(T) == 4 ? kSharedPeriods : 1;
    for (size_t i = 0, count = 0; i < periods; i += count) {
      count = periods - i >= kMost ? kMost : 1;
      (count == kMost ? run_periods<T, kMost> : run_periods<T, 1>)(reinterpret_cast<T*>(dst) + i * filter.outputs,
                                                                   reinterpret_cast<const T*>(src) + i * filter.inputs,
                                                                   filter, first, stop);
    }
  });
}

}  // namespace sw::audio
