#include "engine/window/tiling.h"

#include <algorithm>
#include <cstdlib>

#include "core/division.h"
#include "engine/copy/copy.h"
#include "engine/window/tuning.h"

namespace sw {
namespace {

namespace tuned = tuning::window;

constexpr int kDepthDim = kSpaceDim;

/// The dims along which results are cut, in the order of halving.
constexpr int kCutDims[] = {kBatchDim, kGroupDim, kDepthDim, kHeightDim, kWidthDim};

}  // namespace

bool has_interleaved_groups(const Tensor& tensor) {
  return tensor.sizes[kGroupDim] > 1 && std::abs(tensor.strides[kGroupDim]) < std::abs(tensor.strides.back());
}

Tiling::Tiling(const Tensor& result, const Tensor& input, const SlidingWindow& window, DType dtype, TileLayout layout)
    : result_(result),
      input_(input),
      window_(window),
      layout_(layout),
      filters_(product(result.sizes.range(kChannelDim, kSpaceDim))),
      block_(result.sizes) {
  shape_.dtype = dtype;
  if (layout == TileLayout::Unfolded) block_[kGroupDim] = 1;
  for (int dim = 0; (dim = dim_to_halve(fit_shape())) >= 0;) {
    block_[dim] = (block_[dim] + 1) / 2;
    if (dim == kHeightDim && block_[dim] >= 3 && layout != TileLayout::Unfolded)
      block_[dim] = __builtin_align_up(block_[dim], kChainedVectors);
  }

  int64_t stride = 1;
  const auto place = [&](std::initializer_list<int> dims) {
    for (const int dim : dims) stride *= shape_.sizes[dim], shape_.strides[dim] = stride / shape_.sizes[dim];
  };
  shape_.strides = block_;
  if (layout == TileLayout::Interleaved) place({kGroupDim});
  place({kWidthDim, kHeightDim, kDepthDim, kBatchDim});
  if (layout != TileLayout::Interleaved) place({kGroupDim});
  // An odd number of cache lines keeps the slabs out of each other's cache sets.
  const int64_t line = 64 / shape_.width();
  if (stride >= 16 * line) stride = (ceil_div(stride, line) | 1) * line;
  staged_pitch_ = stride + kMaxTapBlock / shape_.width();
  // A matrix has its rows in the order of the weights. Pooling takes the width first, and then drops its phases.
  layout == TileLayout::Unfolded ? place({kPhaseDim + 2, kPhaseDim + 1, kPhaseDim, kChannelDim})
                                 : place({kPhaseDim, kPhaseDim + 1, kPhaseDim + 2, kChannelDim});
  if (stride > INT32_MAX / static_cast<int64_t>(shape_.width()))
    fail(Error::Memory, "the windows of one block of results need more than 2 GB");
  bytes_ = __builtin_align_up(stride * shape_.width(), 16);
}

/// Sizes the tile for the present block. Returns its bytes, with those of its results.
int64_t Tiling::fit_shape() {
  Dims& sizes = shape_.sizes = block_;
  sizes[kChannelDim] = input_.sizes[kChannelDim];
  for (int a = 0; a < kWindowDims; ++a) {
    const WindowAxis& axis = window_[a];
    const int64_t phases = axis.phases();
    const int64_t windows = block_[kSpaceDim + a];
    const int64_t length = windows + (axis.kernel - 1) / phases * axis.shift();
    // Where a dilation spreads the taps wider than the block, sharing slabs saves nothing.
    const bool shares = layout_ != TileLayout::Unfolded && phases * length < axis.kernel * windows;
    sizes[kPhaseDim + a] = shares ? phases : axis.kernel;
    sizes[kSpaceDim + a] = shares ? length : windows;
  }
  const int64_t slabs = product(sizes.range(kChannelDim, kSpaceDim));
  return check_shape(sizes) / slabs * (slabs + filters_) * shape_.width();
}

/// The outermost dim whose halves are still long beside the halo that they would repeat, or -1. Three planes of
/// 720 x 1280 under a 7 x 7 window become blocks of one plane and 12 whole rows.
int Tiling::dim_to_halve(int64_t bytes) const {
  int64_t results = 1;
  for (const int dim : kCutDims) results *= block_[dim];
  if (bytes <= (results >= tuned::kFewResults ? tuned::kTileBytes : tuned::kLargeTileBytes)) return -1;
  const bool is_interleaved = layout_ == TileLayout::Interleaved;
  for (const int dim : kCutDims) {
    int64_t least = std::max<int64_t>(2, tuned::kHalosPerBlock * halo(dim));
    if (dim == kGroupDim && (has_interleaved_groups(input_) || has_interleaved_groups(result_)))
      least = is_interleaved ? kMaxSize : tuned::kInterleavedGroups;
    if (dim == kHeightDim && layout_ != TileLayout::Unfolded && bytes <= tuned::kWholeRowsBytes)
      least = std::max<int64_t>(least, kChainedVectors + 1);
    if (dim == kWidthDim && bytes <= tuned::kWholeRowsBytes)
      least = std::max(least, tuned::kLongRow / (is_interleaved ? block_[kGroupDim] : 1));
    if (block_[dim] >= least) return dim;
  }
  return -1;
}

Step Tiling::offset_of(int axis, int64_t tap) const {
  const auto phases = static_cast<size_t>(shape_.sizes[kPhaseDim + axis]);
  const auto index = static_cast<size_t>(tap);
  const size_t later = index < phases ? 0 : index / phases * window_[axis].shift();
  return times(index % phases, shape_.step(kPhaseDim + axis)) + times(later, shape_.step(kSpaceDim + axis));
}

void Tiling::run(double pad, uint64_t scratch, Work cost, FunctionRef<void(const Tile&)> body) {
  const Tensor padding = as_dtype(number_tensor(pad), shape_.dtype);
  staged_offset_ = bytes_ + scratch;
  const ThreadWorkspace<char> workspace(bytes_ + scratch + filters_ * staged_pitch_ * shape_.width());
  size_t tiles = 1;
  for (const int dim : kCutDims) tiles *= ceil_div(result_.sizes[dim], block_[dim]);
  const auto run_tiles = [&](size_t begin, size_t end) {
    for (size_t task = begin; task < end; ++task) {
      Tile tile{workspace.get().data(), result_};
      Tensor columns = shape_;
      columns.storage = tile.data;
      Tensor input = input_;
      SlidingWindow phases = window_;
      // Groups that share cache lines are read one after the other.
      size_t rest = task;
      const bool groups_first = has_interleaved_groups(input_);
      for (const int dim : groups_first ? std::array<int, 5>{kGroupDim, kWidthDim, kHeightDim, kDepthDim, kBatchDim}
                                        : std::array<int, 5>{kWidthDim, kHeightDim, kDepthDim, kGroupDim, kBatchDim}) {
        const auto blocks = static_cast<size_t>(ceil_div(result_.sizes[dim], block_[dim]));
        const int64_t start = rest % blocks * block_[dim];
        const int64_t length = std::min(block_[dim], result_.sizes[dim] - start);
        rest /= blocks;
        tile.result.narrow_dim(dim, start, length);
        columns.sizes[dim] = length + halo(dim);
        if (dim == kGroupDim) tile.first_group = start;
        if (dim < kSpaceDim) {
          input.narrow_dim(dim, start, length);
        } else {
          WindowAxis& axis = phases[dim - kSpaceDim];
          axis.kernel = shape_.sizes[dim - kWindowDims];
          axis.padding -= start * axis.stride;
        }
      }
      unfold_windows(columns, input, phases, padding);
      body(tile);
    }
  };
  // The work of a single tile may itself be shared.
  tiles == 1 ? run_tiles(0, 1) : parallel_for(tiles, cost * result_.numel(), run_tiles);
}

Tensor Tiling::staged_result(const Tile& tile) const {
  Tensor staged = shape_;
  staged.storage = tile.data + staged_offset_;
  staged.sizes = tile.result.sizes;
  int64_t stride = staged_pitch_;
  for (int dim = kSpaceDim - 1; dim >= kChannelDim; stride *= staged.sizes[dim--]) staged.strides[dim] = stride;
  return staged;
}

void Tiling::for_each_rows(const Tile& tile, const RowsKernel& kernel,
                           FunctionRef<void(const TapRows&, size_t)> body) const {
  const auto [block, taps, keeps_groups, keeps_rows] = kernel;
  const Tensor& result = tile.result;
  const auto size = [&](int dim) { return static_cast<size_t>(result.sizes[dim]); };
  const size_t groups = layout_ == TileLayout::Interleaved ? 1 : size(kGroupDim);
  const size_t row = size(kWidthDim) * shape_.step(kWidthDim);
  const size_t rows = size(kBatchDim) * size(kDepthDim) * size(kHeightDim);
  // Short rows run into each other as one long row, which also computes the halos between them.
  size_t joined = row;
  for (int dim = kDepthDim; dim < kWidthDim; ++dim) joined += (size(dim) - 1) * shape_.step(dim);
  joined += (size(kBatchDim) - 1) * shape_.step(kBatchDim);
  const uint64_t by_rows = uint64_t{rows} * ((row + block - 1) / block * block + tuned::kRowCostBytes / taps);
  const bool writes_result = result.dtype == shape_.dtype && row >= block && size(kChannelDim) == filters_ &&
                             result.strides.back() == shape_.strides.back() &&
                             (groups == size(kGroupDim) || result.strides[kGroupDim] == 1) &&
                             (keeps_rows || by_rows <= joined + uint64_t{joined} * tuned::kTapsPerCopy / taps);
  const Tensor staged = staged_result(tile);
  const Tensor& target = writes_result ? result : staged;
  const bool joins = !writes_result && !keeps_rows && joined <= by_rows;
  TapRows job{.dst_row = target.step(kHeightDim),
              .dst_filter = target.step(writes_result ? kChannelDim : kSpaceDim - 1),
              .src_row = shape_.step(kHeightDim),
              .rows = joins ? 1 : size(kHeightDim),
              .bytes = joins ? joined : row};
  const bool joins_groups = joins && !keeps_groups;
  if (joins_groups) job.bytes += (groups - 1) * shape_.step(kGroupDim);
  const size_t depths = size(kDepthDim);
  for (size_t group = 0; group < (joins_groups ? 1 : groups); ++group) {
    for (size_t plane = 0; plane < (joins ? 1 : size(kBatchDim) * depths); ++plane) {
      const auto offset_in = [&](const Tensor& tensor) {
        return times(group, tensor.step(kGroupDim)) + times(plane / depths, tensor.step(kBatchDim)) +
               times(plane % depths, tensor.step(kDepthDim));
      };
      job.dst = target.data() + offset_in(target);
      job.src = tile.data + offset_in(shape_);
      body(job, tile.first_group + group);
    }
  }
  if (!writes_result) copy_elements(result, staged);
}

}  // namespace sw
