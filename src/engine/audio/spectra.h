// Spectrograms, and features made from them. A few frames go through every step together, one in each lane, so nothing
// but the result is ever stored.
#pragma once

#include <optional>

#include "engine/audio/signals.h"
#include "kernels/audio/spectrum.h"

namespace sw::audio {

/// The steps, in their order.
struct Analysis {
  /// Frame `i` has the `length` samples from `start + i * hop` on.
  int64_t start;
  int64_t hop;
  size_t length;
  Padding padding;

  /// If given, `dither` times these contiguous frames is added. They are overwritten.
  char* noise;
  double dither;
  bool removes_mean;
  double preemphasis;
  /// `length` contiguous factors.
  const char* window;
  /// If given, each frame's sum of squares goes here: from before the preemphasis if `is_energy_raw`, and else from
  /// after the window.
  const Tensor* energies;
  bool is_energy_raw;

  /// Frames are padded with zeros to this length.
  size_t n_fft;
  double scale = 1;
  /// Without one, the result is the complex spectrum.
  std::optional<double> power;
  /// If given, frequencies are summed into these, on top of `offset`.
  const Bands* bands;
  double offset;
  /// If not 0, the result is this times the logarithm of each sum, or of `floor` if that is larger.
  double log_scale;
  double floor;
};

/// `dst` is [rows * frames, values], with contiguous values. `energies` and `noise` are for a single row.
void analyze(const Tensor& dst, const Tensor& src, const Analysis& analysis);

}  // namespace sw::audio
