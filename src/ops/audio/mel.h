// Mel filters, and the cosine transform that makes cepstra of their sums.
#pragma once

#include "core/function_ref.h"
#include "kernels/audio/spectrum.h"
#include "ops/audio/arguments.h"

namespace sw::ops {

constexpr int64_t kMostBands = 1 << 16;

Tensor audio_melscale_fbanks(int64_t n_freqs, double f_min, double f_max, int64_t n_mels, int64_t sample_rate,
                             const Value& norm, const Value& mel_scale);
Tensor audio_create_dct(int64_t n_mfcc, int64_t n_mels, const Value& norm);

/// HTK's and Kaldi's scale. Their factors differ in the sixth digit, but no filter depends on the factor.
double hertz_to_mels(double hertz);
double mels_to_hertz(double mels);

/// Triangles that each rise from one of the increasing `edges` to the next and fall to the one after, at `count`
/// increasing positions. They are part of the table that is being made.
audio::Bands triangular_bands(DType dtype, std::span<const double> edges, size_t count,
                              FunctionRef<double(size_t)> position_of, bool has_unit_areas);

/// The checked arguments of `melscale_fbanks`.
struct MelFilters {
  MelFilters(int64_t n_freqs, double f_min, double f_max, int64_t n_mels, int64_t sample_rate, const Value& norm,
             const Value& mel_scale);

  /// Part of the table that is being made.
  audio::Bands bands(DType dtype) const;

  int64_t n_freqs;
  double f_min;
  double f_max;
  int64_t n_mels;
  int64_t sample_rate;
  bool has_unit_areas;
  bool is_slaney;
};

/// The cached orthonormal [bands, count] matrix. Kaldi scales its columns by a `lifter`. For HTK it moves the first
/// column to the end, times the root of 2.
const Tensor& cepstral_matrix(DType dtype, int64_t bands, int64_t count, double lifter = 0, bool is_htk = false);

}  // namespace sw::ops
