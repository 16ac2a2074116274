// Logarithmic scales of loudness. Their errors are those of math::log and math::exp, and of a few roundings.
#pragma once

#include "kernels/pointwise/functors.h"

namespace sw::audio {

// Numbers follow a semicolon in the comments.
extern const math::Functor kScaledLog;   // x; floor, scale, shift
extern const math::Functor kScaledExp;   // x; rate, scale
extern const math::Functor kMuLawLevel;  // x; mu, log(1 + mu). Cutting off the fraction gives the code.
extern const math::Functor kMuLawValue;  // code; mu, log(1 + mu)

/// kScaledLog without a shift, in place. It rounds `count` up to a multiple of kGroup.
void take_logs(DType dtype, char* values, size_t count, double floor, double scale);

/// For designing filters.
double sine(double angle);
double cosine(double angle);

}  // namespace sw::audio
