#include "engine/audio/spectra.h"

#include <algorithm>
#include <cstring>

#include "core/division.h"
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
  /// A vector for each frequency, and one for each band.
  Vec* powers;
  Vec* sums;
  /// For each lane, a frame as it is read, and as it is transformed.
  char* staged;
  char* shaped;
};

class Job {
 public:
  Job(const Tensor& dst, const Tensor& src, const Analysis& analysis)
      : dst_(dst),
        src_(src),
        steps_(analysis),
        signals_(src, analysis.padding),
        kernels_(src.dtype == DType::Float32 ? fft::kSingle : fft::kDouble),
        frames_(static_cast<size_t>(dst.sizes[1])),
        frequencies_(analysis.n_fft / 2 + 1),
        frame_bytes_(__builtin_align_up(analysis.n_fft * src.width(), sizeof(Element))),
        plan_(analysis.n_fft > 2 && fft::can_fuse_window(src.dtype, analysis.n_fft, kMostLanes)
                  ? &fft::plan_for(kernels_, analysis.n_fft / 2, true, kMostLanes)
                  : nullptr),
        fuses_window_(plan_ != nullptr && analysis.length == analysis.n_fft && !analysis.removes_mean &&
                      analysis.preemphasis == 0 && analysis.energies == nullptr) {}

  void run() const {
    const size_t groups = ceil_div(frames_, kernels_.lanes);
    const size_t tasks = dst_.sizes[0] * groups;
    // Loads write one element too many, and logarithms whole groups of values.
    const uint64_t tile = uint64_t{frequencies_ + 1} * sizeof(Element);
    const uint64_t powers = uint64_t{frequencies_} * sizeof(Vec);
    const uint64_t sums = (steps_.bands != nullptr ? steps_.bands->count + kGroup : 0) * sizeof(Vec);
    const uint64_t frames = uint64_t{frame_bytes_} * kernels_.lanes;
    const ThreadWorkspace<char> workspace(tile + powers + sums + 2 * frames);
    const auto run_groups = [&](size_t task, size_t end) {
      char* memory = workspace.get().data();
      char* staged = memory + tile + powers + sums;
      const Buffers buffers{reinterpret_cast<Element*>(memory), reinterpret_cast<Vec*>(memory + tile),
                            reinterpret_cast<Vec*>(memory + tile + powers), staged, staged + frames};
      if (steps_.length < steps_.n_fft) std::memset(buffers.shaped, 0, frames);
      for (; task < end; ++task) run_group(task / groups, task % groups * kernels_.lanes, buffers);
    };
    // Other lengths go through fft::transform, which allocates, and shares its own work among threads.
    if (plan_ == nullptr) return run_groups(0, tasks);
    parallel_for(tasks, Work{tasks} * kernels_.lanes * fft::work_of(kernels_, frequencies_), run_groups);
  }

 private:
  /// A frame that is ready to be transformed, but for its window if that is fused.
  const char* prepare(const char* row, size_t frame, char* staged, char* shaped) const {
    const DType dtype = src_.dtype;
    const size_t length = steps_.length;
    const char* samples = signals_.read(row, steps_.start + frame * steps_.hop, length, staged);
    if (steps_.noise != nullptr) {
      char* noise = steps_.noise + frame * length * src_.width();
      scale_and_add(dtype, noise, samples, steps_.dither, length);
      samples = noise;
    }
    if (fuses_window_) return samples;
    const double mean = steps_.removes_mean ? sum_of(dtype, samples, length) / length : 0;
    shape_frame(dtype, shaped, samples, steps_.window, length, mean, steps_.preemphasis);
    if (const Tensor* energies = steps_.energies) {
      const bool is_raw = steps_.is_energy_raw;
      set_sample(dtype, energies->data() + times(frame, energies->step(0)), 0,
                 sum_of_squares(dtype, is_raw ? samples : shaped, length, is_raw ? mean : 0));
    }
    return shaped;
  }

