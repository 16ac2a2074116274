// The thresholds by which these planners choose a strategy or cut a job. They were measured on x86-64 under V8.
#pragma once

#include <cstddef>
#include <cstdint>

namespace sw::tuning::copy {

/// Up to this many contiguous elements, planning costs more than threads gain.
constexpr int64_t kShortRun = 16 << 10;
/// Elements this wide fill cache lines, so the order in which they are read does not matter.
constexpr size_t kWideElement = 64;
/// A transposed tile stays in the first cache. Its sides are this many bytes, where both axes are long.
constexpr size_t kTileBytes = 32 << 10;
constexpr size_t kTileSideBytes = 512;
/// Up to this many channels are woven and parted a vector at a time.
constexpr size_t kMostChannels = 4;
/// Reading one element across the grain costs as much as packing this many bytes. Fewer reads do not repay the call.
constexpr int64_t kPackedBytesPerRead = 8;
constexpr int64_t kPackedReads = 2048;
/// This bounds the working memory of indexing, and still holds a float32 frame of 1080p.
constexpr int64_t kMostPackedBytes = 32 << 20;
/// Rows of this length, with steps of up to so many bytes, need no packing.
constexpr int64_t kLongRow = 32;
constexpr int kSmallStep = 16;

}  // namespace sw::tuning::copy
