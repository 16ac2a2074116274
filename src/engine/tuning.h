// The thresholds by which these planners choose a strategy or cut a job. They were measured on x86-64 under V8.
#pragma once

#include <cstddef>
#include <cstdint>

namespace sw::tuning {

constexpr size_t kStreams = 4;

/// Whether rows of a tensor with so many bytes are better read as kStreams streams that lie far apart. The processor
/// does not fetch ahead for neighbouring rows, least of all within one page, and that matters once they are not in
/// cache.
constexpr bool spreads_rows(uint64_t row_bytes, uint64_t bytes) {
  return row_bytes >= 512 && bytes >= (row_bytes < 4096 ? 8U : 16U) << 20;
}

}  // namespace sw::tuning

namespace sw::tuning::loop {

/// A block with fewer elements does not repay a call, so a longer outer axis becomes its rows.
constexpr size_t kTinyBlock = 48;
/// How many rows of such blocks are walked before the axes that they passed, so that they stay in cache.
constexpr size_t kNearRows = 256;
/// An axis this long is split over threads without looking for a longer one further in.
constexpr size_t kEnoughParts = 64;

}  // namespace sw::tuning::loop
