// The thresholds by which these planners choose a strategy or cut a job. They were measured on x86-64 under V8.
#pragma once

#include <cstdint>

namespace sw::tuning::vision {

/// Putting the channels of this many pixels last takes about as long as it saves on one bin.
constexpr int64_t kPixelsPerBin = 4;

}  // namespace sw::tuning::vision
