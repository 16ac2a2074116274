// Spectrograms, their inverse, and the features that torchaudio's transforms make from them.
#pragma once

#include "ops/audio/arguments.h"

namespace sw::ops {

Tensor audio_spectrogram(const Tensor& waveform, int64_t pad, const Tensor* window, int64_t n_fft,
                         OptionalInt hop_length, OptionalInt win_length, OptionalDouble power, const Value& normalized,
                         Flag center, const Value& pad_mode, Flag onesided);
Tensor audio_inverse_spectrogram(const Tensor& spectrogram, OptionalInt length, int64_t pad, const Tensor* window,
                                 int64_t n_fft, OptionalInt hop_length, OptionalInt win_length, const Value& normalized,
                                 Flag center, const Value& pad_mode, Flag onesided);

Tensor audio_mel_spectrogram(const Tensor& waveform, OptionalInt sample_rate, OptionalInt n_fft, OptionalInt win_length,
                             OptionalInt hop_length, OptionalDouble f_min, OptionalDouble f_max, OptionalInt pad,
                             OptionalInt n_mels, const Tensor* window, OptionalDouble power, const Value& normalized,
                             Flag center, const Value& pad_mode, const Value& norm, const Value& mel_scale);
Tensor audio_mfcc(const Tensor& waveform, OptionalInt n_mfcc, Flag log_mels, OptionalInt sample_rate, OptionalInt n_fft,
                  OptionalInt win_length, OptionalInt hop_length, OptionalDouble f_min, OptionalDouble f_max,
                  OptionalInt pad, OptionalInt n_mels, const Tensor* window, OptionalDouble power,
                  const Value& normalized, Flag center, const Value& pad_mode, const Value& norm,
                  const Value& mel_scale);

}  // namespace sw::ops
