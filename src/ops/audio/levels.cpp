#include "ops/audio/levels.h"

#include <algorithm>
#include <numbers>

#include "engine/pointwise/map.h"
#include "kernels/audio/levels.h"
#include "kernels/simd/math.h"
#include "ops/common/pointwise.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/pointwise/comparison.h"
#include "ops/reduce/min_max.h"

namespace sw::ops {
namespace {

using std::numbers::ln10;

constexpr Rule kAnyToFloat = rule::kAll | rule::kToFloat;

/// The numbers of both functors of mu-law.
std::array<Scalar, 2> mu_and_range(int64_t quantization_channels) {
  const auto channels = static_cast<double>(check_between("quantizationChannels", quantization_channels, 2));
  return {channels - 1, math::log(channels)};
}

}  // namespace

void limit_range(const Tensor& levels, double range) {
  if (levels.empty()) return;
  constexpr int64_t kLastDims[] = {-1, -2, -3};
  const Tensor highest = amax(levels, IntList(kLastDims, std::min(levels.rank(), 3)), true);
  maximum(levels, sub(highest, number_tensor(range)), into(levels));
}

Tensor audio_amplitude_to_db(const Tensor& x, double multiplier, double amin, double db_multiplier,
                             OptionalDouble top_db) {
  if (top_db) check_min_rank(x, 2);
  const Scalar numbers[] = {amin, multiplier / ln10, -multiplier * db_multiplier};
  Tensor levels = unary(audio::kScaledLog, kAnyToFloat, x, {}, numbers);
  if (top_db) limit_range(levels, *top_db);
  return levels;
}

Tensor audio_db_to_amplitude(const Tensor& x, double ref, double power) {
  const Scalar numbers[] = {ln10 / 10 * power, ref};
  return unary(audio::kScaledExp, kAnyToFloat, x, {}, numbers);
}

Tensor audio_mu_law_encoding(const Tensor& x, int64_t quantization_channels) {
  check_float_samples(x);
  const auto numbers = mu_and_range(quantization_channels);
  Tensor codes = new_tensor_like(x, DType::Int64);
  if (codes.empty()) return codes;
  // No pointwise rule lets floats be cut to integers on their way out, so this calls the engine.
  const DType dtype = accumulate_dtype(x.dtype);
  math::Arguments arguments{};
  for (size_t i = 0; i < numbers.size(); ++i) {
    for (size_t lane = 0; lane < sizeof(Vec) / width_of(dtype); ++lane) {
      audio::set_sample(dtype, reinterpret_cast<char*>(arguments.numbers + i), lane, numbers[i].real);
    }
  }
  const Tensor* const inputs[] = {&x};
  map(codes, inputs,
      {.kernel = audio::kMuLawLevel.kernels[math::narrowest_kernel(dtype)],
       .result = dtype,
       .inputs = {dtype},
       .params = &arguments,
       .cost = audio::kMuLawLevel.cost});
  return codes;
}

Tensor audio_mu_law_decoding(const Tensor& x_mu, int64_t quantization_channels) {
  return unary(audio::kMuLawValue, kAnyToFloat, x_mu, {}, mu_and_range(quantization_channels));
}

}  // namespace sw::ops
