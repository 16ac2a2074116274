// The rules that all functions of sound share.
#pragma once

#include "engine/audio/signals.h"
#include "ops/common/reduction.h"
#include "ops/view/views.h"

namespace sw::ops {

using OptionalDouble = std::optional<double>;

/// Refuses integers, and says how to scale them.
void check_float_samples(const Tensor& waveform);

/// The samples of a waveform of at least one dim, as float32 or float64.
Tensor samples_of(const Tensor& waveform);

/// Refuses a value below `least` or above `most`, by its parameter's name.
int64_t check_between(const char* name, int64_t value, int64_t least, int64_t most = kMaxSize);

int64_t check_rate(const char* name, int64_t rate);

/// A mode of `pad`, which must be able to add `amount` at each end of `length` samples.
audio::Padding padding_of(const Value& mode, audio::Padding fallback, int64_t amount, int64_t length);

/// `sizes` with another last size.
Dims with_length(Dims sizes, int64_t length);

/// Makes an op write into a tensor that may be its input.
inline Out into(const Tensor& tensor) { return {&tensor, true, true}; }

}  // namespace sw::ops
