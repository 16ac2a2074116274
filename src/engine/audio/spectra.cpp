#include "engine/audio/spectra.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "core/division.h"
#include "engine/audio/tuning.h"
#include "engine/fft/fft.h"
#include "engine/fft/plan.h"
#include "kernels/audio/frames.h"
#include "kernels/audio/levels.h"
#include "kernels/copy/transpose.h"
#include "runtime/empty_tensor.h"

namespace sw::audio {
namespace {

using fft::Element;
using fft::kMostLanes;

/// The scratch memory for a group of frames.
struct Buffers {
  Element* tile;
  /// A vector for each frequency, and one for each band. Each may spill into the next buffer before that is needed.
  Vec* powers;
  Vec* sums;
  /// Two frames for each lane: as it is read, and as it is transformed.
  char* frames;
};

/// The starts of `count` lines, from which the lanes that are left over repeat the last.
std::array<char*, kMostLanes> lanes_of(const Plane& lines, size_t count) {
  std::array<char*, kMostLanes> starts;
  for (size_t lane = 0; lane < kMostLanes; ++lane) starts[lane] = lines.at(std::min(lane, count - 1));
  return starts;
}

class Job {
 public:
  Job(const Tensor& dst, const Tensor& src, const Analysis& analysis)
      : dst_(dst),
        src_(src),
        steps_(analysis),
        signals_(src, analysis.padding),
        kernels_(src.dtype == DType::Float32 ? fft::kSingle : fft::kDouble),
        results_{dst.data(), dst.step(1), dst.step(0)},
        frames_(static_cast<size_t>(dst.sizes[0])),
        frames_in_row_(frames_ / count_rows(src)),
        frequencies_(analysis.n_fft / 2 + 1),
        frame_bytes_(analysis.n_fft * src.width()),
        // Logarithms are taken of whole groups of values.
        sums_(analysis.bands != nullptr ? analysis.bands->count + kGroup : 0),
        // Loads write one element too many.
        workspace_(uint64_t{frequencies_ + 1} * sizeof(Element) + uint64_t{frequencies_ + sums_} * sizeof(Vec) +
                   uint64_t{frame_bytes_} * 2 * kernels_.lanes) {}

  void run() const {
    // A single frame would leave most lanes idle.
    const bool fills_lanes =
        steps_.n_fft > 2 && fft::can_fuse_window(src_.dtype, steps_.n_fft, frames_ == 1 ? 1 : kMostLanes);
    fills_lanes ? run_in_lanes() : run_in_batches();
  }

 private:
  Buffers own_buffers() const {
    auto* tile = reinterpret_cast<Element*>(workspace_.get().data());
    auto* powers = reinterpret_cast<Vec*>(tile + frequencies_ + 1);
    return {tile, powers, powers + frequencies_, reinterpret_cast<char*>(powers + frequencies_ + sums_)};
  }

  void run_in_lanes() const {
    const size_t half = steps_.n_fft / 2;
    const size_t lanes = kernels_.lanes;
    const double scale = steps_.scale / 2;
    const fft::Plan& plan = fft::plan_for(kernels_, half, true, kMostLanes);
    const bool fuses_window =
        steps_.length == steps_.n_fft && !steps_.removes_mean && steps_.preemphasis == 0 && steps_.energies == nullptr;
    parallel_for(ceil_div(frames_, lanes), frames_ * fft::work_of(kernels_, half), [&](size_t begin, size_t end) {
      const Buffers buffers = own_buffers();
      for (size_t first = begin * lanes; first < end * lanes; first += lanes) {
        const size_t count = std::min(lanes, frames_ - first);
        char* sources[kMostLanes];
        for (size_t lane = 0; lane < kMostLanes; ++lane) {
          char* staged = buffers.frames + 2 * lane * frame_bytes_;
          sources[lane] =
              lane < count ? prepare(first + lane, staged, staged + frame_bytes_, fuses_window) : sources[count - 1];
        }
        kernels_.load(buffers.tile, {sources, half}, fuses_window ? steps_.window : nullptr, false);
        plan.columns.run(kernels_, buffers.tile, 1);
        const uint32_t* order = plan.columns.order;
        if (steps_.power) {
          square_half_spectrum(src_.dtype, buffers.powers, buffers.tile, order, plan.real_twiddles, half, scale);
          finish(first, count, buffers);
        } else {
          kernels_.store_half_spectrum({lanes_of(results_.from(first), count).data(), half}, buffers.tile, order,
                                       plan.real_twiddles, {scale, scale});
        }
      }
    });
  }

