#include "ops/audio/resample.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "core/division.h"
#include "engine/audio/resample.h"
#include "engine/audio/tuning.h"
#include "engine/copy/copy.h"
#include "ops/audio/tables.h"
#include "ops/join/cat.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/pointwise/signal.h"
#include "ops/pointwise/transcendental.h"

namespace sw::ops {
namespace {

using audio::kGroupPhases;
using audio::Polyphase;

constexpr int64_t kMostWeights = 1 << 23;
/// So many weights are worked out at a time.
constexpr int64_t kWeightsAtOnce = 4096;
constexpr double kDefaultBeta = 14.769656459379492;

/// The filter of a call. Its weights are exact, where torchaudio's lose digits to float32 as the periods grow.
class Sinc {
 public:
  Sinc(int64_t orig_freq, int64_t new_freq, OptionalInt width, OptionalDouble rolloff, const Value& method,
       OptionalDouble beta)
      : inputs_(check_rate("origFreq", orig_freq)),
        outputs_(check_rate("newFreq", new_freq)),
        zeros_(static_cast<double>(check_between("lowpassFilterWidth", width.value_or(6), 1))),
        is_kaiser_(method.to_choice("sinc_interp_hann, sinc_interp_kaiser", 0) == 1),
        beta_(beta.value_or(kDefaultBeta)) {
    const double share = rolloff.value_or(0.99);
    if (!(share > 0 && std::isfinite(share))) fail(Error::Argument, "rolloff must be positive, not {}", share);
    if (!std::isfinite(beta_)) fail(Error::Argument, "beta must be finite, not {}", beta_);
    const int64_t divisor = std::gcd(inputs_, outputs_);
    inputs_ /= divisor;
    outputs_ /= divisor;
    ratio_ = static_cast<double>(inputs_) / static_cast<double>(outputs_);
    cutoff_ = std::min(1.0, 1 / ratio_) * share;
  }

  bool is_identity() const { return inputs_ == outputs_; }

  int64_t count_results(int64_t samples) const {
    const int64_t whole = checked_mul(samples / inputs_, outputs_);
    const double rest = static_cast<double>(samples % inputs_ * outputs_) / static_cast<double>(inputs_);
    // torchaudio rounds the count to float32 before it rounds it up. That is followed while it drops at most one
    // result.
    if (whole < (1 << 24) - outputs_) return static_cast<int64_t>(std::ceil(static_cast<float>(whole + rest)));
    return whole + static_cast<int64_t>(std::ceil(rest));
  }

  const Polyphase& filter(DType dtype) const {
    return cached_table([&] { return make_filter(dtype); }, kSincTable, dtype, inputs_, outputs_, zeros_, cutoff_,
                        is_kaiser_, beta_);
  }

 private:
  Polyphase make_filter(DType dtype) const {
    const int64_t repeats =
        outputs_ < tuning::audio::kShortPeriod ? kGroupPhases / std::gcd(outputs_, kGroupPhases) : 1;
    const int64_t groups = ceil_div(outputs_ * repeats, int64_t{kGroupPhases});
    // A stream relies on each result waiting for at least one later sample.
    const double radius = std::max(zeros_ / cutoff_, 1.0);
    const double taps = std::ceil(2 * radius + (kGroupPhases - 1) * ratio_);
    if (!(taps * static_cast<double>(groups * kGroupPhases) <= kMostWeights)) {
      fail(Error::Argument,
           "a ratio of {} to {} needs a filter of over {} weights; choose rates with a larger common divisor, or a "
           "smaller lowpassFilterWidth",
           inputs_, outputs_, kMostWeights);
    }
    auto* starts = audio_tables.allocate<int32_t>(groups);
    for (int64_t group = 0; group < groups; ++group) {
      starts[group] = static_cast<int32_t>(std::floor(position_of(group * kGroupPhases) - radius)) + 1;
    }
    const Tensor weights = table_tensor({groups * static_cast<int64_t>(taps) * kGroupPhases}, dtype);
    const Polyphase filter{static_cast<size_t>(inputs_ * repeats), static_cast<size_t>(outputs_ * repeats),
                           static_cast<size_t>(taps), starts, weights.data()};
    for (int64_t first = 0; first < weights.numel(); first += kWeightsAtOnce) {
      const AllocationScope scope;
      const int64_t count = std::min(kWeightsAtOnce, weights.numel() - first);
      copy_elements(narrow(weights, 0, first, count), weights_of(filter, first, count));
    }
    return filter;
  }

