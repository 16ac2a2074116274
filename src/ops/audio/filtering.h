// Recursive filters, and emphasis.
#pragma once

#include "engine/audio/filter.h"
#include "ops/audio/arguments.h"

namespace sw::ops {

Tensor audio_lfilter(const Tensor& waveform, const Tensor& a_coeffs, const Tensor& b_coeffs, Flag clamp, Flag batching);
Tensor audio_filtfilt(const Tensor& waveform, const Tensor& a_coeffs, const Tensor& b_coeffs, Flag clamp);
Tensor audio_biquad(const Tensor& waveform, double b0, double b1, double b2, double a0, double a1, double a2);
Tensor audio_lowpass_biquad(const Tensor& waveform, int64_t sample_rate, double cutoff_freq, OptionalDouble q);
Tensor audio_highpass_biquad(const Tensor& waveform, int64_t sample_rate, double cutoff_freq, OptionalDouble q);
Tensor audio_preemphasis(const Tensor& waveform, OptionalDouble coeff);
Tensor audio_deemphasis(const Tensor& waveform, OptionalDouble coeff);

/// The treble shelf lifts by 4 dB, as the measure of loudness needs.
enum class Response : uint8_t { Lowpass, Highpass, Treble };

/// A biquad of Bristow-Johnson's cookbook, which clamps.
audio::Filter design_biquad(DType dtype, Response response, int64_t sample_rate, double frequency, double q);

}  // namespace sw::ops
