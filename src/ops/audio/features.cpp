#include "ops/audio/features.h"

#include "engine/audio/filter.h"
#include "engine/audio/sliding_norm.h"
#include "engine/copy/copy.h"

namespace sw::ops {
namespace {

constexpr int64_t kLongestDeltaWindow = 1 << 16;

}  // namespace

Tensor audio_compute_deltas(const Tensor& specgram, OptionalInt win_length, const Value& mode) {
  check_floating(specgram.dtype);
  check_min_rank(specgram, 1);
  const auto radius =
      static_cast<int>(check_between("winLength", win_length.value_or(5), 3, kLongestDeltaWindow) - 1) / 2;
  const audio::Padding padding = padding_of(mode, audio::Padding::Replicate, radius, specgram.sizes.back());
  const Tensor result = copy_of(specgram, accumulate_dtype(specgram.dtype));
  // The slope of the line that fits the window best.
  const int taps = 2 * radius + 1;
  char* weights = allocate_temporary(taps * result.width());
  const double squares = radius * (radius + 1.0) * taps / 3;
  for (int i = 0; i < taps; ++i) audio::set_sample(result.dtype, weights, i, (i - radius) / squares);
  audio::correlate_in_place(result, weights, taps, padding);
  return as_dtype(result, specgram.dtype);
}

Tensor audio_sliding_window_cmn(const Tensor& specgram, OptionalInt cmn_window, OptionalInt min_cmn_window, Flag center,
                                Flag norm_vars) {
  check_floating(specgram.dtype);
  check_min_rank(specgram, 2);
  const bool is_centered = center.value_or(false);
  const audio::SlidingWindow window{check_between("cmnWindow", cmn_window.value_or(600), is_centered ? 1 : 0),
                                    check_between("minCmnWindow", min_cmn_window.value_or(100), 0), is_centered};
  const Tensor features = as_contiguous(specgram, accumulate_dtype(specgram.dtype));
  const Tensor result = new_tensor(features.sizes, features.dtype);
  audio::normalize_sliding(result, features, window, norm_vars.value_or(false));
  return as_dtype(result, specgram.dtype);
}

}  // namespace sw::ops
