#include "engine/window/convolution.h"

#include <algorithm>
#include <numeric>

#include "core/division.h"
#include "engine/copy/copy.h"
#include "engine/matmul/matmul.h"
#include "engine/strategy.h"
#include "engine/window/tiling.h"
#include "engine/window/tuning.h"

namespace sw {
namespace {

namespace tuned = tuning::window;

/// As the arguments of convolve(), but filters are counted by four dims, as Tiling has them.
struct Convolution {
  Tensor result, input, weight, bias;
  SlidingWindow window;

  Convolution(const Tensor& result, const Tensor& input, const Tensor& weight, const Tensor& bias,
              const SlidingWindow& window)
      : result(result), input(input), weight(weight), bias(bias), window(window) {
    for (int a = 0; a < kWindowDims; ++a) {
      this->result.insert_dim(kPhaseDim, 1, 0);
      this->weight.insert_dim(kPhaseDim - 1, 1, 0);
      this->bias.insert_dim(kPhaseDim - 1, 1, 0);
    }
  }
};

class Convolver {
 public:
  explicit Convolver(const Convolution& job)
      : job_(job),
        dtype_(gemm_dtype(job.input.dtype)),
        width_(width_of(dtype_)),
        groups_(job.input.sizes[kGroupDim]),
        filters_(product(job.result.sizes.range(kChannelDim, kSpaceDim))),
        terms_(job.weight.numel() / (groups_ * filters_)),
        weights_(as_contiguous(job.weight, dtype_)) {
    Tensor bias = job.bias;
    bias.sizes = job.weight.sizes.range(0, bias.rank());
    biases_ = as_contiguous(bias, dtype_);
  }

  void run() const {
    const Strategy strategy = chosen(choose_strategy());
    if (strategy == Strategy::ConvolutionPointwise) return run_pointwise();
    if (strategy == Strategy::ConvolutionMatmul) return run_matmul();
    strategy == Strategy::ConvolutionDirect ? run_direct() : run_chained(strategy == Strategy::ConvolutionInterleaved);
  }

 private:
  Strategy choose_strategy() const;
  bool has_plain_pixels() const;
  Tensor matrix(char* data, int64_t rows, int64_t cols, int64_t row_stride, int64_t col_stride) const;
  void run_pointwise() const;
  void run_matmul() const;
  void run_direct() const;
  void run_chained(bool is_interleaved) const;
  std::span<Step> tap_offsets(const Tiling& tiling) const;
  Plane biases_from(size_t filter) const { return dense_plane(biases_.data(), 1, width_).from(filter); }
  Plane weights_from(size_t filter) const { return dense_plane(weights_.data(), terms_, width_).from(filter); }
  bool has_bias() const { return job_.bias.number == Category::None; }
  Work cost() const { return Work{terms_ + 4} * width_; }

