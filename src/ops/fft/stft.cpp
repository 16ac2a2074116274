#include "ops/fft/stft.h"

#include <algorithm>
#include <cmath>

#include "engine/copy/copy.h"
#include "engine/fft/fft.h"
#include "ops/creation/factories.h"
#include "ops/fft/fft.h"
#include "ops/fft/framing.h"
#include "ops/join/pad.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/pointwise/complex.h"
#include "ops/reduce/min_max.h"
#include "ops/view/complex_views.h"
#include "ops/view/dim_views.h"
#include "ops/view/reshape.h"

namespace sw::ops {
namespace {

/// PyTorch refuses to divide by a smaller sum of squared windows.
constexpr double kLeastEnvelope = 1e-11;

Tensor centered(const Tensor& signals, int64_t n_fft, Value pad_mode) {
  if (pad_mode.is_none()) pad_mode = text_value("reflect");
  return select(pad(unsqueeze(signals, 0), {{n_fft / 2, n_fft / 2}}, pad_mode, {}, {}), 0, 0);
}

/// Each complex number as two real ones along the last dim.
Tensor as_reals(const Tensor& tensor) {
  return is_complex(tensor.dtype) ? flatten(view_as_real(tensor), -2, -1) : tensor;
}

/// Sums frames, times a real window, into `sums`, whose first sample is `start`.
void overlap_add(const Tensor& sums, const Tensor& frames, const Tensor& window, int64_t hop, int64_t start) {
  const int parts = is_complex(sums.dtype) ? 2 : 1;
  fft::overlap_add(as_reals(sums), as_reals(frames), window.data(), parts * hop, parts * start);
}

}  // namespace

Tensor stft(const Tensor& input, int64_t n_fft, OptionalInt hop_length, OptionalInt win_length, const Tensor* window,
            Flag center, const Value& pad_mode, Flag normalized, Flag onesided, Flag return_complex,
            Flag align_to_window) {
  if (category_of(input.dtype) < Category::Float) {
    fail(Error::DType, "takes floating-point or complex dtypes, not {}", input.dtype);
  }
  if (input.rank() < 1 || input.rank() > 2) {
    fail(Error::Shape, "takes [samples] or [batch, samples], not shape {}", input.sizes);
  }
  const Framing framing(n_fft, hop_length, win_length, window);
  const DType dtype = framing.promoted(input.dtype);
  const bool is_real = !is_complex(dtype);
  const bool is_centered = center.value_or(true);
  if (is_real && !return_complex) fail(Error::Argument, "a real input needs returnComplex: true, or false for pairs");
  if (!is_real && onesided.value_or(false)) fail(Error::Argument, "onesided needs a real input and window");
  if (is_centered && align_to_window) fail(Error::Argument, "alignToWindow needs center: false");

  Tensor signals = with_min_rank(input, 2);
  if (is_centered) signals = centered(signals, n_fft, pad_mode);
  if (signals.sizes[1] < n_fft) fail(Error::Shape, "nFft is {}, but there are {} samples", n_fft, signals.sizes[1]);
  if (align_to_window.value_or(false)) signals = framing.padded(signals);
  Tensor frames = unfold(as_dtype(signals, dtype), 1, n_fft, std::min(framing.hop, signals.sizes[1]));
  const char* fused_window = nullptr;
  if (window != nullptr || framing.window_length < n_fft) {
    const Tensor factors = framing.whole_window(dtype);
    if (is_real && fft::can_fuse_window(dtype, n_fft, frames.sizes[0] * frames.sizes[1])) {
      fused_window = factors.data();
    } else {
      frames = (is_real ? mul : complex_mul)(frames, factors, {});
    }
  }
  const double scale = normalized.value_or(false) ? 1 / std::sqrt(static_cast<double>(n_fft)) : 1;
  const FftKind kind = onesided.value_or(is_real) ? FftKind::Rfft : FftKind::Fft;
  Tensor result = transpose(transform_frames(kind, frames, n_fft, scale, fused_window), 1, 2);
  if (input.rank() == 1) result.erase_dim(0);
  return return_complex.value_or(true) ? result : view_as_real(result);
}

Tensor istft(const Tensor& input, int64_t n_fft, OptionalInt hop_length, OptionalInt win_length, const Tensor* window,
             Flag center, Flag normalized, Flag onesided, OptionalInt length, Flag return_complex) {
  if (!is_complex(input.dtype)) fail(Error::DType, "takes complex dtypes, not {}; see viewAsComplex", input.dtype);
  if (input.rank() < 2 || input.rank() > 3 || input.empty()) {
    fail(Error::Shape, "takes [frequencies, frames] or a batch of them, not shape {}", input.sizes);
  }
  const Framing framing(n_fft, hop_length, win_length, window);
  const int64_t hop = framing.hop;
  if (hop > framing.window_length) {
    fail(Error::Argument, "hopLength {} leaves gaps between windows of {}", hop, framing.window_length);
  }
  const Tensor spectra = transpose(with_min_rank(input, 3), 1, 2);
  const bool is_onesided = onesided.value_or(spectra.sizes[2] != n_fft);
  if (const int64_t expected = is_onesided ? n_fft / 2 + 1 : n_fft; spectra.sizes[2] != expected) {
    fail(Error::Shape, "nFft {} needs {} frequencies, but the shape is {}", n_fft, expected, input.sizes);
  }
  const bool is_real = !return_complex.value_or(false);
  if (!is_real && is_onesided) fail(Error::Argument, "returnComplex needs all frequencies, not onesided");
  if (is_real && window != nullptr && is_complex(window->dtype)) {
    fail(Error::DType, "a complex window needs returnComplex: true");
  }
  const int64_t count = spectra.sizes[1];
  const int64_t start = center.value_or(true) ? n_fft / 2 : 0;
  const int64_t available = checked_mul(hop, count - 1) + n_fft - start;
  const int64_t samples = length.value_or(available - start);
  if (samples < 1) fail(Error::Shape, "the result would have {} samples", samples);

  const auto size = static_cast<double>(n_fft);
  Tensor frames = transform_frames(is_real ? FftKind::Irfft : FftKind::Ifft, spectra, n_fft,
                                   1 / (normalized.value_or(false) ? std::sqrt(size) : size));
  const DType dtype = framing.promoted(frames.dtype);
  Tensor factors = framing.whole_window(dtype);
  Tensor squares = factors;
  if (!is_real) {
    // Sums take only real factors, so the products come first.
    frames = complex_mul(frames, factors);
    squares = complex_square(as_dtype(factors, dtype));
    factors = ones({{2 * n_fft}}, to_real(dtype), {});
  }

  const int64_t covered = std::min(samples, available);
  const Tensor envelope = temporary_tensor({1, covered}, dtype);
  overlap_add(envelope, expand(squares, {{1, count, n_fft}}), factors, hop, start);
  if (first_element(amin(is_real ? envelope : complex_abs(envelope))).real < kLeastEnvelope) {
    fail(Error::Argument, "the overlapping windows give some sample no weight, so it cannot be recovered");
  }
  Tensor result = new_tensor({spectra.sizes[0], samples}, dtype);
  const Tensor sums = narrow(result, 1, 0, covered);
  overlap_add(sums, as_dtype(frames, dtype), factors, hop, start);
  (is_real ? div : complex_div)(sums, envelope, Out(&sums, true, true));
  fill(narrow(result, 1, covered, samples - covered), 0);
  if (input.rank() == 2) result.erase_dim(0);
  return result;
}

}  // namespace sw::ops
