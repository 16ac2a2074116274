// Changing the sample rate with a windowed sinc.
#pragma once

#include "ops/audio/arguments.h"

namespace sw::ops {

Tensor audio_resample(const Tensor& waveform, int64_t orig_freq, int64_t new_freq, OptionalInt lowpass_filter_width,
                      OptionalDouble rolloff, const Value& resampling_method, OptionalDouble beta);

/// One step of a stream that has had `received` samples, of which `past` has those that are still needed. Gives the
/// results that `chunk` completes, or all that remain if `is_last`, and then the next `past`.
Results audio_resample_chunk(const Tensor& chunk, const Tensor* past, int64_t received, bool is_last, int64_t orig_freq,
                             int64_t new_freq, OptionalInt lowpass_filter_width, OptionalDouble rolloff,
                             const Value& resampling_method, OptionalDouble beta);

}  // namespace sw::ops
