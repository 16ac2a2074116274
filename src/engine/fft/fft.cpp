#include "engine/fft/fft.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "engine/fft/plan.h"
#include "engine/fft/tuning.h"
#include "engine/loop.h"
#include "kernels/copy/transpose.h"

namespace sw::fft {
namespace {

constexpr size_t kMostLines = tuning::fft::kMostGroups * kMostLanes;

const Kernels& kernels_for(DType dtype) {
  return dtype == DType::Float32 || dtype == DType::Complex64 ? kSingle : kDouble;
}

/// The input or the output of a job.
struct Side {
  Side(const Tensor& tensor, int dim)
      : step(tensor.step(dim)),
        width(tensor.width()),
        size(static_cast<size_t>(tensor.sizes[dim])),
        is_real(!is_complex(tensor.dtype)),
        is_staged(step != static_cast<Step>(width)) {}

  Step step;
  size_t width;
  size_t size;
  bool is_real;
  /// Whether its lines pass through contiguous scratch memory, unless they are columns.
  bool is_staged;
  /// Whether lines that lie side by side can be used where they are.
  bool may_be_columns = false;
};

/// A real line of even length is packed: its pairs are taken as complex numbers. One of odd length is made complex.
class Job {
 public:
  Job(const Tensor& dst, const Tensor& src, const Transform& transform, const Dims& others)
      : kernels_(kernels_for(src.dtype)),
        in_(src, transform.dim),
        out_(dst, transform.dim),
        lines_(others, {{&dst, &src}}),
        is_packed_((in_.is_real || out_.is_real) && transform.length % 2 == 0),
        length_(is_packed_ ? transform.length / 2 : transform.length),
        plan_(plan_for(kernels_, length_, is_packed_, lines_.count())),
        window_(transform.window),
        conjugates_input_(transform.inverse && !in_.is_real) {
    const bool is_padded = in_.size < (out_.is_real ? transform.length / 2 + 1 : transform.length);
    const bool is_odd_real = (in_.is_real || out_.is_real) && !is_packed_;
    in_.is_staged |= is_padded || is_odd_real;
    out_.is_staged |= is_odd_real || length_ == 1;
    out_.may_be_columns = !in_.is_real && !out_.is_real;
    in_.may_be_columns = out_.may_be_columns && !is_padded;
    double scale = transform.scale;
    if (in_.is_real && is_packed_) scale /= 2;
    // The missing frequencies of an odd length would add as much again to the real parts.
    if (out_.is_real && !is_packed_) scale *= 2;
    scale_ = {scale, transform.inverse ? -scale : scale};
  }

  void run() const { chosen(plan_.strategy) == Strategy::FftLanes ? run_in_lanes() : run_line_by_line(); }

 private:
  /// Where `count` lines start, from line `first` on.
  void find_lines(char** targets, char** sources, size_t first, size_t count) const {
    const Loop::Axis& inner = lines_.axis(0);
    for (size_t i = 0; i < count;) {
      char* target = lines_.plane_of(0).data;
      char* source = lines_.plane_of(1).data;
      size_t rest = first + i;
      const size_t end = std::min(count, i + inner.size - rest % inner.size);
      for (int a = 0; rest != 0; rest /= lines_.axis(a++).size) {
        target += times(rest % lines_.axis(a).size, lines_.axis(a).steps[0]);
        source += times(rest % lines_.axis(a).size, lines_.axis(a).steps[1]);
      }
      for (; i < end; ++i, target += inner.steps[0], source += inner.steps[1]) {
        targets[i] = target;
        sources[i] = source;
      }
    }
  }

  /// A staged line, with room for the last frequency of a packed one.
  size_t line_elements() const { return length_ / kernels_.lanes + 1; }

