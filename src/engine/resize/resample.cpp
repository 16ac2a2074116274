// Vectors run across the dim that is filtered, never along it: over neighbouring elements where memory has them side
// by side, over the channels of a pixel, or over rows that are first transposed into a buffer.
#include "engine/resize/resample.h"

#include <algorithm>

#include "engine/loop.h"
#include "runtime/memory.h"

namespace sw {
namespace {

constexpr size_t kGroupBytes = kUnitsInGroup * kUnitBytes;
constexpr size_t kSourceBytes = 64 << 10;
constexpr size_t kResultBytes = 16 << 10;

/// In its planes, rows are positions along the filtered dim, and columns are the independent elements at each.
struct Filtering {
  Filter filter;
  DType dtype;
  size_t width;
  size_t outputs;
  ResampleKernel lines = resample_lines_kernel(dtype);

  bool is_dense(const Plane& plane, size_t cols) const { return cols == 1 || plane.col == static_cast<Step>(width); }

  void deliver(const Plane& dst, const Plane& results, size_t rows, size_t cols) const {
    if (dst.col == static_cast<Step>(width)) return move_plane(dst, results, rows, cols, width);
    move_plane(dst.transposed(), results.transposed(), cols, rows, width);
  }

  void run_lines(const Plane& dst, const Plane& src, size_t cols) const {
    const size_t bytes = cols * width;
    lines(dst, src, filter, outputs, bytes / kGroupBytes);
    // The last group overlaps the one before it.
    const size_t last = (bytes - kGroupBytes) / width;
    if (bytes % kGroupBytes != 0) lines(dst.from(0, last), src.from(0, last), filter, outputs, 1);
  }

  /// One pixel from each of `units` lines, which is 4 or 1, makes a group.
  void run_pixels(const Plane& dst, Step next_dst, const Plane& src, Step next_src, size_t units, size_t cols) const {
    const ResampleKernel kernel = resample_pixels_kernel(dtype);
    const Plane source{src.data, units == 1 ? 0 : next_src, src.row};
    // A unit is stored whole. Where pixels are smaller and adjacent, it spills only onto those that are written next.
    const size_t bytes = cols * width;
    size_t direct = 0;
    if (is_dense(dst, cols) && (bytes == kUnitBytes || dst.row == static_cast<Step>(bytes))) {
      direct = outputs - std::min(outputs, (kUnitBytes - 1) / bytes);
      kernel({dst.data, units == 1 ? 0 : next_dst, dst.row}, source, filter, direct, 1);
    }
    alignas(16) char buffer[kResultBytes + kReadSlack];
    const Plane results{buffer, kResultBytes / kUnitsInGroup, static_cast<Step>(kUnitBytes)};
    for (size_t done = direct, count = 0; done < outputs; done += count) {
      count = std::min(kResultBytes / kGroupBytes, outputs - done);
      kernel(results, source, filter.from(done), count, 1);
      for (size_t u = 0; u < units; ++u) {
        deliver({dst.at(done) + times(u, next_dst), dst.col, dst.row},
                {results.at(0, u), static_cast<Step>(width), results.row}, count, cols);
      }
    }
  }

  /// At most one group of columns, in any layout.
  void run_staged(const Plane& dst, const Plane& src, size_t cols) const {
    alignas(16) char gathered[kSourceBytes + kReadSlack];
    alignas(16) char buffer[kResultBytes + kReadSlack];
    const Plane results = dense_plane(buffer, kGroupBytes / width, width);
    for (size_t done = 0, count = 0; done < outputs; done += count) {
      count = std::min(kResultBytes / kGroupBytes, outputs - done);
      Filter rest = filter.from(done);
      Plane source = src;
      if (!is_dense(src, cols)) {
        rest.origin = rest.windows[0].first;
        const auto span = [&] { return rest.windows[count - 1].end() - rest.origin; };
        while (count > 1 && span() > kResultBytes / kGroupBytes) count /= 2;
        source = dense_plane(gathered, cols, width);
        move_plane(source, src.from(rest.origin), span(), cols, width);
      }
      lines(results, source, rest, count, 1);
      deliver(dst.from(done), results, count, cols);
    }
  }

