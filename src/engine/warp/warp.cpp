#include "engine/warp/warp.h"

#include <algorithm>

#include "core/division.h"
#include "engine/copy/copy.h"
#include "engine/staging.h"
#include "engine/warp/tuning.h"
#include "kernels/copy/bytes.h"
#include "runtime/parallel.h"

namespace sw {
namespace {

namespace tuned = tuning::warp;

enum Dim : uint8_t { kBatch, kRows, kCols, kChannels };

constexpr size_t kLanes = 4;

bool has_near_columns(const Tensor& src) { return src.strides[kCols] >= 1 && src.strides[kCols] <= 4; }
bool has_pixels(const Tensor& src) { return src.strides[kChannels] == 1 || src.sizes[kChannels] == 1; }

/// `src`, or a copy that the kernels read faster, where that pays.
Tensor well_laid(const Tensor& src, const Tensor& dst) {
  const bool is_bytes = src.dtype == DType::UInt8;
  const bool is_fine =
      src.strides[kCols] == 1 || (has_pixels(src) && (is_bytes ? has_near_columns(src) : src.sizes[kChannels] > 1));
  if (is_fine || src.numel() / tuned::kSparseReads > dst.numel()) return src;
  Tensor copy = temporary_tensor(src.sizes, src.dtype);
  if (!has_pixels(dst) || (is_bytes && src.sizes[kChannels] > 4))
    copy.strides = strides_in_order(src.sizes, {kBatch, kChannels, kRows, kCols});
  copy_elements(copy, src);
  return copy;
}

/// Samples all images and channels at the points of `count` pixels.
void warp_tile(const Tensor& dst, const Tensor& src, const Sampling& sampling, const Points& points, Step place,
               size_t count) {
  const auto [width, height] = std::pair<int, int>(src.sizes[kCols], src.sizes[kRows]);
  Plane picture{nullptr, src.step(kCols), src.step(kRows)};
  SampleWindows windows;
  Placement placements[kTilePoints / kLanes];
  bool are_inside =
      locate_windows(windows, placements, points, count, sampling.taps, picture, width, height, sampling.border);
  size_t first = 0;
  size_t end = ceil_div(count, kLanes);
  if (src.dtype == DType::UInt8 && !has_near_columns(src)) {
    // Only the kernel for the edges reads such a layout.
    for (Placement& placement : std::span(placements, end)) placement &= 0xF0;
    are_inside = false;
  }
  while (first < end && (placements[first] & 0xF) == 0) ++first;
  while (first < end && (placements[end - 1] & 0xF) == 0) --end;

  alignas(16) char samples[(kTilePoints + 1) * sizeof(Vec) + kReadSlack];
  const size_t channels = src.sizes[kChannels];
  const size_t together = has_pixels(src) ? kLanes : 1;
  for (size_t n = 0; n < static_cast<size_t>(src.sizes[kBatch]); ++n) {
    for (size_t c = 0; c < channels; c += together) {
      const Sampler sampler{src.dtype, std::min(together, channels - c), sampling.taps, sampling.table};
      picture.data = src.data() + (times(n, src.step(kBatch)) + times(c, src.step(kChannels)));
      sample_windows(samples, picture, sampler, windows, first * kLanes, end * kLanes);
      if (!are_inside) {
        const Surroundings around{width, height, sampling.border, sampling.color + c * src.width(), sampling.fades};
        sample_edges(samples, picture, sampler, around, points, placements, count);
      }
      const Plane target{dst.data() + (place + times(n, dst.step(kBatch)) + times(c, dst.step(kChannels))),
                         dst.step(kChannels), dst.step(kCols)};
      if (is_dense(target, count, sampler.channels, dst.width())) {
        copy_bytes(target.data, samples, count * sampler.pixel_bytes());
      } else {
        move_plane(target, dense_plane(samples, sampler.channels, dst.width()), count, sampler.channels, dst.width());
      }
    }
  }
}

}  // namespace

void warp(const Tensor& dst, Tensor src, const Sampling& sampling, PointSource source) {
  if (std::max(src.sizes[kRows], src.sizes[kCols]) >= kLongestSampledSide) {
    fail(Error::Shape, "cannot warp a picture of {} by {} pixels: each side must be below {}", src.sizes[kCols],
         src.sizes[kRows], kLongestSampledSide);
  }
  src = well_laid(src, dst);
  const size_t cols = dst.sizes[kCols];
  const Work work = dst.numel() * (sampling.taps * sampling.taps + 2) * tuned::kTapCost / 2;
  parallel_for(dst.sizes[kRows], work, [&](size_t begin, size_t end) {
    Points points;
    for (size_t row = begin; row < end; ++row) {
      for (size_t col = 0; col < cols; col += kTilePoints) {
        const size_t count = std::min(kTilePoints, cols - col);
        source(points, row, col, count);
        warp_tile(dst, src, sampling, points, times(row, dst.step(kRows)) + times(col, dst.step(kCols)), count);
      }
    }
  });
}

// Tiles are cut alike for any number of threads.
void warp_by_grid(const Tensor& dst, const Tensor& image, const GridSampler& sampler, const Tensor& points) {
  const size_t count = points.sizes[1];
  const size_t tiles = ceil_div(count, kMostGridPoints);
  const size_t width = dst.width();
  const bool is_paired =
      points.dtype == DType::Float32 && sampler.dims == 2 && points.strides[1] == 2 && points.strides[2] == 1;
  const Work work = (dst.numel() + points.numel()) * sampler.taps * sampler.taps * tuned::kTapCost;
  parallel_for(tiles * points.sizes[0], work, [&](size_t begin, size_t end) {
    alignas(16) char buffer[kMostGridDims * kMostGridPoints * sizeof(double)];
    for (size_t i = begin; i < end; ++i) {
      const size_t n = i / tiles;
      const size_t first = i % tiles * kMostGridPoints;
      const size_t length = std::min(count - first, kMostGridPoints);
      Plane tile = Plane{points.data() + times(n, points.step(0)), points.step(1), points.step(2)}.from(0, first);
      if (length < kMostGridPoints) std::ranges::fill(buffer, 0);
      if (length < kMostGridPoints || !is_paired) {
        const Plane staged = dense_plane(buffer, kMostGridPoints, width);
        convert_plane(staged, dst.dtype, std::exchange(tile, staged), points.dtype, sampler.dims, length);
      }
      sample_points(sampler, dense_plane(dst.data(), count, width).from(n * sampler.channels, first),
                    image.data() + times(n, image.step(0)), tile, length);
    }
  });
}

}  // namespace sw
