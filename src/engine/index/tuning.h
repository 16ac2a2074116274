// The thresholds by which these planners choose a strategy or cut a job. They were measured on x86-64 under V8.
#pragma once

#include <cstddef>

namespace sw::tuning::index {

/// Random accesses to a larger storage mostly miss the caches.
constexpr size_t kCacheBytes = 8 << 20;
/// There, elements this wide are fetched a few ahead.
constexpr size_t kPrefetchWidth = 128;
/// And rows of these sizes are first read in order, if a pick falls in every so many bytes of them.
constexpr size_t kPrefetchRowMin = 512;
constexpr size_t kPrefetchRowMax = 128 << 10;
constexpr size_t kPrefetchBytesPerPick = 32;
/// How many offsets are worked out at a time.
constexpr size_t kTile = 1024;
/// Rows shorter than this do not repay a call of the kernel each.
constexpr size_t kShortRow = 32;
/// Below this many columns, a block is walked column by column, in strips of rows that stay in cache.
constexpr size_t kFewColumns = 8;
constexpr size_t kStripRows = 128;
/// Fewer rows do not repay setting up a shuffle.
constexpr size_t kShuffleRows = 32;
/// Sorting out which thread writes what repays itself only where a write is slow: for elements this wide.
constexpr size_t kSlowWidth = 1024;
constexpr size_t kSlowHalfWidth = 64;
/// Rows of a scatter below this many bytes get one band for each thread, and no finer cut.
constexpr size_t kBandedRowBytes = 16 << 10;

}  // namespace sw::tuning::index
