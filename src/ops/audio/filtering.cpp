#include "ops/audio/filtering.h"

#include <array>
#include <cmath>
#include <new>
#include <numbers>

#include "engine/copy/copy.h"
#include "kernels/audio/levels.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/view/dim_views.h"

namespace sw::ops {
namespace {

using audio::Filter;

constexpr double kDefaultQ = 0.707;
constexpr double kDefaultEmphasis = 0.97;

struct Biquad {
  std::array<double, 3> a;
  std::array<double, 3> b;
};

/// Each step is rounded to T, as in torchaudio. For a low cutoff, that rounding shows in the third digit of a result.
template <class T>
Biquad design(Response response, T sample_rate, T frequency, T q) {
  const T angle = static_cast<T>(2 * std::numbers::pi) * frequency / sample_rate;
  const auto cos = static_cast<T>(audio::cosine(angle));
  const T alpha = static_cast<T>(audio::sine(angle)) / 2 / q;
  if (response != Response::Treble) {
    const T gain = response == Response::Lowpass ? 1 - cos : 1 + cos;
    return {{1 + alpha, -2 * cos, 1 - alpha}, {gain / 2, response == Response::Lowpass ? gain : -gain, gain / 2}};
  }
  // 10 to the power of 4 dB / 40.
  const auto lift = static_cast<T>(1.2589254117941673);
  const T slope = 2 * std::sqrt(lift) * alpha;
  const T less = (lift - 1) * cos;
  const T more = (lift + 1) * cos;
  return {{lift + 1 - less + slope, 2 * (lift - 1 - more), lift + 1 - less - slope},
          {lift * (lift + 1 + less + slope), -2 * lift * (lift - 1 + more), lift * (lift + 1 + less - slope)}};
}

/// One filter for each row of the coefficients.
std::span<Filter> filters_of(const Tensor& waveform, const Tensor& a_coeffs, const Tensor& b_coeffs, bool clamps) {
  if (a_coeffs.sizes != b_coeffs.sizes || a_coeffs.rank() < 1 || a_coeffs.rank() > 2 || a_coeffs.empty()) {
    fail(Error::Shape, "aCoeffs and bCoeffs must both be [n] or [filters, n], not {} and {}; pad the shorter with 0",
         a_coeffs.sizes, b_coeffs.sizes);
  }
  check_same_dtype(waveform, a_coeffs);
  check_same_dtype(waveform, b_coeffs);
  const Tensor a = as_contiguous(a_coeffs, DType::Float64);
  const Tensor b = as_contiguous(b_coeffs, DType::Float64);
  const auto size = static_cast<size_t>(a.sizes.back());
  const auto filters = temporary<Filter>(audio::count_rows(a));
  for (size_t i = 0; i < filters.size(); ++i) {
    new (&filters[i]) Filter(accumulate_dtype(waveform.dtype), {a.data<double>() + i * size, size},
                             {b.data<double>() + i * size, size}, clamps);
  }
  return filters;
}

void check_signal_for_each_filter(const Tensor& samples, const Tensor& coeffs) {
  if (coeffs.rank() == 2 && (samples.rank() < 2 || samples.sizes[samples.rank() - 2] != coeffs.sizes[0])) {
    fail(Error::Shape, "{} filters need a waveform of [..., {}, time], not {}", coeffs.sizes[0], coeffs.sizes[0],
         samples.sizes);
  }
}

Tensor filtered(const Tensor& samples, std::span<const Filter> filters) {
  Tensor result = new_tensor(samples.sizes, samples.dtype);
  audio::run_filters(result, samples, filters);
  return result;
}

Tensor with_filter(const Tensor& waveform, FunctionRef<Filter(DType)> make) {
  const Tensor samples = samples_of(waveform);
  const Filter filter = make(samples.dtype);
  return as_dtype(filtered(samples, {&filter, 1}), waveform.dtype);
}

Tensor with_biquad(const Tensor& waveform, Response response, int64_t sample_rate, double frequency, OptionalDouble q) {
  return with_filter(waveform, [&](DType dtype) {
    return design_biquad(dtype, response, sample_rate, frequency, q.value_or(kDefaultQ));
  });
}

}  // namespace

Filter design_biquad(DType dtype, Response response, int64_t sample_rate, double frequency, double q) {
  const auto rate = static_cast<double>(check_rate("sampleRate", sample_rate));
  const auto [a, b] = dtype == DType::Float32 ? design(response, static_cast<float>(rate),
                                                       static_cast<float>(frequency), static_cast<float>(q))
                                              : design(response, rate, frequency, q);
  return {dtype, a, b, true};
}

Tensor audio_lfilter(const Tensor& waveform, const Tensor& a_coeffs, const Tensor& b_coeffs, Flag clamp,
                     Flag batching) {
  Tensor samples = samples_of(waveform);
  const auto filters = filters_of(waveform, a_coeffs, b_coeffs, clamp.value_or(true));
  if (a_coeffs.rank() == 2 && !batching.value_or(true)) samples.insert_dim(samples.rank() - 1, a_coeffs.sizes[0], 0);
  check_signal_for_each_filter(samples, a_coeffs);
  return as_dtype(filtered(samples, filters), waveform.dtype);
}

Tensor audio_filtfilt(const Tensor& waveform, const Tensor& a_coeffs, const Tensor& b_coeffs, Flag clamp) {
  const Tensor samples = samples_of(waveform);
  const auto filters = filters_of(waveform, a_coeffs, b_coeffs, false);
  check_signal_for_each_filter(samples, a_coeffs);
  const Tensor result = filtered(samples, filters);
  for (Filter& filter : filters) filter.clamps = clamp.value_or(true);
  const Tensor backwards = slice(result, -1, {}, {}, -1);
  audio::run_filters(backwards, backwards, filters);
  return as_dtype(result, waveform.dtype);
}

Tensor audio_biquad(const Tensor& waveform, double b0, double b1, double b2, double a0, double a1, double a2) {
  return with_filter(waveform, [&](DType dtype) { return Filter(dtype, {{a0, a1, a2}}, {{b0, b1, b2}}, true); });
}

Tensor audio_lowpass_biquad(const Tensor& waveform, int64_t sample_rate, double cutoff_freq, OptionalDouble q) {
  return with_biquad(waveform, Response::Lowpass, sample_rate, cutoff_freq, q);
}

Tensor audio_highpass_biquad(const Tensor& waveform, int64_t sample_rate, double cutoff_freq, OptionalDouble q) {
  return with_biquad(waveform, Response::Highpass, sample_rate, cutoff_freq, q);
}

Tensor audio_preemphasis(const Tensor& waveform, OptionalDouble coeff) {
  check_float_samples(waveform);
  check_min_rank(waveform, 1);
  Tensor result = new_tensor_like(waveform, waveform.dtype);
  if (result.empty()) return result;
  const int64_t rest = result.sizes.back() - 1;
  copy_elements(select(result, -1, 0), select(waveform, -1, 0));
  const Tensor later = narrow(result, -1, 1, rest);
  sub(narrow(waveform, -1, 1, rest), narrow(waveform, -1, 0, rest), coeff.value_or(kDefaultEmphasis), into(later));
  return result;
}

Tensor audio_deemphasis(const Tensor& waveform, OptionalDouble coeff) {
  return with_filter(waveform, [&](DType dtype) {
    return Filter(dtype, {{1.0, -coeff.value_or(kDefaultEmphasis)}}, {{1.0, 0.0}}, true);
  });
}

}  // namespace sw::ops
