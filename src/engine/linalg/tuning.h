// The thresholds by which these planners choose a strategy or cut a job. They were measured on x86-64 under V8.
#pragma once

#include <cstddef>

namespace sw::tuning::linalg {

/// Elimination goes a row at a time for this many steps, and a matrix product then updates the rest.
constexpr size_t kPanel = 32;
/// A triangular system is halved until it has at most this many rows.
constexpr size_t kSubstitutedRows = 32;
/// From this many rows on, float32 vectors are found from their values, and not by rotations.
constexpr size_t kInverseIterationRows = 48;
/// The rows of a Kronecker product's second factor are short below this.
constexpr int kShortKronRow = 128;

}  // namespace sw::tuning::linalg
