// The thresholds by which these planners choose a strategy or cut a job. They were measured on x86-64 under V8.
#pragma once

#include <cstddef>

namespace sw::tuning::pointwise {

/// From these many bytes on, a call for each row is cheaper than filling a buffer with each row's one value, or with
/// copies of the one row.
constexpr size_t kLongScalarRow = 512;
constexpr size_t kLongRepeatedRow = 2 << 10;
/// The rows of a block whose operands run across each other.
constexpr size_t kCrossingRows = 16;
/// Its buffers have this much room together, since the other operands are only read fast along long rows.
constexpr size_t kCrossingBytes = 64 << 10;
/// Columns that lie a multiple of this apart evict each other, so more of each is read at once.
constexpr int kAliasingStep = 4096;

}  // namespace sw::tuning::pointwise
