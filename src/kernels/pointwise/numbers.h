// Divisors, steps, the parts of floats, and the gamma function. Numbers follow a semicolon in the comments.
#pragma once

#include "kernels/pointwise/functors.h"

namespace sw::math {

extern const Functor kGcd, kLcm, kHeaviside, kMantissa, kExponent, kLdexp, kLgamma, kDigamma;
extern const Functor kNextAfter;                // the bits of two floats; those of all but the sign, and of infinity
extern const Functor kHardshrink, kSoftshrink;  // x; lambda

}  // namespace sw::math
