// What is done to features along time.
#pragma once

#include "ops/audio/arguments.h"

namespace sw::ops {

Tensor audio_compute_deltas(const Tensor& specgram, OptionalInt win_length, const Value& mode);
Tensor audio_sliding_window_cmn(const Tensor& specgram, OptionalInt cmn_window, OptionalInt min_cmn_window, Flag center,
                                Flag norm_vars);

}  // namespace sw::ops
