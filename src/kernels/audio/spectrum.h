// From transformed frames to features. Each vector holds one value of several frames, as the FFT leaves them.
#pragma once

#include "core/dtype.h"
#include "kernels/fft/fft.h"

namespace sw::audio {

/// Filters that each weigh a short run of frequencies.
struct Bands {
  struct Run {
    uint32_t first;
    uint32_t count;
  };

  size_t count;
  const Run* runs;
  /// Those of all runs, one after the other.
  const char* weights;
};

/// The squared magnitudes of a line in each lane. It may write one vector too many.
void square_magnitudes(DType dtype, Vec* dst, const fft::Lines& src);

/// The same for what fft::Kernels::store_half_spectrum would store, with the same arguments.
void square_half_spectrum(DType dtype, Vec* dst, const fft::Element* src, const uint32_t* order, const char* twiddles,
                          size_t m, double scale);

void raise(DType dtype, Vec* values, size_t count, double exponent);

/// `offset` plus the weighted sum of each band.
void sum_bands(DType dtype, Vec* dst, const Vec* src, const Bands& bands, double offset);

}  // namespace sw::audio