  /// Moves `count` lines to or from consecutive staged ones. Those that are evenly spaced move together.
  void move_lines(const Side& side, char* const* lines, size_t count, Element* staged) const {
    for (size_t first = 0, end = 1; first < count; first = end++) {
      const auto gap = static_cast<Step>(end < count ? lines[end] - lines[first] : 0);
      while (end < count && lines[end] - lines[end - 1] == gap) ++end;
      Plane from{lines[first], side.step, gap};
      Plane to{reinterpret_cast<char*>(staged + first * line_elements()),
               static_cast<Step>(is_packed_ ? side.width : kernels_.width),
               static_cast<Step>(line_elements() * sizeof(Element))};
      if (&side == &out_) std::swap(from, to);
      if (can_transpose(from, end - first, side.size, side.width) && to.col == static_cast<Step>(side.width)) {
        transpose_plane(to, from, end - first, side.size, side.width);
      } else {
        move_plane(to, from, end - first, side.size, side.width);
      }
    }
  }

  void stage_input(char* const* lines, size_t count, Element* staged) const {
    std::memset(staged, 0, count * line_elements() * sizeof(Element));
    move_lines(in_, lines, count, staged);
    for (size_t i = 0; out_.is_real && !is_packed_ && i < count; ++i, staged += line_elements()) {
      // Frequency 0 has no mirror image, so it must not be doubled.
      if (&kernels_ == &kSingle) {
        write(staged, std::array{read<float>(staged) / 2, 0.0F});
      } else {
        write(staged, std::array{read<double>(staged) / 2, 0.0});
      }
    }
  }

  void unstage_output(char* const* lines, size_t count, Element* staged) const {
    // Rounding must not give the sum of a real line an imaginary part.
    for (size_t i = 0; in_.is_real && i < count; ++i) {
      std::memset(reinterpret_cast<char*>(staged + i * line_elements()) + in_.width, 0, in_.width);
    }
    move_lines(out_, lines, count, staged);
  }

  /// How many of the first lines lie side by side, in whole groups.
  size_t count_columns(const Side& side, char* const* lines, size_t count) const {
    size_t columns = 1;
    while (side.may_be_columns && columns < count && lines[columns] == lines[columns - 1] + side.width) ++columns;
    return columns & -kernels_.lanes;
  }

  /// The lines that a kernel is given for a group. Lanes that are left over repeat the last one.
  std::array<char*, kMostLanes> group_of(const Side& side, char* const* lines, size_t count, Element* staged) const {
    std::array<char*, kMostLanes> group;
    for (size_t lane = 0; lane < kMostLanes; ++lane) {
      const size_t i = std::min(lane, count - 1);
      group[lane] = side.is_staged ? reinterpret_cast<char*>(staged + i * line_elements()) : lines[i];
    }
    return group;
  }

  void load_tile(Element* tile, char* const* lines, size_t count, Element* staged) const {
    for (size_t done = 0; count != 0; count -= done, lines += done) {
      if (done = count_columns(in_, lines, count); done != 0) {
        kernels_.load_columns(tile, {lines[0], in_.step, length_, done}, conjugates_input_);
        tile += done / kernels_.lanes * length_;
        continue;
      }
      done = std::min(count, kernels_.lanes);
      if (in_.is_staged) stage_input(lines, done, staged);
      const auto group = group_of(in_, lines, done, staged);
      if (is_packed_ && out_.is_real) {
        kernels_.load_half_spectrum(tile, {group.data(), length_}, plan_.real_twiddles);
      } else {
        kernels_.load(tile, {group.data(), length_}, window_, conjugates_input_);
      }
      tile += length_;
    }
  }

  void store_tile(const Element* tile, char* const* lines, size_t count, Element* staged) const {
    const uint32_t* order = plan_.columns.order;
    for (size_t done = 0; count != 0; count -= done, lines += done) {
      if (done = count_columns(out_, lines, count); done != 0) {
        kernels_.store_columns({lines[0], out_.step, length_, done}, tile, length_, order, scale_);
        tile += done / kernels_.lanes * length_;
        continue;
      }
      done = std::min(count, kernels_.lanes);
      const auto group = group_of(out_, lines, done, staged);
      if (is_packed_ && in_.is_real) {
        kernels_.store_half_spectrum({group.data(), length_}, tile, order, plan_.real_twiddles, scale_);
      } else {
        kernels_.store({group.data(), std::max<size_t>(is_packed_ ? length_ : out_.size, 2)}, tile, order, scale_);
      }
      if (out_.is_staged) unstage_output(lines, done, staged);
      tile += length_;
    }
  }

