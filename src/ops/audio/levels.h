// Decibels and mu-law.
#pragma once

#include "ops/audio/arguments.h"

namespace sw::ops {

Tensor audio_amplitude_to_db(const Tensor& x, double multiplier, double amin, double db_multiplier,
                             OptionalDouble top_db);
Tensor audio_db_to_amplitude(const Tensor& x, double ref, double power);
Tensor audio_mu_law_encoding(const Tensor& x, int64_t quantization_channels);
Tensor audio_mu_law_decoding(const Tensor& x_mu, int64_t quantization_channels);

/// Raises, in place, the levels that lie more than `range` below the highest of their last three dims.
void limit_range(const Tensor& levels, double range);

}  // namespace sw::ops
