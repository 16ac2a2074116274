// Integer division by a positive number, rounded down or up.
#pragma once

#include <cstddef>
#include <cstdint>

namespace sw {

constexpr int64_t floor_div(int64_t a, int64_t b) { return a / b - (a % b < 0 ? 1 : 0); }

constexpr int64_t ceil_div(int64_t a, int64_t b) { return -floor_div(-a, b); }

/// Small jobs are one part, which spares them the division.
constexpr size_t ceil_div(size_t a, size_t b) { return a <= b ? (a != 0 ? 1 : 0) : (a - 1) / b + 1; }

}  // namespace sw