  void run_in_lanes() const {
    const size_t lines = lines_.count();
    // Lines with gaps may lie side by side, and then share their cache lines.
    const size_t fewest = in_.is_staged || out_.is_staged ? tuning::fft::kColumnGroups : 1;
    const size_t groups = std::clamp(tuning::fft::kTileElements / length_, fewest, tuning::fft::kMostGroups);
    const size_t most = groups * kernels_.lanes;
    const size_t tile_elements = groups * length_ + 1;
    const ThreadWorkspace<Element> workspace(tile_elements + kernels_.lanes * line_elements());
    parallel_for((lines + most - 1) / most, lines * work_of(kernels_, length_), [&](size_t begin, size_t end) {
      Element* tile = workspace.get().data();
      for (size_t first = begin * most; first < end * most; first += most) {
        const size_t count = std::min(most, lines - first);
        char* targets[kMostLines];
        char* sources[kMostLines];
        find_lines(targets, sources, first, count);
        load_tile(tile, sources, count, tile + tile_elements);
        plan_.columns.run(kernels_, tile, (count + kernels_.lanes - 1) / kernels_.lanes);
        store_tile(tile, targets, count, tile + tile_elements);
      }
    });
  }

  void run_line_by_line() const {
    const size_t lines = lines_.count();
    const uint64_t elements =
        uint64_t{plan_.matrix_elements()} + (in_.is_staged || out_.is_staged ? line_elements() : 0);
    const ThreadWorkspace<Element> tiles(plan_.tile_elements());
    if (lines == 1 || length_ >= tuning::fft::kSharedLine) {
      Element* scratch = temporary<Element>(elements).data();
      for (size_t line = 0; line < lines; ++line) run_line(line, scratch, tiles);
      return;
    }
    const ThreadWorkspace<Element> workspace(elements);
    parallel_for(lines, lines * work_of(kernels_, plan_.matrix_elements() * kernels_.lanes),
                 [&](size_t begin, size_t end) {
                   for (; begin < end; ++begin) run_line(begin, workspace.get().data(), tiles);
                 });
  }

  void run_line(size_t line, Element* matrix, const ThreadWorkspace<Element>& tiles) const {
    char* source = nullptr;
    char* target = nullptr;
    find_lines(&target, &source, line, 1);
    Element* staged = matrix + plan_.matrix_elements();
    if (in_.is_staged) stage_input(&source, 1, staged);
    const char* from = in_.is_staged ? reinterpret_cast<char*>(staged) : source;
    char* to = out_.is_staged ? reinterpret_cast<char*>(staged) : target;
    if (!is_packed_) {
      plan_.transform_line(to, from, conjugates_input_, scale_, matrix, tiles);
    } else if (in_.is_real) {
      plan_.transform_line(to, from, false, {1, 1}, matrix, tiles);
      kernels_.convert_half_spectrum(to, to, length_, plan_.real_twiddles, false, scale_);
    } else {
      kernels_.convert_half_spectrum(to, from, length_, plan_.real_twiddles, true, {1, 1});
      plan_.transform_line(to, to, false, scale_, matrix, tiles);
    }
    if (out_.is_staged) unstage_output(&target, 1, staged);
  }

