#pragma once

#include <cstddef>

namespace sw {

/// Writes exactly `count` pixels of 1 to 4 bytes, each the rounded mean of two neighbours in each of two rows.
void halve_rows(char* dst, const char* above, const char* below, size_t count, size_t channels);

}  // namespace sw
