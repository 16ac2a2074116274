// The thresholds by which these planners choose a strategy or cut a job. They were measured on x86-64 under V8.
#pragma once

#include <cstddef>

namespace sw::tuning::sort {

/// This many keys, with their entries, stay in the fastest cache.
constexpr size_t kChunk = 1024;
/// Lines that lie side by side are packed together, so that each cache line is read once, up to so many elements.
constexpr size_t kSideBySide = 32;
constexpr size_t kMostPacked = 1 << 21;
/// Filtering beats sorting for lines this long, of which at most one part in so many is wanted.
constexpr size_t kTopKLength = 48;
constexpr size_t kTopKShare = 8;

}  // namespace sw::tuning::sort

namespace sw::tuning::select {

/// A sorting network beats quickselect from this many rows on, if the keys of each take no more than these bytes.
constexpr size_t kManyRows = 8;
constexpr size_t kShortRowBytes = 512;
/// The rows that pass through a network together stay in the fastest cache.
constexpr size_t kBatchBytes = 8 << 10;
constexpr size_t kBatchRows = 256;
/// Integers that span more than this are sorted, and not counted, to find their mode.
constexpr size_t kMostCounters = 4096;

}  // namespace sw::tuning::select
