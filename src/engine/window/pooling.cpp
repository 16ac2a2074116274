#include "engine/window/pooling.h"

#include <algorithm>
#include <cmath>

#include "core/division.h"
#include "engine/copy/copy.h"
#include "engine/loop.h"
#include "engine/strategy.h"
#include "engine/window/tiling.h"
#include "engine/window/tuning.h"
#include "kernels/window/argmax.h"

namespace sw {
namespace {

namespace tuned = tuning::window;

/// The narrowest of float32, float64 and int64 that holds every value of `dtype`.
DType pooling_dtype(DType dtype) {
  if (dtype == DType::Int32) return DType::Float64;
  return width_of(dtype) < 4 ? DType::Float32 : dtype;
}

DType kernel_dtype(DType dtype) { return dtype == DType::UInt8 ? dtype : pooling_dtype(dtype); }

double lowest_of(DType dtype) {
  if (is_floating(dtype)) return -INFINITY;
  return dtype == DType::UInt8 ? 0 : -traits_of(dtype).max - 1;
}

/// Pools a tile in passes, each of which leaves its partial results in scratch memory, where later taps find them.
/// A 5 x 5 window takes 5 taps along rows, and 5 across those. One of 67 takes 4 taps, 4 of those and 4 of those, and
/// the last of these passes adds the 3 taps that were left.
class PoolingPasses {
 public:
  explicit PoolingPasses(const Tiling& tiling) : tiling_(tiling), end_(tiling.bytes()), taps_(temporary<Step>(1)) {
    taps_[0] = 0;
  }

  void add_axis(int a, size_t kernel);
  uint64_t scratch() const { return end_ - tiling_.bytes(); }
  size_t total_taps() const { return earlier_taps_ + taps_.size(); }

  void run(const Tile& tile, const TapKernel& kernel, double divisor) const {
    for (const Pass& pass : std::span(passes_, count_)) {
      kernel.run({.dst = tile.data + pass.target, .src = tile.data, .rows = 1, .bytes = pass.bytes},
                 {.offsets = pass.taps.data(), .count = pass.taps.size(), .divisor = 1});
    }
    bool slides_down = taps_.size() >= 3;
    for (size_t k = 1; k < taps_.size(); ++k)
      slides_down &= taps_[k] - taps_[k - 1] == tiling_.shape().step(kHeightDim);
    tiling_.for_each_rows(tile, {kernel.block, taps_.size()}, [&](const TapRows& rows, size_t /*group*/) {
      kernel.run(rows,
                 {.offsets = taps_.data(), .count = taps_.size(), .divisor = divisor, .slides_down = slides_down});
    });
  }

 private:
  struct Pass {
    std::span<Step> taps;
    Step target;
    size_t bytes;
  };

  /// Returns where its results are. It computes `bytes` of them, or as many as have all their taps in memory.
  Step add_pass(std::span<Step> taps, size_t bytes) {
    const auto target = static_cast<Step>(end_);
    passes_[count_++] = {taps, target, std::min<size_t>(bytes, end_ - *std::ranges::max_element(taps))};
    earlier_taps_ += taps.size();
    end_ += __builtin_align_up(bytes, 16) + kMaxTapBlock;
    if (end_ > INT32_MAX) fail(Error::Memory, "the windows of one block of results need more than 2 GB");
    return target;
  }