  const Convolution& job_;
  DType dtype_;
  size_t width_, groups_, filters_, terms_;
  Tensor weights_, biases_;
};

/// A blur of each plane is ConvolutionChained, or ConvolutionInterleaved with channels last. 256 filters on 256
/// channels are ConvolutionMatmul.
Strategy Convolver::choose_strategy() const {
  if (filters_ >= tuned::kManyFilters && has_plain_pixels()) return Strategy::ConvolutionPointwise;
  const int64_t positions = job_.result.numel() / (groups_ * filters_);
  const bool is_deep = filters_ >= tuned::kManyFilters && terms_ >= tuned::kManyTerms;
  const bool is_narrow = positions < tuned::kFewPositions && Work{filters_} * terms_ >= tuned::kManyTerms;
  if (!is_floating(dtype_) || is_deep || is_narrow || (dtype_ == DType::Float64 && filters_ >= tuned::kManyFilters))
    return Strategy::ConvolutionMatmul;
  if (filters_ > 1 || dtype_ == DType::Float64) return Strategy::ConvolutionDirect;
  const bool fills_vectors = job_.result.sizes[kHeightDim] > 1 || groups_ <= 4;
  return fills_vectors && job_.input.sizes[kChannelDim] == 1 && has_interleaved_groups(job_.input) &&
                 has_interleaved_groups(job_.result)
             ? Strategy::ConvolutionInterleaved
             : Strategy::ConvolutionChained;
}

Tensor Convolver::matrix(char* data, int64_t rows, int64_t cols, int64_t row_stride, int64_t col_stride) const {
  return {.storage = data, .dtype = dtype_, .sizes = {rows, cols}, .strides = {row_stride, col_stride}};
}

/// Whether the windows are single pixels that follow each other evenly, with their channels last.
bool Convolver::has_plain_pixels() const {
  const auto is_dense = [](const Tensor& tensor) {
    int64_t stride = tensor.strides.back();
    for (const int dim : {tensor.rank() - 1, tensor.rank() - 2, tensor.rank() - 3, 0}) {
      if (tensor.sizes[dim] > 1 && tensor.strides[dim] != stride) return false;
      stride *= tensor.sizes[dim];
    }
    return tensor.strides[kChannelDim] == 1;
  };
  return job_.window == SlidingWindow{} && groups_ == 1 && job_.input.dtype == dtype_ && is_dense(job_.input) &&
         is_dense(job_.result) && job_.input.numel() / terms_ == job_.result.numel() / filters_ &&
         job_.result.sizes[kChannelDim] == filters_;
}

void Convolver::run_pointwise() const {
  const int64_t pixels = job_.result.numel() / filters_;
  const Tensor biases = matrix(biases_.data(), pixels, filters_, 0, 1);
  multiply_matrices(matrix(job_.result.data(), pixels, filters_, job_.result.strides.back(), 1),
                    matrix(job_.input.data(), pixels, terms_, job_.input.strides.back(), 1),
                    matrix(weights_.data(), terms_, filters_, 1, terms_), {.addend = has_bias() ? &biases : nullptr});
}

void Convolver::run_matmul() const {
  Tiling tiling(job_.result, job_.input, job_.window, dtype_, TileLayout::Unfolded);
  const Tensor& shape = tiling.shape();
  tiling.run(0, 0, cost(), [&](const Tile& tile) {
    const Tensor staged = tiling.staged_result(tile);
    int64_t cols = 1;
    for (const int dim : {0, kSpaceDim + 0, kSpaceDim + 1, kSpaceDim + 2})
      cols += (staged.sizes[dim] - 1) * staged.strides[dim];
    const size_t filter = tile.first_group * filters_;
    const Tensor biases = matrix(biases_from(filter).data, filters_, cols, 1, 0);
    multiply_matrices(matrix(staged.data(), filters_, cols, staged.strides[kSpaceDim - 1], 1),
                      matrix(weights_from(filter).data, filters_, terms_, terms_, 1),
                      matrix(tile.data, terms_, cols, shape.strides[kSpaceDim - 1], 1),
                      {.addend = has_bias() ? &biases : nullptr});
    copy_elements(tile.result, staged);
  });
}

/// Where each term of a filter lies in a tile, in the order of the weights.
std::span<Step> Convolver::tap_offsets(const Tiling& tiling) const {
  const auto offsets = temporary<Step>(terms_);
  size_t count = 1;
  offsets[0] = 0;
  for (int a = kWindowDims - 1; a >= -1; --a) {
    const size_t size = a < 0 ? job_.input.sizes[kChannelDim] : job_.window[a].kernel;
    for (size_t k = 1; k < size; ++k) {
      const Step offset = a < 0 ? times(k, tiling.shape().step(kChannelDim)) : tiling.offset_of(a, k);
      for (size_t i = 0; i < count; ++i) offsets[k * count + i] = offsets[i] + offset;
    }
    count *= size;
  }
  return offsets;
}

void Convolver::run_direct() const {
  Tiling tiling(job_.result, job_.input, job_.window, dtype_, TileLayout::Planar);
  const std::span<Step> offsets = tap_offsets(tiling);
  // The kernel takes `together` filters at once. As with blocks of a row, the last such set overlaps the one before.
  const size_t most = dtype_ == DType::Float64 ? 1 : kMaxFilters - (filters_ % 3 == 0 && filters_ % 4 != 0 ? 1 : 0);
  const size_t together = std::min(filters_, most);
  const size_t sets = ceil_div(filters_, together);
  const auto first_of = [&](size_t set) { return std::min(set * together, filters_ - together); };
  const size_t set_bytes = (terms_ + 1) * together * width_;
  char* const packed = allocate_temporary(uint64_t{terms_ + 1} * together * width_ * groups_ * sets);
  for (size_t i = 0; i < groups_ * sets; ++i) {
    const Plane target = dense_plane(packed + i * set_bytes, together, width_);
    const size_t filter = i / sets * filters_ + first_of(i % sets);
    move_plane(target, biases_from(filter).transposed(), 1, together, width_);
    move_plane(target.from(1), weights_from(filter).transposed(), terms_, together, width_);
  }

  const TapKernel kernel = convolution_kernel(dtype_, together);
  tiling.run(0, 0, cost(), [&](const Tile& tile) {
    tiling.for_each_rows(tile, {kernel.block, terms_, true}, [&](const TapRows& rows, size_t group) {
      TapRows part = rows;
      for (size_t set = 0; set < sets; ++set) {
        part.dst = rows.dst + times(first_of(set), rows.dst_filter);
        kernel.run(part, {offsets.data(), terms_, packed + (group * sets + set) * set_bytes});
      }
    });
  });
}

/// Fills in the offsets of `chains`, and returns which tap each of their weights is for. The tap that may follow
/// another in a chain is `next` after it.
std::span<uint32_t> link_chains(TapChains& chains, std::span<const Step> offsets, size_t next) {
  const size_t taps = offsets.size();
  const auto order = temporary<uint32_t>(taps);
  const auto is_taken = temporary<bool>(taps);
  std::ranges::fill(is_taken, false);
  Step* first = temporary<Step>(taps).data();
  chains.offsets = first;
  size_t taken = 0;
  for (size_t length = kLongestChain; length != 0; --length) {
    for (size_t tap = 0; tap + (length - 1) * next < taps; ++tap) {
      size_t k = 0;
      while (k < length && !is_taken[tap + k * next] &&
             offsets[tap + k * next] == offsets[tap] + times(k, chains.apart))
        ++k;
      if (k < length) continue;
      *first++ = offsets[tap];
      for (k = 0; k < length; ++k) is_taken[order[taken++] = tap + k * next] = true;
    }
    chains.ends[kLongestChain - length] = first;
  }
  return order;
}

void Convolver::run_chained(bool is_interleaved) const {
  constexpr size_t kLanes = 16 / sizeof(float);
  Tiling tiling(job_.result, job_.input, job_.window, dtype_,
                is_interleaved ? TileLayout::Interleaved : TileLayout::Planar);
  const Tensor& shape = tiling.shape();
  const auto [depth, height, width] = job_.window;
  const size_t lanes = is_interleaved ? groups_ : 1;
  // So many pixels of a row are whole vectors.
  const size_t pixels = kLanes / std::gcd(lanes, kLanes);
  const size_t piece = pixels * lanes * sizeof(float);
  const bool has_chains = height.kernel > shape.sizes[kPhaseDim + 1] && height.shift() == 1;
  const bool is_across_rows = piece * kChainedVectors > kMaxTapBlock || (has_chains && tiling.block(kHeightDim) >= 3 &&
                                                                         tiling.block(kWidthDim) * lanes >= kLanes);
  TapChains chains{.apart = is_across_rows ? shape.step(kHeightDim) : static_cast<Step>(piece),
                   .is_across_rows = is_across_rows};
  const int64_t next =
      is_across_rows ? height.phases() * width.kernel : ceil_div(width.phases() * pixels, width.shift());
  const std::span<uint32_t> order = link_chains(chains, tap_offsets(tiling), next);

  // A plane has one set of weights, in every lane. Pixels have one for each channel at which a vector may start.
  const size_t spacing = kLanes / pixels;
  const size_t set_size = (terms_ + 1) * kLanes;
  const auto packed = temporary<float>(uint64_t{terms_ + 1} * kLanes * (groups_ / spacing));
  for (size_t i = 0; i < groups_ / spacing * kLanes; ++i) {
    const size_t group = is_interleaved ? (i / kLanes * spacing + i % kLanes) % groups_ : i / kLanes;
    const float* weights = weights_.data<float>() + group * terms_;
    float* target = &packed[i / kLanes * set_size + i % kLanes];
    *target = biases_.data<float>()[group];
    for (const uint32_t tap : order) *(target += kLanes) = weights[tap];
  }
  chains.period = lanes * sizeof(float);
  chains.pitch = set_size / spacing;

  const RowsKernel kernel{is_across_rows ? 16 : piece * kChainedVectors, terms_, true, is_across_rows};
  tiling.run(0, uint64_t{kChainedVectors} * chains.apart, cost(), [&](const Tile& tile) {
    TapChains of_group = chains;
    tiling.for_each_rows(tile, kernel, [&](const TapRows& rows, size_t group) {
      of_group.weights = reinterpret_cast<const char*>(&packed[group * set_size]);
      convolve_chains(rows, of_group);
    });
  });
}

/// Cuts the windows, whose stride is 1, into runs in which the same taps are padding, and leaves those taps out. With
/// 3 taps and a padding of 2, the runs have the taps {2}, {1, 2}, {0, 1, 2}, {0, 1} and {0}.
void convolve_without_padding(const Convolution& job, int a) {
  if (a == kWindowDims) {
    const AllocationScope scope;
    return Convolver(job).run();
  }
  const WindowAxis& axis = job.window[a];
  const int dim = kSpaceDim + a;
  const auto taps_inside = [&](int64_t window) {
    const auto first_from = [&](int64_t position) {
      return std::clamp<int64_t>(ceil_div(position + axis.padding - window, axis.dilation), 0, axis.kernel);
    };
    return std::pair(first_from(0), first_from(job.input.sizes[kPhaseDim + a]));
  };
  for (int64_t first = 0, count = 0; first < job.result.sizes[dim]; first += count) {
    const auto taps = taps_inside(first);
    for (count = 1; first + count < job.result.sizes[dim] && taps_inside(first + count) == taps;) ++count;
    if (taps.first == taps.second) continue;
    Convolution part = job;
    part.window[a] = {taps.second - taps.first, 1, axis.dilation, 0};
    part.result.narrow_dim(dim, first, count);
    part.weight.narrow_dim(dim, taps.first, part.window[a].kernel);
    part.input.narrow_dim(kPhaseDim + a, first + taps.first * axis.dilation - axis.padding,
                          count - 1 + part.window[a].extent());
    convolve_without_padding(part, a + 1);
  }
}

/// The results at every `stride`th position get the taps of one phase, and are a plain convolution with those. Phases
/// with the same sizes and padding are done together, as more filters. With 4 taps and a stride of 2, position 2i gets
/// the taps 2 and 0 from the inputs i - 1 and i, and position 2i + 1 the taps 3 and 1 from the same.
void convolve_phases(const Convolution& job, int a, bool is_finite) {
  if (a == kWindowDims) {
    if (!is_finite) return convolve_without_padding(job, 0);
    const AllocationScope scope;
    return Convolver(job).run();
  }
  const WindowAxis& axis = job.window[a];
  const int dim = kSpaceDim + a;
  const int64_t phases = axis.phases();
  struct Phase {
    int64_t taps, windows, earlier;
    bool operator==(const Phase&) const = default;
  };
  const auto start_of = [&](int64_t phase) { return phase * axis.dilation - axis.padding; };
  const auto phase_at = [&](int64_t phase) {
    const int64_t earlier = floor_div(start_of(phase), axis.stride);
    return Phase{ceil_div(axis.kernel - phase, phases),
                 ceil_div(job.result.sizes[dim] - start_of(phase), axis.stride) + earlier, earlier};
  };
  for (int64_t first = 0, count = 0; first < phases; first += count) {
    const Phase phase = phase_at(first);
    for (count = 1; first + count < phases && phase_at(first + count) == phase;) ++count;
    if (phase.windows <= 0) continue;
    Convolution part = job;
    const auto split = [&](Tensor& tensor, int phase_dim, int64_t phase_step, int64_t start, int64_t size,
                           int64_t step) {
      tensor.narrow_dim(dim, start, size);
      tensor.sizes[phase_dim] = count;
      tensor.strides[phase_dim] = tensor.strides[dim] * phase_step;
      tensor.strides[dim] *= step;
    };
    split(part.result, kPhaseDim + a, axis.dilation, start_of(first) - phase.earlier * axis.stride, phase.windows,
          axis.stride);
    split(part.weight, kPhaseDim - 1 + a, 1, first + (phase.taps - 1) * phases, phase.taps, -phases);
    part.window[a] = {phase.taps, 1, axis.shift(), phase.earlier + (phase.taps - 1) * axis.shift()};
    convolve_phases(part, a + 1, is_finite);
  }
}

}  // namespace

void convolve(const Tensor& result, const Tensor& input, const Tensor& weight, const Tensor& bias,
              const SlidingWindow& window) {
  Convolver(Convolution(result, input, weight, bias, window)).run();
}

void convolve_transposed(const Tensor& result, const Tensor& input, const Tensor& weight, const Tensor& bias,
                         const SlidingWindow& window, bool is_finite) {
  Convolution job(result, input, weight, bias, window);
  // A single window may have any stride. With this one no tap meets padding.
  for (int a = 0; a < kWindowDims; ++a) {
    WindowAxis& axis = job.window[a];
    if (input.sizes[kPhaseDim + a] == 1 && axis.dilation == 1) axis.stride = axis.kernel;
  }
  // With fewer phases than the stride, some results get no tap. So may those that meet only padding.
  if (!is_finite || std::ranges::any_of(job.window, [](const WindowAxis& axis) { return axis.phases() < axis.stride; }))
    copy_elements(result, job.bias);
  convolve_phases(job, 0, is_finite);
}

}  // namespace sw
