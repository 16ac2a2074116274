#include "ops/audio/kaldi.h"

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>
#include <numbers>

#include "engine/audio/spectra.h"
#include "engine/audio/tuning.h"
#include "engine/copy/copy.h"
#include "engine/fft/fft.h"
#include "kernels/audio/levels.h"
#include "kernels/simd/math.h"
#include "ops/audio/mel.h"
#include "ops/audio/tables.h"
#include "ops/common/pointwise.h"
#include "ops/matmul/matmul.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/random/fill.h"
#include "ops/random/generator.h"
#include "ops/reduce/sum.h"

namespace sw::ops {
namespace {

/// No logarithm is taken of less, in either dtype.
constexpr double kLeastEnergy = FLT_EPSILON;

/// The arguments that fbank and mfcc share.
struct Options {
  OptionalDouble blackman_coeff;
  OptionalInt channel;
  OptionalDouble dither;
  OptionalDouble energy_floor;
  OptionalDouble frame_length;
  OptionalDouble frame_shift;
  OptionalDouble high_freq;
  Flag htk_compat;
  OptionalDouble low_freq;
  OptionalDouble min_duration;
  OptionalInt num_mel_bins;
  OptionalDouble preemphasis_coefficient;
  Flag raw_energy;
  Flag remove_dc_offset;
  Flag round_to_power_of_two;
  OptionalInt sample_frequency;
  Flag snip_edges;
  Flag subtract_mean;
  Flag use_energy;
  OptionalDouble vtln_high;
  OptionalDouble vtln_low;
  OptionalDouble vtln_warp;
  const Value& window_type;
  const Value& generator;
};

/// In the order of their names.
enum class Window : uint8_t { Povey, Hamming, Hanning, Rectangular, Blackman };

double window_at(Window window, double angle, double blackman) {
  const double cos = audio::cosine(angle);
  switch (window) {
    case Window::Povey: return math::pow(0.5 - 0.5 * cos, 0.85);
    case Window::Hamming: return 0.54 - 0.46 * cos;
    case Window::Hanning: return 0.5 - 0.5 * cos;
    case Window::Rectangular: return 1;
    case Window::Blackman: return blackman - 0.5 * cos + (0.5 - blackman) * (2 * cos * cos - 1);
  }
}

/// The frequencies that the filters span, and how they are warped for the length of a speaker's vocal tract.
struct Span {
  Span(const Options& options, double nyquist)
      : low(options.low_freq.value_or(20)), high(options.high_freq.value_or(0)), warp(options.vtln_warp.value_or(1)) {
    if (high <= 0) high += nyquist;
    if (!(low >= 0 && low < high && high <= nyquist)) {
      fail(Error::Argument, "lowFreq and highFreq must rise from 0 to at most {}, but are {} and {}", nyquist, low,
           high);
    }
    if (warp == 1) return;
    const double from = options.vtln_low.value_or(100);
    double to = options.vtln_high.value_or(-500);
    if (to < 0) to += nyquist;
    lower_knee = from * std::max(warp, 1.0);
    upper_knee = to * std::min(warp, 1.0);
    if (!(warp > 0 && low < from && lower_knee < upper_knee && to < high)) {
      fail(Error::Argument,
           "vtlnLow {} and vtlnHigh {} must rise between lowFreq and highFreq, also under a vtlnWarp of {}", from, to,
           warp);
    }
  }

  /// Between the knees a frequency is divided by `warp`. Straight lines lead from there to the ends, which stay.
  double warped(double hertz) const {
    const double knee = std::clamp(hertz, lower_knee, upper_knee);
    const double end = hertz < knee ? low : high;
    return end + (hertz - end) * (knee / warp - end) / (knee - end);
  }

