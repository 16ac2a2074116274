// The mean of a grid of bilinear samples is separable. So each bin becomes a list of weighted rows and one of weighted
// columns, which hold each pixel once however many samples touch it.
#include "engine/vision/roi_align.h"

#include <algorithm>
#include <cmath>

#include "engine/copy/copy.h"
#include "engine/vision/tuning.h"
#include "kernels/vision/roi_align.h"
#include "runtime/parallel.h"

namespace sw {
namespace {

constexpr Work kBinCost = 100;

/// One dim of the image and of the result.
struct Sampling {
  int size;
  Step step;
  size_t bins;
  double scale;
  int ratio;
  bool is_aligned;
  bool is_single;

  /// Neighbouring bins share at most two pixels, unless a huge box is rounded coarsely. Taps past this are dropped.
  uint64_t most_taps() const {
    return std::min(2 * uint64_t{bins} * (ratio > 0 ? ratio : size), 2 * (size + 2 * uint64_t{bins}));
  }

  /// Positions are rounded as torchvision's are, since a sample just outside the image counts as 0.
  double rounded(double value) const { return is_single ? static_cast<float>(value) : value; }

  void add_tap(const RoiTap* first, RoiTap*& end, const RoiTap* limit, int pixel, double weight) const {
    const Step offset = times(pixel, step);
    RoiTap* tap = end;
    for (RoiTap* recent = end - std::min<ptrdiff_t>(end - first, 2); recent != end; ++recent) {
      if (recent->offset == offset) tap = recent;
    }
    if (tap == limit) return;
    if (tap == end) *end++ = {offset};
    tap->weight += weight;
    tap->single_weight = static_cast<float>(tap->weight);
  }

  RoiAxis taps_between(double low, double high, const RoiTap** starts, RoiTap* end) const {
    const RoiTap* const limit = end + most_taps();
    const double shift = is_aligned ? 0.5 : 0;
    const double start = rounded(rounded(low * scale) - shift);
    const double length = rounded(rounded(rounded(high * scale) - shift) - start);
    const double width = rounded((is_aligned ? length : std::max(length, 1.0)) / bins);
    const double samples = ratio > 0 ? ratio : std::ceil(width);
    for (size_t bin = 0; bin < bins; ++bin) {
      starts[bin] = end;
      const double origin = rounded(start + rounded(bin * width));
      // Without a ratio, samples are over half a pixel apart. Those before the image are skipped, and those after it.
      const double skipped = ratio > 0 ? 0 : std::max(std::floor((-2 - origin) / width * samples) - 1, 0.0);
      const double count = std::min(samples - skipped, 2.0 * size + kMostRoiSamples);
      for (double i = 0; i < count; ++i) {
        const double sample = width < 0 ? samples - 1 - i : skipped + i;
        const double position = rounded(origin + rounded(rounded((sample + 0.5) * width) / samples));
        if (!(position <= size)) break;
        if (position < -1) continue;
        const double inside = std::clamp(position, 0.0, size - 1.0);
        const int pixel = static_cast<int>(inside);
        add_tap(starts[bin], end, limit, pixel, (1 - (inside - pixel)) / samples);
        add_tap(starts[bin], end, limit, std::min(pixel + 1, size - 1), (inside - pixel) / samples);
      }
    }
    starts[bins] = end;
    return {starts, bins};
  }
};

}  // namespace

void align_rois(const Tensor& result, const Tensor& input, const Tensor& rois, const RoiOptions& options) {
  const DType work = result.dtype;
  const bool repays_copy = input.strides[1] != 1 && result.numel() * tuning::vision::kPixelsPerBin > input.numel();
  const Tensor image = repays_copy ? copy_of(input, work, MemoryFormat::ChannelsLast) : as_dtype(input, work);
  Sampling axes[2];
  for (const int i : {0, 1}) {
    Sampling& axis = axes[i];
    axis = {static_cast<int>(image.sizes[2 + i]),
            image.step(2 + i),
            static_cast<size_t>(result.sizes[2 + i]),
            0,
            options.ratio,
            options.is_aligned,
            work == DType::Float32};
    axis.scale = axis.rounded(options.scale);
  }
  const ThreadWorkspace<RoiTap> taps(axes[0].most_taps() + axes[1].most_taps());
  const ThreadWorkspace<const RoiTap*> starts(axes[0].bins + axes[1].bins + 2);
  parallel_for(rois.sizes[0], result.numel() * kBinCost, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) {
      const double* const box = rois.data<double>() + 5 * i;
      const RoiAxis down = axes[0].taps_between(box[2], box[4], starts.get().data(), taps.get().data());
      const RoiAxis across =
          axes[1].taps_between(box[1], box[3], &starts.get()[down.bins + 1], &taps.get()[axes[0].most_taps()]);
      pool_roi(result.data() + times(i, result.step(0)), image.data() + times(static_cast<int>(box[0]), image.step(0)),
               image.sizes[1], image.step(1), down, across, work);
    }
  });
}

}  // namespace sw
