// The thresholds by which these planners choose a strategy or cut a job. They were measured on x86-64 under V8.
#pragma once

#include <cstddef>

namespace sw::tuning {

/// Rows of at least so many bytes are read as kStreams streams that lie far apart, once they are not in cache. The
/// processor does not fetch ahead for neighbouring rows, least of all within one page.
constexpr size_t kStreams = 4;
constexpr size_t kStreamedRowBytes = 512;

}  // namespace sw::tuning

namespace sw::tuning::loop {

/// A block with fewer elements does not repay a call, so a longer outer axis becomes its rows.
constexpr size_t kTinyBlock = 48;
/// How many rows of such blocks are walked before the axes that they passed, so that they stay in cache.
constexpr size_t kNearRows = 256;
/// An axis this long is split over threads without looking for a longer one further in.
constexpr size_t kEnoughParts = 64;

}  // namespace sw::tuning::loop