  double low;
  double high;
  double warp;
  double lower_knee = 0;
  double upper_knee = 0;
};

struct Table {
  char* window;
  audio::Bands bands;
};

/// One call: its checked arguments, and the generator as it will be once nothing can fail.
class Features {
 public:
  Features(const Tensor& waveform, const Options& options)
      : bins(check_between("numMelBins", options.num_mel_bins.value_or(23), 4, kMostBands)),
        has_energy(options.use_energy.value_or(false)),
        is_htk(options.htk_compat.value_or(false)),
        options_(options),
        samples_(samples_of(waveform)),
        rate_(static_cast<double>(check_rate("sampleFrequency", options.sample_frequency.value_or(16000)))),
        generator_(generator_of(options.generator)) {
    if (samples_.rank() != 2) fail(Error::Shape, "takes [channels, time], not {}; see unsqueeze(0)", samples_.sizes);
    samples_ = select(samples_, 0, std::max<int64_t>(options.channel.value_or(0), 0));
    const int64_t total = samples_.sizes[0];
    const double length = std::trunc(rate_ * options.frame_length.value_or(25) * 0.001);
    const double hop = std::trunc(rate_ * options.frame_shift.value_or(10) * 0.001);
    if (!(length >= 2 && length <= fft::kMaxLength)) {
      fail(Error::Argument, "frameLength must make from 2 to {} samples, not {}", fft::kMaxLength, length);
    }
    if (!(hop >= 1 && hop <= kMaxSize))
      fail(Error::Argument, "frameShift must make a positive count of samples, not {}", hop);
    const auto size = static_cast<size_t>(length);
    if (size > total) fail(Error::Shape, "frameLength makes {} samples, but there are only {}", size, total);
    analysis_ = {.hop = static_cast<int64_t>(hop),
                 .length = size,
                 .padding = audio::Padding::Symmetric,
                 .dither = options.dither.value_or(0),
                 .removes_mean = options.remove_dc_offset.value_or(true),
                 .preemphasis = options.preemphasis_coefficient.value_or(0.97),
                 .is_energy_raw = options.raw_energy.value_or(true),
                 .n_fft = options.round_to_power_of_two.value_or(true) ? std::bit_ceil(size) : size,
                 .floor = kLeastEnergy};
    if (analysis_.n_fft % 2 != 0)
      fail(Error::Argument, "a frameLength of {} samples is odd, and needs roundToPowerOfTwo", size);
    if (!(analysis_.preemphasis >= 0 && analysis_.preemphasis <= 1)) {
      fail(Error::Argument, "preemphasisCoefficient must be from 0 to 1, not {}", analysis_.preemphasis);
    }
    is_too_short = static_cast<double>(total) < options.min_duration.value_or(0) * rate_;
    if (options.snip_edges.value_or(true)) {
      frames = (total - size) / analysis_.hop + 1;
    } else {
      frames = (total + analysis_.hop / 2) / analysis_.hop;
      analysis_.start = analysis_.hop / 2 - size / 2;
    }
  }

  DType dtype() const { return samples_.dtype; }

  /// Fills [frames, bins] with the filters' sums, and [frames] with the logarithms of the energies if they are used.
  void analyze(const Tensor& sums, const Tensor& energies, bool takes_logs, bool takes_powers) {
    const double floor = options_.energy_floor.value_or(1);
    if (!(floor >= 0)) fail(Error::Argument, "energyFloor must be 0 or more, not {}", floor);
    const Table& table = this->table();
    audio::Analysis analysis = analysis_;
    analysis.window = table.window;
    analysis.bands = &table.bands;
    analysis.power = takes_powers ? 2 : 1;
    analysis.log_scale = takes_logs ? 1 : 0;
    const int64_t most = analysis.dither != 0 ? tuning::audio::kDitheredFrames : frames;
    if (analysis.dither != 0) drawn_ = new (temporary<Generator>(1).data()) Generator(generator_);
    for (int64_t first = 0, count = 0; first < frames; first += count) {
      const AllocationScope scope;
      // A short rest joins the last draw, since few numbers are drawn in another way.
      count = frames - first < 2 * most ? frames - first : most;
      if (drawn_ != nullptr) {
        const Tensor noise = temporary_tensor({count, analysis.length}, dtype());
        analysis.noise = fill_normal(noise, noise, 0, 1, *drawn_).data();
      }
      const Tensor own_energies = narrow(energies, 0, first, count);
      analysis.energies = has_energy ? &own_energies : nullptr;
      analysis.start = analysis_.start + first * analysis.hop;
      audio::analyze(narrow(sums, 0, first, count), samples_, analysis);
    }
    const Scalar numbers[] = {std::max(floor, kLeastEnergy), 1.0, 0.0};
    if (has_energy) unary(audio::kScaledLog, rule::kFloats, energies, into(energies), numbers);
  }

  /// The column of a result that holds the energy, if that is used.
  Tensor energies_in(const Tensor& result) const { return select(result, 1, is_htk ? -1 : 0); }

  Tensor finish(const Tensor& result) const {
    if (options_.subtract_mean.value_or(false)) {
      constexpr int64_t kFrames[] = {0};
      sub(result, mean(result, kFrames, {}, {}, {}), {}, into(result));
    }
    if (drawn_ != nullptr) generator_ = *drawn_;
    return result;
  }

  const int64_t bins;
  const bool has_energy;
  const bool is_htk;
  bool is_too_short;
  int64_t frames;

 private:
  const Table& table() const {
    const auto window =
        static_cast<Window>(options_.window_type.to_choice("povey, hamming, hanning, rectangular, blackman", 0));
    const double blackman = options_.blackman_coeff.value_or(0.42);
    const Span span(options_, rate_ / 2);
    const size_t length = analysis_.length;
    const size_t n_fft = analysis_.n_fft;
    const auto make = [&] {
      char* factors = audio_tables.allocate<char>(uint64_t{length} * samples_.width());
      for (size_t i = 0; i < length; ++i) {
        audio::set_sample(dtype(), factors, i, window_at(window, 2 * std::numbers::pi * i / (length - 1), blackman));
      }
      // Unlike torchaudio's other filters, these are triangles on the mel scale.
      const double low = hertz_to_mels(span.low);
      const double step = (hertz_to_mels(span.high) - low) / static_cast<double>(bins + 1);
      const auto edges = temporary<double>(bins + 2);
      for (size_t i = 0; i < edges.size(); ++i) {
        edges[i] = low + step * i;
        if (span.warp != 1) edges[i] = hertz_to_mels(span.warped(mels_to_hertz(edges[i])));
      }
      const auto position_of = [&](size_t i) { return hertz_to_mels(rate_ / n_fft * i); };
      return Table{factors, triangular_bands(dtype(), edges, n_fft / 2, position_of, false)};
    };
    return cached_table(make, kKaldiTable, dtype(), length, n_fft, window, blackman, rate_, bins, span.low, span.high,
                        span.warp, span.lower_knee, span.upper_knee);
  }

