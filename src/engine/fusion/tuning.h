// The thresholds by which these planners choose a strategy or cut a job. They were measured on x86-64 under V8.
#pragma once

#include <cstddef>
#include <cstdint>

namespace sw::tuning::fusion {

/// Smaller results do not repay building an expression and finding its loop.
constexpr uint32_t kMinElements = 4 << 10;
/// A loop is compiled once its instructions have run for so many times kMinElements, which takes as long as compiling.
constexpr uint32_t kCompileTimes = 512;
/// The room for the modules of all loops.
constexpr size_t kCacheBytes = 256 << 10;
/// From this length on, a loop runs along each row where it lies.
constexpr size_t kLongRow = 32;
constexpr size_t kLongRepeatedRow = 128;
/// The elements of a block that needs no buffer. V8 swaps in a loop's optimised code only between calls.
constexpr size_t kDirectBlock = 32 << 10;
/// The buffers of a block take about this much together, and so stay in the first cache.
constexpr size_t kStagedBytes = 16 << 10;
/// In additions: bringing an element through a buffer, and finding an operand's part of a block.
constexpr int kStagingCost = 4;
constexpr size_t kBlockCost = 500;
/// An op is fed from so many times kMinElements on, in runs this long. So large a lone op may also get a loop.
constexpr uint32_t kFedTimes = 16;
constexpr size_t kFedRun = 512;
/// The most Work of a functor that is fed.
constexpr int kMostFedWork = 20;
/// How much of a fed input is computed before it is joined or multiplied.
constexpr size_t kSlabBytes = 128 << 10;
/// Storing a value and loading it again costs about half as many additions.
constexpr float kMostRepeatedWork = 24;
/// Deferred tensors keep disposed ones in the heap, up to this many bytes.
constexpr size_t kMostOrphanBytes = 64 << 20;

}  // namespace sw::tuning::fusion