  double position_of(int64_t result) const {
    return static_cast<double>(result * inputs_) / static_cast<double>(outputs_);
  }

  /// A run of the filter's weights, in float64.
  Tensor weights_of(const Polyphase& filter, size_t first, size_t count) const {
    // The distance of each tap from its result, in zeros of the sinc, and the argument of the window there.
    const Tensor distances = temporary_tensor({count}, DType::Float64);
    const Tensor arguments = temporary_tensor({count}, DType::Float64);
    for (size_t i = 0; i < count; ++i) {
      const size_t step = (first + i) / kGroupPhases;
      const size_t group = step / filter.taps;
      const double sample = filter.starts[group] + static_cast<double>(step % filter.taps);
      const double offset = sample - position_of(group * kGroupPhases + (first + i) % kGroupPhases);
      const double share = (distances.data<double>()[i] = std::clamp(offset * cutoff_, -zeros_, zeros_)) / zeros_;
      arguments.data<double>()[i] = is_kaiser_ ? beta_ * std::sqrt(1 - share * share) : share * std::numbers::pi / 2;
    }
    const Tensor window =
        is_kaiser_ ? div(i0(arguments), i0(scalar_tensor(beta_, DType::Float64))) : square(cos(arguments));
    return mul(mul(sinc(distances), window), number_tensor(cutoff_));
  }

  int64_t inputs_;
  int64_t outputs_;
  /// How many zeros of the sinc the window spans on each side.
  double zeros_;
  bool is_kaiser_;
  double beta_;
  /// The samples for each result.
  double ratio_;
  /// As a share of the input's highest frequency.
  double cutoff_;
};

/// The results from `first` up to `end`, of samples from `origin` on.
Tensor resampled(const Tensor& samples, const Polyphase& filter, int64_t origin, int64_t first, int64_t end,
                 DType dtype) {
  const Tensor result = new_tensor(with_length(samples.sizes, end - first), samples.dtype);
  audio::resample(result, samples, filter, first, origin);
  return as_dtype(result, dtype);
}

}  // namespace

Tensor audio_resample(const Tensor& waveform, int64_t orig_freq, int64_t new_freq, OptionalInt lowpass_filter_width,
                      OptionalDouble rolloff, const Value& resampling_method, OptionalDouble beta) {
  const Sinc sinc(orig_freq, new_freq, lowpass_filter_width, rolloff, resampling_method, beta);
  const Tensor samples = samples_of(waveform);
  if (sinc.is_identity()) return waveform;
  const Polyphase& filter = sinc.filter(samples.dtype);
  return resampled(samples, filter, 0, 0, sinc.count_results(samples.sizes.back()), waveform.dtype);
}

Results audio_resample_chunk(const Tensor& chunk, const Tensor* past, int64_t received, bool is_last, int64_t orig_freq,
                             int64_t new_freq, OptionalInt lowpass_filter_width, OptionalDouble rolloff,
                             const Value& resampling_method, OptionalDouble beta) {
  const Sinc sinc(orig_freq, new_freq, lowpass_filter_width, rolloff, resampling_method, beta);
  check_float_samples(chunk);
  check_min_rank(chunk, 1);
  if (past != nullptr && (past->dtype != chunk.dtype || with_length(past->sizes, chunk.sizes.back()) != chunk.sizes)) {
    fail(past->dtype != chunk.dtype ? Error::DType : Error::Shape,
         "a {} chunk of shape {} cannot follow {} ones with the leading sizes {}; flush() ends a stream", chunk.dtype,
         chunk.sizes, past->dtype, past->sizes.range(0, past->rank() - 1));
  }
  const Tensor joined = past != nullptr ? cat({{*past, chunk}}, -1, {}) : chunk;
  const int64_t held = joined.sizes.back();
  if (sinc.is_identity()) return {copy_of(joined, joined.dtype), narrow(joined, -1, held, 0)};

  const Tensor samples = samples_of(joined);
  const Polyphase& filter = sinc.filter(samples.dtype);
  const int64_t total = checked_add(received, chunk.sizes.back());
  const int64_t first = audio::count_complete(filter, received);
  const int64_t end = is_last ? sinc.count_results(total) : audio::count_complete(filter, total);
  const int64_t needed = std::clamp<int64_t>(total - audio::first_sample(filter, end), 0, held);
  return {resampled(samples, filter, total - held, first, end, chunk.dtype), narrow(joined, -1, held - needed, needed)};
}

}  // namespace sw::ops
