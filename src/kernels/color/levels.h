#pragma once

#include <array>

#include "kernels/copy/strided_copy.h"

namespace sw {

constexpr int kLevels = 256;
using Histogram = std::array<uint32_t, kLevels>;

/// How often each byte occurs in contiguous rows.
Histogram count_levels(const Plane& bytes, size_t rows, size_t cols);

}  // namespace sw
