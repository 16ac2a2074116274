#include "ops/audio/loudness.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/copy/copy.h"
#include "kernels/audio/frames.h"
#include "kernels/simd/math.h"
#include "ops/audio/filtering.h"
#include "ops/creation/factories.h"

namespace sw::ops {
namespace {

/// Left, right, centre, and two behind.
constexpr double kChannelWeights[] = {1, 1, 1, 1.41, 1.41};
constexpr double kBlockSeconds = 0.4;
/// Blocks count if they are above the first level, and less than the second below the mean of those.
constexpr double kAbsoluteGate = -70;
constexpr double kRelativeGate = 10;

double level_of(double energy) { return -0.691 + 10 / std::numbers::ln10 * math::log(energy); }

/// The level of the blocks that are above `gate`, which is NaN if there are none. A NaN among the others stays.
double gated_level(std::span<const double> energies, double gate) {
  double sum = 0;
  double count = 0;
  for (const double energy : energies) {
    const double weight = level_of(energy) > gate ? 1 : 0;
    sum += weight * energy;
    count += weight;
  }
  return level_of(sum / count);
}

}  // namespace

Tensor audio_loudness(const Tensor& waveform, int64_t sample_rate) {
  const Tensor samples = samples_of(waveform);
  const int rank = samples.rank();
  const int64_t channels = rank > 1 ? samples.sizes[rank - 2] : 0;
  if (channels < 1 || channels > std::ssize(kChannelWeights)) {
    fail(Error::Shape, "takes [..., channels, time] with 1 to 5 channels, not {}", samples.sizes);
  }
  const audio::Filter weighting[] = {
      design_biquad(samples.dtype, Response::Treble, sample_rate, 1500, 1 / std::numbers::sqrt2),
      design_biquad(samples.dtype, Response::Highpass, sample_rate, 38, 0.5)};
  const double block = std::nearbyint(kBlockSeconds * static_cast<double>(check_between("sampleRate", sample_rate, 7)));
  if (static_cast<double>(samples.sizes.back()) < block) {
    fail(Error::Shape, "needs 0.4 s of sound, which is {} samples, not {}", block, samples.sizes.back());
  }
  const auto size = static_cast<size_t>(block);
  const auto step = static_cast<size_t>(std::nearbyint(block / 4));
  const size_t blocks = (samples.sizes.back() - size) / step + 1;

  const Tensor squares = zeros(with_length(samples.sizes, blocks), DType::Float64, {});
  audio::run_filters(samples, weighting, 2, [&](size_t row, size_t first, const char* weighted, size_t count) {
    for (size_t i = first < size ? 0 : (first - size) / step + 1; i < blocks && i * step < first + count; ++i) {
      const size_t from = std::max(first, i * step);
      squares.data<double>()[row * blocks + i] +=
          audio::sum_of_squares(samples.dtype, weighted + (from - first) * samples.width(),
                                std::min(first + count, i * step + size) - from, 0);
    }
  });

  const Tensor result = new_tensor(samples.sizes.range(0, rank - 2), samples.dtype);
  const auto energies = temporary<double>(blocks);
  const double* square = squares.data<double>();
  for (size_t i = 0; i < result.numel(); ++i) {
    std::ranges::fill(energies, 0);
    for (const double weight : std::span(kChannelWeights, channels)) {
      for (double& energy : energies) energy += weight * *square++ / block;
    }
    const double gate = std::max(gated_level(energies, kAbsoluteGate) - kRelativeGate, kAbsoluteGate);
    audio::set_sample(result.dtype, result.data(), i, gated_level(energies, gate));
  }
  return as_dtype(result, waveform.dtype);
}

}  // namespace sw::ops
