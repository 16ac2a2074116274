// The thresholds by which these planners choose a strategy or cut a job. They were measured on x86-64 under V8.
#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/tuning.h"

namespace sw::tuning::reduce {

/// Fewer elements than this do not repay a kernel's work for each run.
constexpr size_t kShortRun = 16;
/// Nor does a tile of fewer elements repay its call.
constexpr size_t kTinyTile = 256;
/// A line is reduced as a tree whose nodes have at most this many parts, so that sums do not drift and threads can
/// share it.
constexpr size_t kFanOut = 16;
/// Few runs at once suit the cache and its prefetcher. Kernels that widen their accumulators have more to do for each
/// tile, and so take more.
constexpr size_t kFewRuns = 8;
constexpr size_t kFewRunsWidening = 32;
/// A larger input is not in cache, so many runs at once are fetched ahead.
constexpr size_t kCachedBytes = 1 << 20;
/// With fewer bundles for each thread, and at least as many tiles in a line, threads share the lines instead.
constexpr size_t kFewBundles = 4;

/// Whether rows of a tensor with so many bytes are read as streams. Rows that share a page gain sooner.
constexpr bool spreads_rows(uint64_t row_bytes, uint64_t bytes) {
  return row_bytes >= kStreamedRowBytes && bytes >= (row_bytes < 4096 ? 8U : 16U) << 20;
}

}  // namespace sw::tuning::reduce
