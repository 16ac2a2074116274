// The thresholds by which these planners choose a strategy or cut a job. They were measured on x86-64 under V8.
#pragma once

#include <cstddef>

namespace sw::tuning {

/// This much comes from main memory, where it matters what the processor can fetch ahead.
constexpr size_t kUncachedBytes = 16 << 20;

}  // namespace sw::tuning

namespace sw::tuning::loop {

/// A block with fewer elements does not repay a call, so a longer outer axis becomes its rows.
constexpr size_t kTinyBlock = 48;
/// How many rows of such blocks are walked before the axes that they passed, so that they stay in cache.
constexpr size_t kNearRows = 256;
/// An axis this long is split over threads without looking for a longer one further in.
constexpr size_t kEnoughParts = 64;

}  // namespace sw::tuning::loop