  const Options& options_;
  Tensor samples_;
  double rate_;
  Generator& generator_;
  Generator* drawn_ = nullptr;
  audio::Analysis analysis_{};
};

}  // namespace

Tensor audio_kaldi_fbank(const Tensor& waveform, Flag use_log_fbank, Flag use_power, OptionalDouble blackman_coeff,
                         OptionalInt channel, OptionalDouble dither, OptionalDouble energy_floor,
                         OptionalDouble frame_length, OptionalDouble frame_shift, OptionalDouble high_freq,
                         Flag htk_compat, OptionalDouble low_freq, OptionalDouble min_duration,
                         OptionalInt num_mel_bins, OptionalDouble preemphasis_coefficient, Flag raw_energy,
                         Flag remove_dc_offset, Flag round_to_power_of_two, OptionalInt sample_frequency,
                         Flag snip_edges, Flag subtract_mean, Flag use_energy, OptionalDouble vtln_high,
                         OptionalDouble vtln_low, OptionalDouble vtln_warp, const Value& window_type,
                         const Value& generator) {
  const Options options{blackman_coeff,   channel,          dither,
                        energy_floor,     frame_length,     frame_shift,
                        high_freq,        htk_compat,       low_freq,
                        min_duration,     num_mel_bins,     preemphasis_coefficient,
                        raw_energy,       remove_dc_offset, round_to_power_of_two,
                        sample_frequency, snip_edges,       subtract_mean,
                        use_energy,       vtln_high,        vtln_low,
                        vtln_warp,        window_type,      generator};
  Features features(waveform, options);
  if (features.is_too_short) return new_tensor({0}, features.dtype());
  const Tensor result = new_tensor({features.frames, features.bins + (features.has_energy ? 1 : 0)}, features.dtype());
  features.analyze(narrow(result, 1, features.has_energy && !features.is_htk ? 1 : 0, features.bins),
                   features.energies_in(result), use_log_fbank.value_or(true), use_power.value_or(true));
  return features.finish(result);
}

Tensor audio_kaldi_mfcc(const Tensor& waveform, OptionalDouble cepstral_lifter, OptionalInt num_ceps,
                        OptionalDouble blackman_coeff, OptionalInt channel, OptionalDouble dither,
                        OptionalDouble energy_floor, OptionalDouble frame_length, OptionalDouble frame_shift,
                        OptionalDouble high_freq, Flag htk_compat, OptionalDouble low_freq, OptionalDouble min_duration,
                        OptionalInt num_mel_bins, OptionalDouble preemphasis_coefficient, Flag raw_energy,
                        Flag remove_dc_offset, Flag round_to_power_of_two, OptionalInt sample_frequency,
                        Flag snip_edges, Flag subtract_mean, Flag use_energy, OptionalDouble vtln_high,
                        OptionalDouble vtln_low, OptionalDouble vtln_warp, const Value& window_type,
                        const Value& generator) {
  const Options options{blackman_coeff,   channel,          dither,
                        energy_floor,     frame_length,     frame_shift,
                        high_freq,        htk_compat,       low_freq,
                        min_duration,     num_mel_bins,     preemphasis_coefficient,
                        raw_energy,       remove_dc_offset, round_to_power_of_two,
                        sample_frequency, snip_edges,       subtract_mean,
                        use_energy,       vtln_high,        vtln_low,
                        vtln_warp,        window_type,      generator};
  Features features(waveform, options);
  const int64_t count = check_between("numCeps", num_ceps.value_or(13), 1);
  if (count > features.bins) fail(Error::Argument, "numCeps is {}, above numMelBins, {}", count, features.bins);
  if (features.is_too_short) return new_tensor({0}, features.dtype());
  const Tensor levels = temporary_tensor({features.frames, features.bins}, features.dtype());
  const Tensor energies = temporary_tensor({features.frames}, features.dtype());
  features.analyze(levels, energies, true, true);
  const Tensor result = matmul(
      levels, cepstral_matrix(levels.dtype, features.bins, count, cepstral_lifter.value_or(22), features.is_htk));
  if (features.has_energy && !result.empty()) copy_elements(features.energies_in(result), energies);
  return features.finish(result);
}

}  // namespace sw::ops
