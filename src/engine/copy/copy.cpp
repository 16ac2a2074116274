#include "engine/copy/copy.h"

#include <algorithm>
#include <cstdlib>

#include "core/overlap.h"
#include "engine/copy/tuning.h"
#include "engine/fusion/fusion.h"
#include "engine/loop.h"
#include "engine/strategy.h"
#include "kernels/copy/convert.h"
#include "kernels/copy/masked_store.h"

namespace sw {
namespace {

namespace tuned = tuning::copy;

/// Transposes an image whose few channels are innermost on one side only, as from HWC to CWH. A tile passes
/// through planes in a buffer, so that both parting the channels and transposing move whole vectors.
[[gnu::noinline]] bool try_through_planes(Loop loop, size_t width, Work cost) {
  const bool weaves = loop.axis(0).size <= tuned::kMostChannels;
  // Words are parted as fast by the plain transposition.
  if (!weaves && (width == 4 || !loop.pair_with_fastest_axis(1) || loop.axis(1).size > tuned::kMostChannels))
    return false;
  const Loop::Axis channels = loop.take_axis(weaves ? 0 : 1);
  if (!loop.pair_with_fastest_axis(1) || std::min(loop.axis(0).size, loop.axis(1).size) < 16) return false;
  chosen(Strategy::CopyThroughPlanes);
  // The side that has the channels is walked in long lines of pixels.
  constexpr size_t kPlaneBytes = tuned::kTileBytes / tuned::kMostChannels;
  constexpr size_t kPixels = kPlaneBytes / tuned::kWideElement;
  const size_t most_lines = tuned::kWideElement / width;
  const int mixed = weaves ? 0 : 1;
  loop.in_parts(cost * channels.size, [&](const Loop& part) {
    part.for_each_block(weaves ? most_lines : kPixels, weaves ? kPixels : most_lines, [&](const Block& block) {
      alignas(16) char buffer[tuned::kTileBytes + kReadSlack];
      const size_t lines = weaves ? block.rows : block.cols;
      const size_t pixels = weaves ? block.cols : block.rows;
      const Plane lined = dense_plane(buffer, pixels, width);
      const Plane woven = weaves ? block.planes[0] : block.planes[1].transposed();
      for (size_t c = 0; weaves && c < channels.size; ++c) {
        const Plane& src = block.planes[1];
        move_plane({buffer + c * kPlaneBytes, lined.col, lined.row},
                   {src.data + times(c, channels.steps[1]), src.col, src.row}, lines, pixels, width);
      }
      for (size_t i = 0; i < lines; ++i) {
        const Plane line{woven.at(i), woven.col, channels.steps[mixed]};
        const Plane parted{lined.at(i), lined.col, kPlaneBytes};
        move_plane(weaves ? line : parted, weaves ? parted : line, channels.size, pixels, width);
      }
      for (size_t c = 0; !weaves && c < channels.size; ++c) {
        const Plane& dst = block.planes[0];
        move_plane({dst.data + times(c, channels.steps[0]), dst.col, dst.row},
                   {buffer + c * kPlaneBytes, lined.row, lined.col}, pixels, lines, width);
      }
    });
  });
  return true;
}

void move_elements(const Tensor& dst, const Tensor& src) {
  Loop loop(dst.sizes, {{&dst, &src}});
  const size_t width = loop.coalesce_inner(dst.width(), 2);
  const Work cost = writes_may_race(dst, (Work{width} + 4) * loop.count()) ? 0 : width + 4;
  if (loop.rank() > 2 && loop.count() > tuned::kShortRun && 4 % width == 0 && try_through_planes(loop, width, cost))
    return;
  size_t max_rows = SIZE_MAX;
  size_t max_cols = SIZE_MAX;
  const bool crosses = loop.count() > 1 && width < tuned::kWideElement && loop.pair_with_fastest_axis(1);
  if (chosen(crosses ? Strategy::CopyTransposed : Strategy::CopyStrided) == Strategy::CopyTransposed) {
    // One side is walked across its grain, so a tile must stay in cache. A short axis leaves more for the other.
    const size_t side = std::clamp<size_t>(tuned::kTileSideBytes / width, 16, 256);
    max_cols = std::max(tuned::kTileBytes / width / std::min(loop.axis(1).size, side), size_t{32});
    max_rows = std::max(tuned::kTileBytes / width / std::min(loop.axis(0).size, max_cols), side);
  }
  if (loop.rank() > 2) loop.avoid_tiny_blocks();
  // The loop's own parts never interleave within a few bytes, but those of a caller's job might.
  const bool owns_gaps = width < 4 && !is_in_parallel_job();
  loop.in_parts(cost, [&](const Loop& part) {
    part.for_each_block(max_rows, max_cols, [&](const Block& block) {
      if (owns_gaps && try_masked_store(block.planes[0], block.planes[1], block.rows, block.cols, width)) return;
      move_plane(block.planes[0], block.planes[1], block.rows, block.cols, width);
    });
  });
}

/// A copy in which each broadcast dim stays one element.
Tensor compact_copy(const Tensor& src, DType dtype) {
  const Tensor distinct = without_broadcast(src);
  Tensor result = copy_of(distinct, dtype, MemoryFormat::Preserve);
  for (int d = 0; d < src.rank(); ++d) {
    if (distinct.sizes[d] != src.sizes[d]) result.strides[d] = 0;
  }
  result.sizes = src.sizes;
  return result;
}

}  // namespace

void copy_elements(const Tensor& dst, const Tensor& src) {
  if (is_complex(src.dtype)) check_conversion(src.dtype, dst.dtype);
  const int64_t count = dst.numel();
  if (count == 0) return;
  if (fusion::applies_to(dst) && fusion::fuse(dst, {{&src}}, {.result = dst.dtype, .inputs = {dst.dtype}})) return;
  if (count <= tuned::kShortRun && count == src.numel() && dst.is_contiguous() && src.is_contiguous()) {
    chosen(Strategy::CopyContiguous);
    return convert(dst.data(), dst.dtype, src.data(), src.dtype, count);
  }
  if (same_bits(dst.dtype, src.dtype)) return move_elements(dst, src);
  if (chosen(src.numel() > 1 ? Strategy::CopyConverted : Strategy::CopyScalar) == Strategy::CopyConverted)
    return map_apart(dst, {{&src}}, {.result = dst.dtype, .inputs = {dst.dtype}});
  alignas(16) char value[kMaxWidth];
  convert(value, dst.dtype, src.data(), src.dtype, 1);
  move_elements(dst, {value, sizeof value, Tensor::kTemporary, dst.dtype});
}

void assign(const Tensor& dst, const Tensor& src) {
  check_broadcasts_to(src.sizes, dst.sizes);
  if (dst.dtype == src.dtype && same_elements(dst, src)) return;
  check_writable(dst);
  if (may_overlap(dst, src)) return copy_elements(dst, compact_copy(src, src.dtype));
  copy_elements(dst, src);
}

void fill(const Tensor& dst, const Scalar& value) {
  check_fits(value, dst.dtype);
  copy_elements(without_broadcast(dst), number_tensor(value));
}

Tensor copy_of(const Tensor& src, DType dtype, MemoryFormat format) {
  Tensor result = new_tensor_like(src, dtype, format);
  copy_elements(result, src);
  return result;
}

Tensor as_contiguous(const Tensor& src, DType dtype) {
  return src.dtype == dtype && src.is_contiguous() ? src : copy_of(src, dtype);
}

Tensor packed_for(const Tensor& src, int64_t reads) {
  // Wider elements gain nothing from being moved by vectors.
  if (reads < tuned::kPackedReads || src.width() > 4) return src;
  const int64_t most_bytes =
      std::min(reads, tuned::kMostPackedBytes / tuned::kPackedBytesPerRead) * tuned::kPackedBytesPerRead;
  if (src.numel() > most_bytes / src.width() || without_broadcast(src).numel() != src.numel()) return src;
  int last = src.rank() - 1;
  while (last >= 0 && src.sizes[last] == 1) --last;
  if (last < 0 || src.strides[last] == 1) return src;
  // A long row with small gaps is read by vectors where it lies.
  if (src.sizes[last] >= tuned::kLongRow && std::abs(src.step(last)) <= tuned::kSmallStep) return src;
  chosen(Strategy::CopyPackedFirst);
  return copy_of(src, src.dtype);
}

Tensor as_dtype(const Tensor& src, DType dtype) { return src.dtype == dtype ? src : compact_copy(src, dtype); }

Tensor apart_from(const Tensor& src, const Tensor& dst) {
  return may_overlap(src, dst) ? compact_copy(src, src.dtype) : src;
}

Tensor scalar_tensor(const Scalar& value, DType dtype) {
  check_fits(value, dtype);
  const Tensor number = number_tensor(value);
  Tensor result = temporary_tensor({}, dtype);
  convert(result.data(), dtype, number.data(), number.dtype, 1);
  return result;
}

Scalar first_element(const Tensor& tensor) {
  const auto as = [&]<class T>(T value, DType dtype) {
    convert(reinterpret_cast<char*>(&value), dtype, tensor.data(), tensor.dtype, 1);
    return value;
  };
  if (tensor.dtype == DType::Bool) return *tensor.data() != 0;
  check_conversion(tensor.dtype, DType::Float64);
  const double real = as(0.0, DType::Float64);
  if (is_floating(tensor.dtype)) return real;
  Scalar result = as(int64_t{}, DType::Int64);
  result.real = real;
  return result;
}

}  // namespace sw
