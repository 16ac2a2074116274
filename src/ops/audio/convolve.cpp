// Overlap-save: the longer operand is cut into blocks that overlap by the length of the shorter, whose transforms fit
// in the cache.
#include "ops/audio/convolve.h"

#include <algorithm>

#include "core/division.h"
#include "core/promotion.h"
#include "engine/audio/tuning.h"
#include "engine/copy/copy.h"
#include "engine/fft/fft.h"
#include "engine/fft/plan.h"
#include "ops/fft/fft.h"
#include "ops/join/pad.h"
#include "ops/pointwise/complex.h"
#include "ops/view/dim_views.h"

namespace sw::ops {
namespace {

/// In the order of their names.
enum class Mode : uint8_t { Full, Valid, Same };

/// The length of the transforms that give `count` results of a filter with `taps`.
int64_t block_length(int64_t count, int64_t taps) {
  const int64_t wanted =
      std::max<int64_t>(tuning::audio::kConvolvedLengths * taps, tuning::audio::kLeastConvolvedBlock);
  const int64_t blocks = ceil_div(count, wanted - taps + 1);
  const int64_t least = ceil_div(count, blocks) + taps - 1;
  if (least > fft::kMaxLength) fail(Error::Shape, "the shorter operand is too long, with {} samples", taps);
  return fft::fast_length(least);
}

/// The samples from `first` up to `end`, of which at least one exists. The others are 0.
Tensor stretch_of(const Tensor& signals, int64_t first, int64_t end) {
  const int64_t from = std::max<int64_t>(first, 0);
  const int64_t to = std::min(end, signals.sizes.back());
  const Tensor inside = narrow(signals, -1, from, to - from);
  return to - from == end - first ? inside : constant_pad_nd(inside, {{from - first, end - to}}, {}, {});
}

}  // namespace

Tensor audio_fftconvolve(const Tensor& x, const Tensor& y, const Value& mode) {
  const auto kind = static_cast<Mode>(mode.to_choice("full, valid, same", 0));
  Tensor signals = samples_of(x);
  Tensor filters = samples_of(y);
  Dims sizes = with_length(x.sizes, 1);
  if (x.rank() != y.rank() || !try_broadcast(sizes, with_length(y.sizes, 1)) || x.sizes.back() == 0 ||
      y.sizes.back() == 0) {
    fail(Error::Shape, "x and y need samples, equal ranks and leading dims that broadcast, not {} and {}", x.sizes,
         y.sizes);
  }
  if (signals.sizes.back() < filters.sizes.back()) std::swap(signals, filters);
  const int64_t taps = filters.sizes.back();
  const int64_t full = signals.sizes.back() + taps - 1;
  const int64_t count = kind == Mode::Full ? full : (kind == Mode::Same ? x.sizes.back() : full - 2 * (taps - 1));
  const DType dtype = promote_types(signals.dtype, filters.dtype);
  const Tensor result = new_tensor(with_length(sizes, count), dtype);
  if (result.empty()) return as_dtype(result, promote_types(x.dtype, y.dtype));

  const int64_t length = block_length(count, taps);
  const int64_t hop = length - taps + 1;
  const Tensor response =
      transform_frames(FftKind::Rfft, unsqueeze(as_dtype(filters, dtype), -2), length, 1 / static_cast<double>(length));
  const int64_t most = std::max<int64_t>(tuning::audio::kConvolvedSamples / length, fft::kMostLanes) * hop;
  for (int64_t done = 0; done < count; done += most) {
    const AllocationScope scope;
    const int64_t wanted = std::min(most, count - done);
    const int64_t first = (full - count) / 2 + done;
    const Tensor stretch = stretch_of(signals, first - (taps - 1), first + ceil_div(wanted, hop) * hop);
    const Tensor spectra =
        transform_frames(FftKind::Rfft, unfold(as_dtype(stretch, dtype), -1, length, hop), length, 1);
    const Tensor blocks =
        narrow(transform_frames(FftKind::Irfft, complex_mul(spectra, response), length, 1), -1, taps - 1, hop);
    const int64_t whole = wanted / hop;
    if (whole != 0)
      copy_elements(unfold(narrow(result, -1, done, whole * hop), -1, hop, hop), narrow(blocks, -2, 0, whole));
    if (const int64_t rest = wanted % hop; rest != 0) {
      copy_elements(narrow(result, -1, count - rest, rest), narrow(select(blocks, -2, whole), -1, 0, rest));
    }
  }
  return as_dtype(result, promote_types(x.dtype, y.dtype));
}

}  // namespace sw::ops
