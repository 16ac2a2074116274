// The thresholds by which these planners choose a strategy or cut a job. They were measured on x86-64 under V8.
#pragma once

namespace sw::tuning::resize {

/// Rows shorter than this do not repay a call each.
constexpr int kShortRow = 32;
/// From this many such maps on, they share one table of offsets.
constexpr int kManyMaps = 8;
/// If the height grows by this factor, gathering each row once and copying it is cheaper.
constexpr double kRepeatedRows = 1.5;
/// The Work of weighing two bytes for one result, down a picture and across it.
constexpr int kDownCost = 2;
constexpr int kAcrossCost = 4;
/// From so many adjacent channels on, a pixel of bytes is filtered as a whole row is.
constexpr int kWidePixel = 32;
/// From windows of this length on, OpenCV's filters need weights of more than 14 bits.
constexpr int kLongWindow = 17;

}  // namespace sw::tuning::resize
