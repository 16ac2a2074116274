// Convolution through the FFT.
#pragma once

#include "ops/audio/arguments.h"

namespace sw::ops {

Tensor audio_fftconvolve(const Tensor& x, const Tensor& y, const Value& mode);

}  // namespace sw::ops
