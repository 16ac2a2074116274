#pragma once

#include "kernels/copy/strided_copy.h"

namespace sw {

/// Turns the hue of `count` pixels by a share of a turn, and clamps what changes to 0 to 1. The rows of `planes` are
/// red, green and blue in float32.
void turn_hue(const Plane& planes, size_t count, float turn);

}  // namespace sw
