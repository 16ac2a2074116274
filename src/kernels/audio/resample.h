#pragma once

#include "core/dtype.h"

namespace sw::audio {

/// So many results in a row make a group, which reads one run of samples.
constexpr size_t kGroupPhases = 8;
/// So many periods share each load of weights.
constexpr size_t kSharedPeriods = 4;

/// A filter whose weights repeat after a period, in which `inputs` samples give `outputs` results.
struct Polyphase {
  size_t inputs;
  size_t outputs;
  size_t taps;
  /// The first sample of each group, counted from the start of its period. The last group may be short.
  const int32_t* starts;
  /// [group, tap, phase].
  const char* weights;
};

/// Writes the results from `first`, which starts a group, up to `stop`, in each of some periods. `dst` is the place of
/// the first result, and `src` its group's first sample.
void run_polyphase(DType dtype, char* dst, const char* src, const Polyphase& filter, size_t first, size_t stop,
                   size_t periods);

}  // namespace sw::audio
