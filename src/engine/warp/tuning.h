// The thresholds by which these planners choose a strategy or cut a job. They were measured on x86-64 under V8.
#pragma once

namespace sw::tuning::warp {

/// The Work of one pixel of a window, in one channel of a grid or in up to four of a picture.
constexpr int kTapCost = 8;
/// A picture in an awkward layout is first copied, unless it has so many times the pixels of the result.
constexpr int kSparseReads = 8;

}  // namespace sw::tuning::warp
