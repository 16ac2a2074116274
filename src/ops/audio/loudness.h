// The loudness of ITU-R BS.1770-4.
#pragma once

#include "ops/audio/arguments.h"

namespace sw::ops {

Tensor audio_loudness(const Tensor& waveform, int64_t sample_rate);

}  // namespace sw::ops
