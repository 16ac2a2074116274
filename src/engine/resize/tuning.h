// The thresholds by which these planners choose a strategy or cut a job. They were measured on x86-64 under V8.
#pragma once

namespace sw::tuning::resize {

/// Rows shorter than this do not repay a call each.
constexpr int kShortRow = 32;
/// From this many such maps on, they share one table of offsets.
constexpr int kManyMaps = 8;
/// If the height grows by this factor, gathering each row once and copying it is cheaper.
constexpr double kRepeatedRows = 1.5;

}  // namespace sw::tuning::resize
