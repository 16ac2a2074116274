// The thresholds by which these planners choose a strategy or cut a job. They were measured on x86-64 under V8.
#pragma once

#include <cstddef>
#include <cstdint>

namespace sw::tuning::window {

/// A tile and its results stay in the second cache, and are large enough to repay planning their copies.
constexpr int64_t kTileBytes = 192 << 10;
/// A block with fewer results is cut only if its tile is larger than this.
constexpr int64_t kFewResults = 256;
constexpr int64_t kLargeTileBytes = 4 << 20;
/// A block is halved only while it is this many times as long as the halo that its neighbour repeats.
constexpr int64_t kHalosPerBlock = 6;
/// Shorter rows stay whole, which suits the prefetcher, unless their tile is larger than this.
constexpr int64_t kLongRow = 2048;
constexpr int64_t kWholeRowsBytes = 512 << 10;
/// Fewer channels that share cache lines stay in one tile.
constexpr int64_t kInterleavedGroups = 32;
/// Up to this many strided taps of a row are copied one by one, and more are transposed.
constexpr int64_t kFewTaps = 3;
/// Starting a row costs as much as one tap of so many bytes, and copying a result as much as so many taps.
constexpr size_t kRowCostBytes = 128;
constexpr size_t kTapsPerCopy = 3;
/// With so many filters of so many weights each, the matrix product repays unfolding.
constexpr size_t kManyFilters = 16;
constexpr size_t kManyTerms = 1024;
/// Fewer results of each filter leave the vectors of a direct kernel empty.
constexpr int64_t kFewPositions = 16;
/// From this many elements on, a pass that spares copying them repays its planning.
constexpr int64_t kManyInputs = 4096;
/// Pooling takes a window this long in passes of so many taps.
constexpr size_t kLongWindow = 12;
constexpr size_t kTapsPerPass = 4;
/// With this many overlapping taps for each window, `fold` adds window by window.
constexpr int64_t kTapsPerWindow = 4;
/// A window this wide fills the vectors of a reduction.
constexpr int64_t kWideWindow = 32;

/// Up to this many products, a convolution of two vectors takes less time than its plan would.
constexpr int kUnplannedProducts = 8 << 10;

}  // namespace sw::tuning::window
