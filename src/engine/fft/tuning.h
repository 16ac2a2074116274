// The thresholds by which these planners choose a strategy or cut a job. They were measured on x86-64 under V8.
#pragma once

#include <cstddef>

namespace sw::tuning::fft {

/// This many numbers of each lane stay in the first cache, so short lines are transformed together up to that.
constexpr size_t kCachedElements = 512;
constexpr size_t kTileElements = 256;
/// The columns of a long line miss that cache anyway, so their tiles are for the second, which reads wider rows.
constexpr size_t kLongTileElements = 8192;
/// Lines that lie side by side are loaded this many groups of lanes at a time, which uses whole cache lines.
constexpr size_t kColumnGroups = 4;
/// The shortest lines are loaded this many groups at a time.
constexpr size_t kMostGroups = 16;
/// From these lengths on, the four-step algorithm beats a line in each lane: with too few lines to fill the lanes,
/// and with any number.
constexpr size_t kLongSingleLine = 64;
constexpr size_t kLongLine = 8192;
/// From this length on, a twiddle for each number costs more in memory than its product from two short tables.
constexpr size_t kShiftedLine = 1 << 18;
/// From this length on, threads share each line.
constexpr size_t kSharedLine = 1 << 16;
/// How many tables a TableCache keeps, and the bytes that they may take at first and at most.
constexpr size_t kCachedTables = 16;
constexpr size_t kFirstCacheBytes = 64 << 10;
constexpr size_t kMostCacheBytes = 16 << 20;
/// Frames are summed into this many samples at a time, which stay in cache.
constexpr size_t kOverlapBlock = 4096;

}  // namespace sw::tuning::fft
