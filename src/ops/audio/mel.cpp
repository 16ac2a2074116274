#include "ops/audio/mel.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/copy/copy.h"
#include "kernels/audio/levels.h"
#include "kernels/simd/math.h"
#include "ops/audio/tables.h"
#include "ops/creation/factories.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/pointwise/transcendental.h"

namespace sw::ops {
namespace {

using std::numbers::pi;
using std::numbers::sqrt2;

/// Slaney's scale is linear up to 15 mels, which is 1 kHz. From there 27 mels are a factor of 6.4.
constexpr double kKneeHertz = 1000;
constexpr double kKneeMels = 15;
constexpr double kLogStep = 1.8562979903656263 / 27;

double hertz_to_slaney(double hertz) {
  return hertz < kKneeHertz ? hertz * kKneeMels / kKneeHertz : kKneeMels + math::log(hertz / kKneeHertz) / kLogStep;
}

double slaney_to_hertz(double mels) {
  return kKneeHertz * (mels < kKneeMels ? mels / kKneeMels : math::exp((mels - kKneeMels) * kLogStep));
}

/// The [count, bands] cosines of DCT-II. The angles are rounded to float32 as torchaudio's are, which shows in the
/// fifth digit.
Tensor cosine_rows(int64_t count, int64_t bands, bool is_orthonormal) {
  Tensor rows = new_tensor({count, bands}, DType::Float32);
  const auto step = static_cast<float>(pi / static_cast<double>(bands));
  float* angle = rows.data<float>();
  for (int k = 0; k < count; ++k) {
    for (int n = 0; n < bands; ++n) *angle++ = step * (static_cast<float>(n) + 0.5F) * static_cast<float>(k);
  }
  cos(rows, into(rows));
  if (is_orthonormal) fill(select(rows, 0, 0), 1 / sqrt2);
  return mul(rows, number_tensor(is_orthonormal ? std::sqrt(2 / static_cast<double>(bands)) : 2.0), into(rows));
}

}  // namespace

double hertz_to_mels(double hertz) { return 1127 * math::log(1 + hertz / 700); }
double mels_to_hertz(double mels) { return 700 * (math::exp(mels / 1127) - 1); }

audio::Bands triangular_bands(DType dtype, std::span<const double> edges, size_t count,
                              FunctionRef<double(size_t)> position_of, bool has_unit_areas) {
  const size_t bands = edges.size() - 2;
  auto* runs = audio_tables.allocate<audio::Bands::Run>(bands);
  uint64_t total = 0;
  for (uint32_t band = 0, first = 0, end = 0; band < bands; ++band) {
    while (first < count && position_of(first) <= edges[band]) ++first;
    for (end = std::max(end, first); end < count && position_of(end) < edges[band + 2];) ++end;
    runs[band] = {first, end - first};
    total += end - first;
  }
  char* weights = audio_tables.allocate<char>(total * width_of(dtype));
  for (size_t band = 0, next = 0; band < bands; ++band) {
    const double low = edges[band];
    const double peak = edges[band + 1];
    const double high = edges[band + 2];
    for (size_t i = 0; i < runs[band].count; ++i) {
      const double at = position_of(runs[band].first + i);
      const double height = at < peak ? (at - low) / (peak - low) : (high - at) / (high - peak);
      audio::set_sample(dtype, weights, next++, has_unit_areas ? height * 2 / (high - low) : height);
    }
  }
  return {bands, runs, weights};
}

MelFilters::MelFilters(int64_t n_freqs, double f_min, double f_max, int64_t n_mels, int64_t sample_rate,
                       const Value& norm, const Value& mel_scale)
    : n_freqs(check_between("nFreqs", n_freqs, 1)),
      f_min(f_min),
      f_max(f_max),
      n_mels(check_between("nMels", n_mels, 1, kMostBands)),
      sample_rate(check_rate("sampleRate", sample_rate)),
      has_unit_areas(norm.to_choice("slaney", 1) == 0),
      is_slaney(mel_scale.to_choice("htk, slaney", 0) == 1) {
  if (!(f_min >= 0 && f_min < f_max && std::isfinite(f_max))) {
    fail(Error::Argument, "fMin must be 0 or more and below a finite fMax, but they are {} and {}", f_min, f_max);
  }
}

audio::Bands MelFilters::bands(DType dtype) const {
  const auto to_mels = is_slaney ? hertz_to_slaney : hertz_to_mels;
  const double low = to_mels(f_min);
  const double step = (to_mels(f_max) - low) / static_cast<double>(n_mels + 1);
  const auto edges = temporary<double>(n_mels + 2);
  for (size_t i = 0; i < edges.size(); ++i) edges[i] = (is_slaney ? slaney_to_hertz : mels_to_hertz)(low + step * i);
  const int64_t highest = sample_rate / 2;
  const double spacing = static_cast<double>(highest) / static_cast<double>(std::max<int64_t>(n_freqs - 1, 1));
  return triangular_bands(dtype, edges, n_freqs, [&](size_t i) { return spacing * i; }, has_unit_areas);
}

Tensor audio_melscale_fbanks(int64_t n_freqs, double f_min, double f_max, int64_t n_mels, int64_t sample_rate,
                             const Value& norm, const Value& mel_scale) {
  const MelFilters filters(n_freqs, f_min, f_max, n_mels, sample_rate, norm, mel_scale);
  Tensor result = zeros({{n_freqs, n_mels}}, DType::Float32, {});
  const audio::Bands& bands =
      cached_table([&] { return filters.bands(DType::Float32); }, kMelFilterTable, n_freqs, f_min, f_max, n_mels,
                   sample_rate, filters.has_unit_areas, filters.is_slaney);
  const auto* weight = reinterpret_cast<const float*>(bands.weights);
  for (size_t band = 0; band < bands.count; ++band) {
    const auto [first, count] = bands.runs[band];
    for (size_t i = first; i < first + count; ++i) result.data<float>()[i * bands.count + band] = *weight++;
  }
  return result;
}

Tensor audio_create_dct(int64_t n_mfcc, int64_t n_mels, const Value& norm) {
  check_between("nMfcc", n_mfcc, 1, kMostBands);
  check_between("nMels", n_mels, 1, kMostBands);
  return t(cosine_rows(n_mfcc, n_mels, norm.to_choice("ortho", 1) == 0));
}

const Tensor& cepstral_matrix(DType dtype, int64_t bands, int64_t count, double lifter, bool is_htk) {
  const auto make = [&] {
    const Tensor rows = cosine_rows(count, bands, true);
    Tensor matrix = table_tensor({bands, count}, dtype);
    for (int k = 0; k < count; ++k) {
      const double lift = lifter == 0 ? 1 : 1 + lifter / 2 * audio::sine(pi * k / lifter);
      const double scale = is_htk && k == 0 ? sqrt2 : lift;
      const int64_t column = is_htk ? (k + count - 1) % count : k;
      for (int n = 0; n < bands; ++n) {
        audio::set_sample(dtype, matrix.data(), n * count + column, scale * rows.data<float>()[k * bands + n]);
      }
    }
    return matrix;
  };
  return cached_table(make, kDctTable, dtype, bands, count, lifter, is_htk);
}

}  // namespace sw::ops
