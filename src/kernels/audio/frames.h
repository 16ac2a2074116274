// Arithmetic on one contiguous frame of samples or features.
#pragma once

#include "core/dtype.h"

namespace sw::audio {

double sum_of(DType dtype, const char* src, size_t count);

/// The sum of the squared distances from `center`.
double sum_of_squares(DType dtype, const char* src, size_t count, double center);

/// `dst = src + dst * scale`.
void scale_and_add(DType dtype, char* dst, const char* src, double scale, size_t count);

/// Subtracts `mean` from each sample, then `preemphasis` times the one before, and multiplies by `window`. The first
/// sample counts as the one before itself.
void shape_frame(DType dtype, char* dst, const char* src, const char* window, size_t count, double mean,
                 double preemphasis);

/// The running sums of `count` features, in scratch memory that is padded to whole vectors.
struct RunningSums {
  DType dtype;
  size_t count;
  char* sums;
  /// Null unless the variance is normalised too.
  char* squares;

  /// `sign` is 1, or -1 to take a frame out.
  void add(const char* frame, int sign) const;

  /// Normalises a frame by the statistics of the `frames` that are summed.
  void normalize(char* dst, const char* frame, size_t frames) const;
};

}  // namespace sw::audio
