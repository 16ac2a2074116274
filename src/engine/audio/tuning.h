// The sizes into which these planners cut a job. They were measured on x86-64 under V8.
#pragma once

#include <cstddef>

namespace sw::tuning::audio {

/// A task of the resampler reads about this many samples.
constexpr size_t kResampledBlock = 4096;
/// A period with fewer results is repeated until they fill whole groups.
constexpr size_t kShortPeriod = 128;
/// A filter takes this many samples through all of its steps, while they stay in the first cache.
constexpr size_t kFilteredBlock = 1024;
/// Frames that cannot be transformed one in each lane are transformed about this many samples at a time.
constexpr size_t kTransformedSamples = 1 << 15;
/// An inverse spectrogram holds frames of about this many samples of each signal at a time.
constexpr size_t kInvertedSamples = 1 << 17;
/// Dither is drawn for this many frames at a time. As a multiple of 16, it leaves the numbers those of one draw.
constexpr size_t kDitheredFrames = 256;
/// A convolution transforms blocks of this many times its shorter operand, but no fewer samples than this.
constexpr size_t kConvolvedLengths = 6;
constexpr size_t kLeastConvolvedBlock = 512;
/// It holds the spectra of about this many samples of each signal at a time.
constexpr size_t kConvolvedSamples = 1 << 16;

}  // namespace sw::tuning::audio
