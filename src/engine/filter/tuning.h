// The thresholds by which these planners choose a strategy or cut a job. They were measured on x86-64 under V8.
#pragma once

#include <cstddef>

namespace sw::tuning::filter {

/// A band of rows is at least this many times as tall as the rows that its start must read again.
constexpr size_t kWarmUpsPerBand = 4;
/// A long window along a row is folded in passes of so many taps, until at most kLastTaps are left.
constexpr size_t kTapsPerPass = 4;
constexpr size_t kLastTaps = 9;
/// From this height on, a rectangle keeps partial folds of its rows.
constexpr size_t kTallWindow = 10;
/// The results of a median whose histograms stay in the second cache, and the most rows that share their start.
constexpr size_t kMedianColumns = 640;
constexpr size_t kMedianRows = 256;

}  // namespace sw::tuning::filter
