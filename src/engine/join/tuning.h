// The thresholds by which these planners choose a strategy or cut a job. They were measured on x86-64 under V8.
#pragma once

#include <cstddef>

namespace sw::tuning::cat {

/// A smaller result stays in cache whatever the order of the copies.
constexpr size_t kSmallBytes = 4096;
/// Parts whose rows are wider than this share few cache lines with their neighbours.
constexpr size_t kNarrowBytes = 256;
/// A slab of the result, and the planes that are interleaved into one, stay in the second cache.
constexpr size_t kSlabBytes = 192 << 10;
constexpr size_t kPlanesBytes = 96 << 10;
/// A copy of fewer elements does not repay its planning.
constexpr size_t kElementsPerCopy = 512;

}  // namespace sw::tuning::cat
