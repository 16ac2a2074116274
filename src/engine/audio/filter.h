// Filters that run along the last dim of a float32 or float64 tensor.
#pragma once

#include "core/function_ref.h"
#include "engine/audio/signals.h"

namespace sw::audio {

/// A recursive filter, in memory of the call.
struct Filter {
  /// Both have the same size. They are rounded to `dtype`, and divided by `a[0]`.
  Filter(DType dtype, std::span<const double> a, std::span<const double> b, bool clamps);

  size_t order;
  /// The order without the zeros at the end of `a`, which matter only once a result is not finite.
  size_t feedback;
  char* denominator;
  /// `b`, reversed.
  char* numerator;
  /// For recur_ahead.
  double* responses;
  bool clamps;
};

/// Takes contiguous results of a row, from sample `first` on. It may run on any thread, but on one for each row.
using FilterSink = FunctionRef<void(size_t row, size_t first, const char* samples, size_t count)>;

/// Runs each row of `src` through `stages` filters in turn. Each row takes the next ones of `filters`, cyclically.
void run_filters(const Tensor& src, std::span<const Filter> filters, size_t stages, FilterSink sink);

/// The same with one stage, into `dst`, which may be `src`.
void run_filters(const Tensor& dst, const Tensor& src, std::span<const Filter> filters);

/// Replaces each sample of the contiguous `signals` by the weighted sum of the odd number of `taps` around it.
void correlate_in_place(const Tensor& signals, const char* weights, size_t taps, Padding padding);

}  // namespace sw::audio