  void run(const Block& block, Step dst_step, Step src_step) const {
    const Plane& sources = block.planes[0];
    const Plane& targets = block.planes[1];
    const size_t bytes = block.cols * width;
    // A window too long for the buffer is read where it lies, one column at a time.
    const size_t most_cols =
        filter.longest > kSourceBytes / kGroupBytes && !is_dense(sources, block.cols) ? 1 : kGroupBytes / width;
    for (size_t r = 0, rows = 0; r < block.rows; r += rows) {
      const Plane src{sources.at(r), sources.col, src_step};
      const Plane dst{targets.at(r), targets.col, dst_step};
      rows = 1;
      if (is_dense(src, block.cols) && bytes <= kUnitBytes) {
        if (block.rows - r >= kUnitsInGroup) rows = kUnitsInGroup;
        run_pixels(dst, targets.row, src, sources.row, rows, block.cols);
      } else if (is_dense(src, block.cols) && is_dense(dst, block.cols) && bytes >= kGroupBytes) {
        run_lines(dst, src, block.cols);
      } else {
        for (size_t c = 0; c < block.cols; c += most_cols) {
          run_staged(dst.from(0, c), src.from(0, c), std::min(most_cols, block.cols - c));
        }
      }
    }
  }
};

Work cost_of_line(const ResamplePass& pass) {
  return pass.dst.sizes[pass.dim] * (pass.filter.longest + 2) * 2 * pass.src.width();
}

void run_pass(const ResamplePass& pass) {
  const auto& [dst, src, dim, filter] = pass;
  Dims others = src.sizes;
  others[dim] = 1;
  const Loop loop(others, {{&src, &dst}});
  const auto run = [&](const Loop& part, size_t begin, size_t end) {
    const Filtering filtering{filter.from(begin), src.dtype, src.width(), end - begin};
    part.for_each_block(SIZE_MAX, SIZE_MAX, [&](Block block) {
      block.planes[1].data += times(begin, dst.step(dim));
      filtering.run(block, dst.step(dim), src.step(dim));
    });
  };
  // Threads that shared a row would share cache lines, so they take whole rows if there are enough.
  const size_t outputs = dst.sizes[dim];
  if (outputs >= 16 && (dim != dst.rank() - 1 || loop.count() < 16)) {
    parallel_for(outputs, cost_of_line(pass) * loop.count(), [&](size_t begin, size_t end) { run(loop, begin, end); });
  } else {
    loop.in_parts(cost_of_line(pass), [&](const Loop& part) { run(part, 0, outputs); });
  }
}

/// Takes `count` outputs of the first pass from `first` on through all the passes. On the way they lie at `slot`.
void run_band(std::span<const ResamplePass> passes, size_t first, size_t count, size_t slot) {
  const int dim = passes[0].dim;
  for (const ResamplePass& whole : passes) {
    ResamplePass part = whole;
    part.dst.narrow_dim(dim, &whole == &passes.back() ? first : slot, count);
    if (whole.dim == dim) {
      part.filter = whole.filter.from(first);
    } else {
      part.src.narrow_dim(dim, slot, count);
    }
    run_pass(part);
  }
}

/// Whether two passes shrink a float32 image so much that four reads for each result beat filtering whole rows.
bool is_sparse_blend(const ResamplePass& down, const ResamplePass& across) {
  const Tensor& src = down.src;
  const bool has_pixels = src.strides[1] == 1 && src.sizes[1] > 1;
  return src.dtype == DType::Float32 && src.rank() == 4 && across.dim == 3 && (!has_pixels || src.sizes[1] <= 4) &&
         std::max(down.filter.longest, across.filter.longest) <= 2 && 3 * across.dst.sizes[3] <= 2 * src.sizes[3];
}

void run_blend(const ResamplePass& down, const ResamplePass& across) {
  const Tensor& src = down.src;
  const Tensor& dst = across.dst;
  const size_t channels = src.strides[1] == 1 ? dst.sizes[1] : 1;
  const size_t planes = dst.sizes[1] / channels;
  const size_t rows = dst.sizes[2];
  parallel_for(dst.sizes[0] * planes * rows, 64 * dst.numel() / channels, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) {
      const auto row_of = [&](const Tensor& image, size_t row) {
        const Step offset = times(i / rows / planes, image.step(0)) + times(i / rows % planes, image.step(1));
        return Plane{image.data() + (offset + times(row, image.step(2))), image.step(1), image.step(3)};
      };
      const Filter own = down.filter.from(i % rows);
      blend_row(row_of(dst, i % rows), row_of(src, own.windows->first), times(own.windows->count - 1, src.step(2)),
                reinterpret_cast<const float*>(own.weights), across.filter, dst.sizes[3], channels);
    }
  });
}

}  // namespace

void resample(std::span<const ResamplePass> passes) {
  constexpr size_t kBandRows = 16;
  constexpr size_t kCacheBytes = 512 << 10;
  if (passes.size() == 2 && is_sparse_blend(passes[0], passes[1])) return run_blend(passes[0], passes[1]);
  if (passes.size() > 1 && passes[0].dim != passes[0].dst.rank() - 1) {
    // Bands of rows are independent, and each can reuse the memory of the one before it, which is still in cache.
    const ResamplePass& head = passes[0];
    const size_t rows = head.dst.sizes[head.dim];
    const size_t lines = head.dst.numel() / rows;
    const size_t row_bytes = lines * head.dst.width();
    if (row_bytes <= kCacheBytes / kBandRows && rows * row_bytes > kCacheBytes) {
      return parallel_for((rows - 1) / kBandRows + 1, 2 * lines * cost_of_line(head), [&](size_t begin, size_t end) {
        for (size_t row = begin * kBandRows; row < end * kBandRows; row += kBandRows)
          run_band(passes, row, std::min(kBandRows, rows - row), begin * kBandRows);
      });
    }
  }
  for (const ResamplePass& pass : passes) run_pass(pass);
}

}  // namespace sw
