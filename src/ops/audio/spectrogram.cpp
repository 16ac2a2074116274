#include "ops/audio/spectrogram.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/division.h"
#include "engine/audio/spectra.h"
#include "engine/audio/tuning.h"
#include "kernels/audio/frames.h"
#include "ops/audio/levels.h"
#include "ops/audio/mel.h"
#include "ops/audio/tables.h"
#include "ops/creation/windows.h"
#include "ops/fft/framing.h"
#include "ops/fft/stft.h"
#include "ops/matmul/matmul.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/view/reshape.h"

namespace sw::ops {
namespace {

/// What `normalized` divides a spectrum by. `window` is a whole, contiguous frame.
double divisor_of(const Value& normalized, const Tensor& window) {
  if (normalized.is_none() || (normalized.is_bool() && !normalized.to_bool())) return 1;
  const auto length = static_cast<size_t>(window.numel());
  if (!normalized.is_bool() && normalized.to_choice("window, frame_length") == 1) return std::sqrt(length);
  return std::sqrt(audio::sum_of_squares(window.dtype, window.data(), length, 0));
}

/// `sizes` with its last `count` sizes replaced.
Dims with_last(const Dims& sizes, int count, std::initializer_list<int64_t> last) {
  Dims result(sizes.range(0, sizes.size() - count));
  result.append(last);
  return result;
}

/// A waveform that is cut into frames, as `stft` does it.
class Frames {
 public:
  Frames(const Tensor& waveform, int64_t pad, const Framing& framing, Flag center, const Value& pad_mode)
      : samples_(samples_of(waveform)) {
    samples_ = as_dtype(samples_, framing.promoted(samples_.dtype));
    if (check_between("pad", pad, 0) != 0) samples_ = constant_pad_nd(samples_, {{pad, pad}}, {}, {});
    const int64_t length = samples_.sizes.back();
    const int64_t margin = center.value_or(true) ? framing.length / 2 : 0;
    analysis.padding = padding_of(pad_mode, audio::Padding::Reflect, margin, length);
    if (length + 2 * margin < framing.length) {
      fail(Error::Shape, "nFft is {}, but there are {} samples", framing.length, length + 2 * margin);
    }
    count_ = (length + 2 * margin - framing.length) / framing.hop + 1;
    analysis.start = -margin;
    analysis.hop = framing.hop;
    analysis.length = analysis.n_fft = framing.length;
  }

  DType dtype() const { return samples_.dtype; }

  /// A new [..., frames, values].
  Tensor new_result(int64_t values) const {
    return new_tensor(with_last(samples_.sizes, 1, {count_, values}), analysis.power ? dtype() : to_complex(dtype()));
  }

  /// Fills the start of each frame of such a result, with `values` numbers.
  void analyze(const Tensor& result, int64_t values, const Tensor& window, const Value& normalized) {
    analysis.window = window.data();
    analysis.scale = 1 / divisor_of(normalized, window);
    if (result.empty()) return;
    audio::analyze(narrow(reshape(result, {{-1, result.sizes.back()}}), 1, 0, values), samples_, analysis);
  }

  audio::Analysis analysis{};

 private:
  Tensor samples_;
  int64_t count_;
};

struct MelTable {
  /// Hann's, as a whole frame.
  Tensor window;
  audio::Bands bands;
};

/// The arguments of torchaudio's MelSpectrogram.
struct MelOptions {
  OptionalInt sample_rate, n_fft, win_length, hop_length;
  OptionalDouble f_min, f_max;
  OptionalInt pad, n_mels;
  const Tensor* window;
  OptionalDouble power;
  const Value& normalized;
  Flag center;
  const Value &pad_mode, &norm, &mel_scale;

