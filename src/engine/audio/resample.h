// Resampling a signal, or any stretch of a stream, to the same bits.
#pragma once

#include "core/tensor.h"
#include "kernels/audio/resample.h"

namespace sw::audio {

/// The first sample that is read for the group of a result. It is negative at the start of a signal.
int64_t first_sample(const Polyphase& filter, int64_t result);

/// How many results lie in groups that read only the first `samples`.
int64_t count_complete(const Polyphase& filter, int64_t samples);

/// Fills the contiguous `dst` with the results from `first` on, which starts a group. `src` has the samples from
/// `origin` on, and all others count as 0.
void resample(const Tensor& dst, const Tensor& src, const Polyphase& filter, int64_t first, int64_t origin);

}  // namespace sw::audio
