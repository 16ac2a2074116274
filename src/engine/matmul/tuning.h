// The thresholds by which these planners choose a strategy or cut a job. They were measured on x86-64 under V8.
#pragma once

#include <cstddef>

namespace sw::tuning::matmul {

/// A block of `a` and one of sums each stay in the second cache level, and a block of `b` in the first.
constexpr size_t kBlockBytes = 64 << 10;
constexpr size_t kPanelBytes = 16 << 10;
/// Rows of the result shorter than this leave vectors half empty. Swapping pays once another side is this long.
constexpr size_t kShortRow = 8;
constexpr size_t kLongSide = 16;
/// Dot products pay from this many terms on, for one row in so many terms, up to this many rows.
constexpr size_t kDotTerms = 16;
constexpr size_t kTermsPerDotRow = 8;
constexpr size_t kMostDotRows = 32;
/// Up to this many multiplications, packing costs more than it saves.
constexpr size_t kSmallProduct = 1024;
/// With at most this many rows, fetching `b` takes the time.
constexpr size_t kFewRows = 16;
/// A `b` of this many bytes is past the second cache level, and is read as streams.
constexpr size_t kStreamedBytes = 2 << 20;
/// From this many rows and terms on, half of a symmetric product is copied from the other half.
constexpr size_t kSymmetricSide = 72;
/// From this many small matrices on, they are packed together and not one by one.
constexpr size_t kManyMatrices = 8;

}  // namespace sw::tuning::matmul