  const Kernels& kernels_;
  Side in_;
  Side out_;
  /// Over the first element of each line, in the output and the input.
  Loop lines_;
  bool is_packed_;
  /// That of the complex transform.
  size_t length_;
  const Plan& plan_;
  const char* window_;
  bool conjugates_input_;
  Scale scale_;
};

/// Fills the lines along `half_dim` that start at `dst`, or there and along the dims from `dim` on.
void mirror(const Tensor& spectrum, DimSet dims, int half_dim, int dim, char* dst, const char* src) {
  if (dim == half_dim) ++dim;
  const bool is_line = dim == spectrum.rank();
  const auto size = static_cast<size_t>(spectrum.sizes[is_line ? half_dim : dim]);
  const Step step = spectrum.step(is_line ? half_dim : dim);
  if (is_line) {
    const size_t count = (size - 1) / 2;
    return kernels_for(spectrum.dtype).reverse_conjugate(dst + times(size - 1, step), src + step, step, count);
  }
  for (size_t i = 0; i < size; ++i) {
    const size_t opposite = contains(dims, dim) && i != 0 ? size - i : i;
    mirror(spectrum, dims, half_dim, dim + 1, dst + times(i, step), src + times(opposite, step));
  }
}

}  // namespace

void transform(const Tensor& dst, const Tensor& src, const Transform& transform) {
  Dims others = dst.sizes;
  others[transform.dim] = 1;
  Job(dst, src, transform, others).run();
}

uint64_t least_working_bytes(DType dtype, size_t length, bool has_real_side) {
  if (length < tuning::fft::kSharedLine) return 0;
  const Kernels& kernels = kernels_for(dtype);
  const bool is_packed = has_real_side && length % 2 == 0;
  const size_t count = is_packed ? length / 2 : length;
  // A packed line has twiddles of its own, and another real one is staged as complex numbers.
  const uint64_t for_reals = is_packed ? count / 2 : (has_real_side ? count : 0);
  // Bluestein's algorithm has the chirp, and at the padded length its spectrum, a line and a matrix.
  const bool is_bluestein = strategy_for(kernels, count, 1) == Strategy::FftBluestein;
  return (for_reals + count + (is_bluestein ? uint64_t{3} * fast_length(2 * count - 1) : 0)) * kernels.width;
}

bool can_fuse_window(DType dtype, size_t length, size_t lines) {
  return length % 2 == 0 && strategy_for(kernels_for(dtype), length / 2, lines) == Strategy::FftLanes;
}

void fill_conjugate_symmetry(const Tensor& spectrum, DimSet dims, int half_dim) {
  mirror(spectrum, dims, half_dim, 0, spectrum.data(), spectrum.data());
}

void overlap_add(const Tensor& dst, const Tensor& frames, const char* window, size_t hop, size_t start) {
  constexpr size_t kBlock = tuning::fft::kOverlapBlock;
  const size_t width = dst.width();
  const auto samples = static_cast<size_t>(dst.sizes[1]);
  const auto count = static_cast<size_t>(frames.sizes[1]);
  const auto length = static_cast<size_t>(frames.sizes[2]);
  const size_t blocks = (samples + kBlock - 1) / kBlock;
  parallel_for(dst.sizes[0] * blocks, frames.numel() * width * 2, [&](size_t begin, size_t end) {
    for (; begin < end; ++begin) {
      const size_t row = begin / blocks;
      const size_t first = start + begin % blocks * kBlock;
      const size_t stop = std::min(first + kBlock, start + samples);
      char* sums = dst.data() + times(row, dst.step(0)) + (first - start) * width;
      std::memset(sums, 0, (stop - first) * width);
      for (size_t i = first < length ? 0 : (first - length) / hop + 1; i < count && i * hop < stop; ++i) {
        const size_t from = std::max(first, i * hop);
        const size_t skipped = (from - i * hop) * width;
        const char* frame = frames.data() + times(row, frames.step(0)) + times(i, frames.step(1));
        kernels_for(dst.dtype).multiply_add(sums + (from - first) * width, frame + skipped, window + skipped,
                                            std::min(stop, i * hop + length) - from);
      }
    }
  });
}

}  // namespace sw::fft
