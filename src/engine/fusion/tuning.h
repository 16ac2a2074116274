// The thresholds by which these planners choose a strategy or cut a job. They were measured on x86-64 under V8.
#pragma once

#include <cstddef>
#include <cstdint>

namespace sw::tuning::fusion {

/// Smaller results stay in cache, and do not repay building an expression and a tape.
constexpr uint32_t kMinElements = 32 << 10;
/// From this length on, the tape runs along each row where it lies.
constexpr size_t kLongRow = 128;
/// The elements of a block that needs no buffer.
constexpr size_t kDirectBlock = 32 << 10;
/// In additions: bringing an element through a buffer, and finding an operand's part of a block.
constexpr int kStagingCost = 4;
constexpr size_t kBlockCost = 500;
/// A reduction is fed from so many times kMinElements on, which no longer fit the second cache, in runs this long.
constexpr uint32_t kFedTimes = 16;
constexpr size_t kFedRun = 512;
/// Storing a value and loading it again costs about half as many additions.
constexpr float kMostRepeatedWork = 12;
/// Deferred tensors keep disposed ones in the heap, up to this many bytes.
constexpr size_t kMostOrphanBytes = 64 << 20;

}  // namespace sw::tuning::fusion