  const Tiling& tiling_;
  uint64_t end_;
  /// The taps of the last pass, which gives the result.
  std::span<Step> taps_;
  size_t earlier_taps_ = 0;
  size_t count_ = 0;
  Pass passes_[kWindowDims * 18];
};

void PoolingPasses::add_axis(int a, size_t kernel) {
  if (kernel == 1) return;
  const auto phases = static_cast<size_t>(tiling_.shape().sizes[kPhaseDim + a]);
  const size_t slabs = tiling_.shape().step(kPhaseDim + a);
  const bool is_long = kernel >= tuned::kLongWindow * phases;
  if (taps_.size() > 1 && (is_long || taps_.size() * kernel > phases * (taps_.size() + 2) + kernel)) {
    const Step target = add_pass(taps_, slabs * phases);
    (taps_ = temporary<Step>(1))[0] = target;
  }
  const std::span<Step> inner = taps_;
  taps_ = temporary<Step>(uint64_t{kernel} * inner.size());
  // The list is filled from its end. Each of the first `left` entries stands for `covered` taps, whose partial results
  // are `moved` from where the first of them is.
  size_t filled = 0;
  size_t left = kernel;
  size_t covered = 1;
  Step moved = 0;
  const auto offset_of = [&](size_t entry) { return moved + tiling_.offset_of(a, entry * covered); };
  const auto take_until = [&](size_t kept) {
    for (; left > kept; --left) {
      const Step offset = offset_of(left - 1);
      for (size_t i = inner.size(); i-- != 0;) taps_[taps_.size() - ++filled] = inner[i] + offset;
    }
  };
  while (is_long && left >= tuned::kLongWindow) {
    const auto taps = temporary<Step>(covered < phases ? phases : tuned::kTapsPerPass);
    take_until(left - left % taps.size());
    for (size_t i = 0; i < taps.size(); ++i) taps[i] = inner[0] + offset_of(i);
    moved = add_pass(taps, slabs) - inner[0];
    left /= taps.size();
    covered *= taps.size();
  }
  take_until(0);
  taps_ = taps_.last(filled);
}

/// Drops the taps that are padding in every window, so that a huge window costs no more than the image.
WindowAxis trimmed(WindowAxis axis, int64_t size, int64_t windows) {
  const int64_t before = ceil_div(axis.padding - (windows - 1) * axis.stride, axis.dilation);
  const int64_t dropped = std::clamp<int64_t>(before, 0, axis.kernel - 1);
  axis.padding -= dropped * axis.dilation;
  axis.kernel = std::clamp<int64_t>(ceil_div(size + axis.padding, axis.dilation), 1, axis.kernel - dropped);
  return axis;
}

/// The channels of the tensors become the groups of the tiles.
void pool_tiles(Tensor result, Tensor input, const SlidingWindow& window, bool is_max, double divisor) {
  const auto follow = [](const Tensor& tensor) { return tensor.strides[0] == tensor.strides[1] * tensor.sizes[1]; };
  if (follow(result) && follow(input)) {
    for (Tensor* tensor : {&result, &input}) tensor->sizes[1] *= std::exchange(tensor->sizes[0], 1);
  }
  input.insert_dim(kChannelDim, 1, 0);
  while (result.rank() < kTileRank) result.insert_dim(kChannelDim, 1, 0);
  const DType dtype = kernel_dtype(input.dtype);
  const Strategy strategy =
      chosen(has_interleaved_groups(input) ? Strategy::PoolingInterleaved : Strategy::PoolingPlanar);
  Tiling tiling(result, input, window, dtype,
                strategy == Strategy::PoolingPlanar ? TileLayout::Planar : TileLayout::Interleaved);
  PoolingPasses passes(tiling);
  for (int a = kWindowDims - 1; a >= 0; --a) passes.add_axis(a, window[a].kernel);
  const TapKernel kernel = pooling_kernel(dtype, is_max);
  tiling.run(is_max ? lowest_of(input.dtype) : 0, passes.scratch(), (passes.total_taps() + 4) * width_of(dtype),
             [&](const Tile& tile) { passes.run(tile, kernel, divisor); });
}

/// What each window covers of a dim.
std::span<WindowRange> ranges_of(const WindowAxis& axis, int64_t size, int64_t windows) {
  const auto ranges = temporary<WindowRange>(windows);
  for (int64_t i = 0; i < windows; ++i) {
    int64_t first = i * axis.stride - axis.padding;
    int64_t count = axis.kernel;
    if (axis.kernel == kAdaptive) {
      first = i * size / windows;
      count = ceil_div((i + 1) * size, windows) - first;
    } else if (const int64_t end = first + axis.extent(); first < 0 || end > size) {
      first += std::max<int64_t>(ceil_div(-first, axis.dilation), 0) * axis.dilation;
      count = std::max<int64_t>(ceil_div(std::min(end, size) - first, axis.dilation), 0);
    }
    ranges[i] = {static_cast<uint32_t>(first), static_cast<uint32_t>(count)};
  }
  return ranges;
}

/// The bytes that are contiguous in both tensors at one position of `dim`.
size_t row_across(Tensor result, Tensor input, int dim) {
  result.sizes[dim] = input.sizes[dim] = 1;
  return Loop(result.sizes, {{&result, &input}}).coalesce_inner(input.width(), 2);
}

/// Pools one dim by combining whole rows where they lie. Returns false, with nothing written, if those are too short
/// for the kernel or a window is empty.
bool try_pool_across(const Tensor& result, const Tensor& input, int dim, const WindowAxis& axis,
                     const TapKernel& kernel, double divisor) {
  const size_t row = row_across(result, input, dim);
  if (row < kernel.block) return false;
  const std::span<const WindowRange> ranges = ranges_of(axis, input.sizes[dim], result.sizes[dim]);
  uint32_t most = 0;
  for (const WindowRange& range : ranges) {
    if (range.count == 0) return false;
    most = std::max(most, range.count);
  }
  chosen(Strategy::PoolingAcross);
  const auto offsets = temporary<Step>(most);
  for (size_t k = 0; k < most; ++k) offsets[k] = times(k * axis.dilation, input.step(dim));
  // Windows of one size that follow each other evenly are done together, unless the loop would join their rows.
  for (size_t first = 0, count = 0; first < ranges.size(); first += count) {
    const WindowRange* const run = &ranges[first];
    const auto stride = static_cast<int32_t>(ranges[std::min(first + 1, ranges.size() - 1)].first - run->first);
    const size_t longest = std::abs(stride * input.step(dim)) == static_cast<Step>(row) ? 1 : ranges.size() - first;
    for (count = 1;
         count < longest && run[count].count == run->count && run[count].first == run->first + count * stride;)
      ++count;
    Tensor target = result;
    Tensor source = input;
    target.narrow_dim(dim, first, count);
    source.narrow_dim(dim, run->first, count);
    source.strides[dim] *= stride;
    Loop loop(target.sizes, {{&target, &source}});
    loop.coalesce_inner(input.width(), 2);
    const Taps taps{.offsets = offsets.data(), .count = run->count, .divisor = divisor};
    loop.in_parts(Work{row} * run->count, [&](const Loop& part) {
      part.for_each_block(SIZE_MAX, SIZE_MAX, [&](const Block& block) {
        const Plane dst = block.planes[0];
        const Plane src = block.planes[1];
        for (size_t r = 0; r < block.rows; ++r)
          kernel.run({dst.at(r), dst.col, 0, src.at(r), src.col, block.cols, row}, taps);
      });
    });
  }
  return true;
}

/// A tile would copy all of the input, so the dims that shrink it are pooled first, where they can be without one.
void pool(const Tensor& result, Tensor input, SlidingWindow window, bool is_max, double divisor) {
  for (int a = 0; a < kWindowDims; ++a) {
    const int dim = 2 + a;
    WindowAxis& axis = window[a];
    const int64_t size = input.sizes[dim];
    if (axis.kernel == kAdaptive && size == result.sizes[dim]) axis = {};
    if (axis.kernel != kAdaptive) axis = trimmed(axis, size, result.sizes[dim]);
    const bool shrinks = axis.kernel == kAdaptive ? size > result.sizes[dim]
                                                  : axis.stride > 1 && axis.kernel > 1 &&
                                                        axis.kernel < axis.stride * int64_t{tuned::kLongWindow};
    if (!shrinks || input.numel() < tuned::kManyInputs || kernel_dtype(input.dtype) != input.dtype ||
        row_across(input, input, dim) < kPoolingBlock) {
      continue;
    }
    Dims sizes = input.sizes;
    sizes[dim] = result.sizes[dim];
    const TapKernel kernel = pooling_kernel(input.dtype, is_max);
    if (a == kWindowDims - 1 && window[0] == WindowAxis{} && window[1] == WindowAxis{} && sizes == result.sizes &&
        result.dtype == input.dtype && try_pool_across(result, input, dim, axis, kernel, divisor)) {
      return;
    }
    Tensor partial = temporary_tensor(sizes, input.dtype);
    partial.strides = strides_in_order(sizes, dim_order(input));
    if (try_pool_across(partial, input, dim, axis, kernel, 1)) input = partial, axis = {};
  }
  if (std::ranges::any_of(window, [](const WindowAxis& axis) { return axis.kernel == kAdaptive; }))
    return argmax_of_windows(result, new_tensor_like(result, DType::Int64), input, window);
  pool_tiles(result, input, window, is_max, divisor);
}

}  // namespace

void max_of_windows(const Tensor& result, const Tensor& input, const SlidingWindow& window) {
  pool(result, input, window, true, 1);
}

void sum_of_windows(const Tensor& result, const Tensor& input, const SlidingWindow& window, double divisor) {
  pool(result, input, window, false, divisor);
}

void argmax_of_windows(const Tensor& values, const Tensor& indices, const Tensor& input, const SlidingWindow& window) {
  const DType dtype = pooling_dtype(input.dtype);
  const Tensor source = as_dtype(input, dtype);
  const Tensor best = dtype == values.dtype ? values : new_tensor_like(values, dtype);
  const Tensor lowest = as_dtype(number_tensor(lowest_of(input.dtype)), dtype);
  const auto size = [&](int dim) { return static_cast<size_t>(values.sizes[dim]); };
  ArgmaxRow first{.count = size(4), .value_step = best.step(4), .index_step = indices.step(4), .lowest = lowest.data()};
  Work cost = 50 * values.numel();
  for (int a = 0; a < kWindowDims; ++a) {
    const auto ranges = ranges_of(window[a], input.sizes[2 + a], values.sizes[2 + a]);
    first.ranges[a] = ranges.data();
    first.steps[a] = source.step(2 + a);
    first.dilations[a] = window[a].dilation;
    first.sizes[a] = source.sizes[2 + a];
    cost *= ranges[ranges.size() / 2].count;
  }
  // With channels last, a row is done for all channels while it is in cache.
  const std::array order = has_interleaved_groups(source) ? std::array{1, 3, 2, 0} : std::array{3, 2, 1, 0};
  parallel_for(values.numel() / size(4), cost, [&](size_t begin, size_t end) {
    for (size_t task = begin; task < end; ++task) {
      ArgmaxRow row = first;
      row.src = source.data();
      row.values = best.data();
      row.indices = indices.data();
      size_t rest = task;
      for (const int dim : order) {
        const size_t i = rest % size(dim);
        rest /= size(dim);
        row.values += times(i, best.step(dim));
        row.indices += times(i, indices.step(dim));
        if (dim < 2) {
          row.src += times(i, source.step(dim));
        } else {
          row.ranges[dim - 2] += i;
        }
      }
      argmax_row(dtype, row);
    }
  });
  if (dtype != values.dtype) copy_elements(values, best);
}

}  // namespace sw