  /// Any length can go through fft::transform, which allocates, and shares its own work among threads.
  void run_in_batches() const {
    const Buffers buffers = own_buffers();
    const size_t most = ceil_div(tuning::audio::kTransformedSamples, kMostLanes * steps_.n_fft) * kMostLanes;
    for (size_t first = 0; first < frames_; first += most) {
      const AllocationScope scope;
      const size_t count = std::min(most, frames_ - first);
      const Tensor frames = temporary_tensor({count, steps_.n_fft}, src_.dtype);
      for (size_t i = 0; i < count; ++i) prepare(first + i, buffers.frames, frames.data() + i * frame_bytes_, false);
      Tensor spectra = steps_.power ? temporary_tensor({count, frequencies_}, to_complex(src_.dtype)) : dst_;
      if (!steps_.power) spectra.narrow_dim(0, first, count);
      fft::transform(spectra, frames, {1, steps_.n_fft, false, steps_.scale});
      const Plane lines{spectra.data(), spectra.step(1), spectra.step(0)};
      for (size_t i = 0; steps_.power && i < count; i += kernels_.lanes) {
        const size_t filled = std::min(kernels_.lanes, count - i);
        square_magnitudes(src_.dtype, buffers.powers, {lanes_of(lines.from(i), filled).data(), frequencies_});
        finish(first + i, filled, buffers);
      }
    }
  }

  /// A frame that is ready to be transformed, but for its window if that is fused.
  char* prepare(size_t frame, char* staged, char* shaped, bool fuses_window) const {
    const DType dtype = src_.dtype;
    const size_t length = steps_.length;
    const char* samples = signals_.read(row_of(src_, frame / frames_in_row_),
                                        steps_.start + frame % frames_in_row_ * steps_.hop, length, staged);
    if (steps_.noise != nullptr) {
      char* noise = steps_.noise + frame * length * src_.width();
      scale_and_add(dtype, noise, samples, steps_.dither, length);
      samples = noise;
    }
    if (fuses_window) return const_cast<char*>(samples);
    const double mean = steps_.removes_mean ? sum_of(dtype, samples, length) / length : 0;
    shape_frame(dtype, shaped, samples, steps_.window, length, mean, steps_.preemphasis);
    if (length < steps_.n_fft) std::memset(shaped + length * src_.width(), 0, (steps_.n_fft - length) * src_.width());
    if (const Tensor* energies = steps_.energies) {
      const bool is_raw = steps_.is_energy_raw;
      set_sample(dtype, energies->data() + times(frame, energies->step(0)), 0,
                 sum_of_squares(dtype, is_raw ? samples : shaped, length, is_raw ? mean : 0));
    }
    return shaped;
  }

  /// Turns the squared magnitudes of a group into its results.
  void finish(size_t first, size_t count, const Buffers& buffers) const {
    const DType dtype = src_.dtype;
    const auto values = static_cast<size_t>(dst_.sizes[1]);
    if (*steps_.power != 2) raise(dtype, buffers.powers, frequencies_, *steps_.power / 2);
    Plane lanes{reinterpret_cast<char*>(buffers.powers), sizeof(Vec), static_cast<Step>(src_.width())};
    if (steps_.bands != nullptr) {
      sum_bands(dtype, buffers.sums, buffers.powers, *steps_.bands, steps_.offset);
      lanes.data = reinterpret_cast<char*>(buffers.sums);
      if (steps_.log_scale != 0) take_logs(dtype, lanes.data, values * kernels_.lanes, steps_.floor, steps_.log_scale);
    }
    const Plane results = results_.from(first);
    (can_transpose(lanes, count, values, src_.width()) ? transpose_plane : move_plane)(results, lanes, count, values,
                                                                                       src_.width());
  }

  const Tensor& dst_;
  const Tensor& src_;
  const Analysis& steps_;
  Signals signals_;
  const fft::Kernels& kernels_;
  Plane results_;
  /// Those of all rows, so that short rows share their groups.
  size_t frames_;
  size_t frames_in_row_;
  size_t frequencies_;
  size_t frame_bytes_;
  size_t sums_;
  ThreadWorkspace<char> workspace_;
};

}  // namespace

void analyze(const Tensor& dst, const Tensor& src, const Analysis& analysis) {
  if (!dst.empty()) Job(dst, src, analysis).run();
}

}  // namespace sw::audio