  void run_group(size_t row, size_t first, const Buffers& buffers) const {
    const size_t count = std::min(kernels_.lanes, frames_ - first);
    const Plane results{dst_.data() + times(row, dst_.step(0)) + times(first, dst_.step(1)), dst_.step(2),
                        dst_.step(1)};
    const char* samples = row_of(src_, row);
    // Lanes that are left over repeat the last frame.
    char* sources[kMostLanes];
    char* targets[kMostLanes];
    for (size_t lane = 0; lane < kMostLanes; ++lane) {
      const size_t offset = lane * frame_bytes_;
      sources[lane] =
          lane < count
              ? const_cast<char*>(prepare(samples, first + lane, buffers.staged + offset, buffers.shaped + offset))
              : sources[count - 1];
      targets[lane] = results.at(std::min(lane, count - 1));
    }
    plan_ != nullptr ? transform_in_lanes(targets, sources, buffers) : transform_as_tensor(targets, count, buffers);
    if (steps_.power) finish(results, count, buffers);
  }

  /// This and the next write complex spectra to `targets`, or else squared magnitudes to `buffers.powers`.
  void transform_in_lanes(char* const* targets, char* const* sources, const Buffers& buffers) const {
    const size_t half = steps_.n_fft / 2;
    const double scale = steps_.scale / 2;
    kernels_.load(buffers.tile, {sources, half}, fuses_window_ ? steps_.window : nullptr, false);
    plan_->columns.run(kernels_, buffers.tile, 1);
    const uint32_t* order = plan_->columns.order;
    if (steps_.power) {
      square_half_spectrum(src_.dtype, buffers.powers, buffers.tile, order, plan_->real_twiddles, half, scale);
    } else {
      kernels_.store_half_spectrum({targets, half}, buffers.tile, order, plan_->real_twiddles, {scale, scale});
    }
  }

  void transform_as_tensor(char** targets, size_t count, const Buffers& buffers) const {
    const AllocationScope scope;
    const Tensor frames{.storage = buffers.shaped,
                        .dtype = src_.dtype,
                        .sizes = {count, steps_.n_fft},
                        .strides = {frame_bytes_ / src_.width(), 1}};
    const Tensor spectra = temporary_tensor({count, frequencies_}, to_complex(src_.dtype));
    fft::transform(spectra, frames, {1, steps_.n_fft, false, steps_.scale});
    for (size_t lane = 0; lane < kMostLanes; ++lane) {
      char* spectrum = row_of(spectra, std::min(lane, count - 1));
      if (!steps_.power) std::memcpy(targets[lane], spectrum, frequencies_ * spectra.width());
      targets[lane] = spectrum;
    }
    if (!steps_.power) return;
    kernels_.load(buffers.tile, {targets, frequencies_}, nullptr, false);
    square_magnitudes(src_.dtype, buffers.powers, buffers.tile, frequencies_);
  }

  void finish(const Plane& results, size_t count, const Buffers& buffers) const {
    const DType dtype = src_.dtype;
    const auto values = static_cast<size_t>(dst_.sizes[2]);
    if (*steps_.power != 2) raise(dtype, buffers.powers, frequencies_, *steps_.power / 2);
    Plane lanes{reinterpret_cast<char*>(buffers.powers), sizeof(Vec), static_cast<Step>(src_.width())};
    if (steps_.bands != nullptr) {
      sum_bands(dtype, buffers.sums, buffers.powers, *steps_.bands, steps_.offset);
      lanes.data = reinterpret_cast<char*>(buffers.sums);
      if (steps_.log_scale != 0) take_logs(dtype, lanes.data, values * kernels_.lanes, steps_.floor, steps_.log_scale);
    }
    (can_transpose(lanes, count, values, src_.width()) ? transpose_plane : move_plane)(results, lanes, count, values,
                                                                                       src_.width());
  }

  const Tensor& dst_;
  const Tensor& src_;
  const Analysis& steps_;
  Signals signals_;
  const fft::Kernels& kernels_;
  size_t frames_;
  size_t frequencies_;
  size_t frame_bytes_;
  /// Null for a length that is not transformed with a frame in each lane.
  const fft::Plan* plan_;
  bool fuses_window_;
};

}  // namespace

void analyze(const Tensor& dst, const Tensor& src, const Analysis& analysis) {
  if (!dst.empty()) Job(dst, src, analysis).run();
}

}  // namespace sw::audio
