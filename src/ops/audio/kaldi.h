// Kaldi's features, as torchaudio.compliance.kaldi makes them.
#pragma once

#include "ops/audio/arguments.h"

namespace sw::ops {

Tensor audio_kaldi_fbank(const Tensor& waveform, Flag use_log_fbank, Flag use_power, OptionalDouble blackman_coeff,
                         OptionalInt channel, OptionalDouble dither, OptionalDouble energy_floor,
                         OptionalDouble frame_length, OptionalDouble frame_shift, OptionalDouble high_freq,
                         Flag htk_compat, OptionalDouble low_freq, OptionalDouble min_duration,
                         OptionalInt num_mel_bins, OptionalDouble preemphasis_coefficient, Flag raw_energy,
                         Flag remove_dc_offset, Flag round_to_power_of_two, OptionalInt sample_frequency,
                         Flag snip_edges, Flag subtract_mean, Flag use_energy, OptionalDouble vtln_high,
                         OptionalDouble vtln_low, OptionalDouble vtln_warp, const Value& window_type,
                         const Value& generator);
Tensor audio_kaldi_mfcc(const Tensor& waveform, OptionalDouble cepstral_lifter, OptionalInt num_ceps,
                        OptionalDouble blackman_coeff, OptionalInt channel, OptionalDouble dither,
                        OptionalDouble energy_floor, OptionalDouble frame_length, OptionalDouble frame_shift,
                        OptionalDouble high_freq, Flag htk_compat, OptionalDouble low_freq, OptionalDouble min_duration,
                        OptionalInt num_mel_bins, OptionalDouble preemphasis_coefficient, Flag raw_energy,
                        Flag remove_dc_offset, Flag round_to_power_of_two, OptionalInt sample_frequency,
                        Flag snip_edges, Flag subtract_mean, Flag use_energy, OptionalDouble vtln_high,
                        OptionalDouble vtln_low, OptionalDouble vtln_warp, const Value& window_type,
                        const Value& generator);

}  // namespace sw::ops