  int64_t count_mels() const { return n_mels.value_or(128); }
};

/// [..., frames, mels]. The last three are as in audio::Analysis.
Tensor mel_frames(const Tensor& waveform, const MelOptions& options, double offset, double log_scale, double floor) {
  const int64_t n_fft = options.n_fft.value_or(400);
  const int64_t win_length = options.win_length.value_or(n_fft);
  // The window's length is checked first, since the hop's default follows from it.
  const int64_t hop = options.hop_length.value_or(win_length > 0 ? win_length / 2 : 1);
  const Framing framing(n_fft, hop, win_length, options.window);
  const int64_t rate = options.sample_rate.value_or(16000);
  const int64_t highest = rate / 2;
  const MelFilters filters(n_fft / 2 + 1, options.f_min.value_or(0), options.f_max.value_or(highest),
                           options.count_mels(), rate, options.norm, options.mel_scale);
  Frames frames(waveform, options.pad.value_or(0), framing, options.center, options.pad_mode);
  const DType dtype = frames.dtype();
  frames.analysis.power = options.power.value_or(2);
  Tensor result = frames.new_result(filters.n_mels);
  const auto make = [&] {
    const MelTable table{table_tensor({n_fft}, dtype), filters.bands(dtype)};
    copy_elements(table.window, framing.padded(hann_window(win_length, {}, dtype, {})));
    return table;
  };
  const MelTable& table = cached_table(make, kMelTable, dtype, n_fft, win_length, filters.f_min, filters.f_max,
                                       filters.n_mels, rate, filters.has_unit_areas, filters.is_slaney);
  frames.analysis.bands = &table.bands;
  frames.analysis.offset = offset;
  frames.analysis.log_scale = log_scale;
  frames.analysis.floor = floor;
  frames.analyze(result, filters.n_mels, options.window != nullptr ? framing.whole_window(dtype) : table.window,
                 options.normalized);
  return result;
}

}  // namespace

Tensor audio_spectrogram(const Tensor& waveform, int64_t pad, const Tensor* window, int64_t n_fft,
                         OptionalInt hop_length, OptionalInt win_length, OptionalDouble power, const Value& normalized,
                         Flag center, const Value& pad_mode, Flag onesided) {
  const Framing framing(n_fft, hop_length, win_length, window);
  Frames frames(waveform, pad, framing, center, pad_mode);
  frames.analysis.power = power;
  const int64_t half = n_fft / 2 + 1;
  const int64_t mirrored = onesided.value_or(true) ? 0 : n_fft - half;
  const Tensor result = frames.new_result(half + mirrored);
  frames.analyze(result, half, framing.whole_window(frames.dtype()), normalized);
  if (mirrored != 0 && !result.empty()) {
    if (power) {
      copy_elements(narrow(result, -1, half, mirrored), slice(result, -1, mirrored, 0, -1));
    } else {
      fft::fill_conjugate_symmetry(result, 0, result.rank() - 1);
    }
  }
  return transpose(result, -1, -2);
}

Tensor audio_inverse_spectrogram(const Tensor& spectrogram, OptionalInt length, int64_t pad, const Tensor* window,
                                 int64_t n_fft, OptionalInt hop_length, OptionalInt win_length, const Value& normalized,
                                 Flag center, const Value& pad_mode, Flag onesided) {
  check_min_rank(spectrogram, 2);
  const Framing framing(n_fft, hop_length, win_length, window);
  // As in torchaudio, the mode has no effect, and `pad` none without a length.
  padding_of(pad_mode, audio::Padding::Constant, 0, 1);
  const int64_t margin = length ? check_between("pad", pad, 0) : 0;
  const int rank = spectrogram.rank();
  const Tensor batch =
      reshape(spectrogram,
              {{product(spectrogram.sizes.range(0, rank - 2)), spectrogram.sizes[rank - 2], spectrogram.sizes.back()}});
  const int64_t count = batch.sizes[2];
  const int64_t hop = framing.hop;
  const int64_t total = length ? check_between("length", *length, 1) + 2 * margin
                               : checked_mul(hop, count - 1) + (center.value_or(true) ? n_fft % 2 : n_fft);
  Tensor result = new_tensor({batch.sizes[0], std::max<int64_t>(total, 0)}, framing.promoted(to_real(batch.dtype)));
  // istft holds all of its frames, so it gets one stretch at a time, with the frames that overlap it on each side.
  const int64_t overlap = ceil_div(n_fft, hop);
  const int64_t most = std::max(tuning::audio::kInvertedSamples / n_fft, 32 * overlap);
  for (int64_t first = 0, done = 0; first == 0 || done < total; first += most) {
    const AllocationScope scope;
    const int64_t from = std::max<int64_t>(first - overlap, 0);
    const int64_t to = std::min(first + most + overlap, count);
    const int64_t end = to == count ? total : std::min((first + most) * hop, total);
    const Tensor stretch = istft(narrow(batch, 2, from, to - from), n_fft, hop, win_length, window, center, false,
                                 onesided.value_or(true), end - from * hop, false);
    copy_elements(narrow(result, 1, done, end - done), narrow(stretch, 1, done - from * hop, end - done));
    done = end;
  }
  const double divisor = divisor_of(normalized, framing.whole_window(result.dtype));
  if (divisor != 1) mul(result, number_tensor(divisor), into(result));
  result = narrow(result, 1, margin, result.sizes[1] - 2 * margin);
  return reshape(result, with_last(spectrogram.sizes, 2, {result.sizes[1]}));
}

Tensor audio_mel_spectrogram(const Tensor& waveform, OptionalInt sample_rate, OptionalInt n_fft, OptionalInt win_length,
                             OptionalInt hop_length, OptionalDouble f_min, OptionalDouble f_max, OptionalInt pad,
                             OptionalInt n_mels, const Tensor* window, OptionalDouble power, const Value& normalized,
                             Flag center, const Value& pad_mode, const Value& norm, const Value& mel_scale) {
  const MelOptions options{sample_rate, n_fft, win_length, hop_length, f_min,    f_max, pad,      n_mels,
                           window,      power, normalized, center,     pad_mode, norm,  mel_scale};
  return transpose(mel_frames(waveform, options, 0, 0, 0), -1, -2);
}

Tensor audio_mfcc(const Tensor& waveform, OptionalInt n_mfcc, Flag log_mels, OptionalInt sample_rate, OptionalInt n_fft,
                  OptionalInt win_length, OptionalInt hop_length, OptionalDouble f_min, OptionalDouble f_max,
                  OptionalInt pad, OptionalInt n_mels, const Tensor* window, OptionalDouble power,
                  const Value& normalized, Flag center, const Value& pad_mode, const Value& norm,
                  const Value& mel_scale) {
  const MelOptions options{sample_rate, n_fft, win_length, hop_length, f_min,    f_max, pad,      n_mels,
                           window,      power, normalized, center,     pad_mode, norm,  mel_scale};
  const int64_t count = check_between("nMfcc", n_mfcc.value_or(40), 1);
  if (count > options.count_mels()) fail(Error::Argument, "nMfcc is {}, above nMels, {}", count, options.count_mels());
  const bool is_natural = log_mels.value_or(false);
  const Tensor levels = is_natural ? mel_frames(waveform, options, 1e-6, 1, 0)
                                   : mel_frames(waveform, options, 0, 10 / std::numbers::ln10, 1e-10);
  if (!is_natural) limit_range(levels, 80);
  return transpose(matmul(levels, cepstral_matrix(levels.dtype, options.count_mels(), count)), -1, -2);
}

}  // namespace sw::ops
