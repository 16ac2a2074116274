#include "engine/color/convert.h"

#include <algorithm>

#include "core/division.h"
#include "kernels/color/yuv.h"
#include "kernels/copy/bytes.h"
#include "runtime/empty_tensor.h"
#include "runtime/parallel.h"

namespace sw {
namespace {

/// The Work for each byte that is read or written.
constexpr Work kByteCost = 2;
constexpr size_t kSegmentPixels = 8192;

/// Lets a kernel that rounds its count up write exactly `count` pixels in one or two rows. The columns of `dst` are
/// pixels. `kernel` takes where to write, the first pixel and a count.
void write_exactly(const Plane& dst, size_t rows, size_t count,
                   FunctionRef<void(const Plane&, size_t, size_t)> kernel) {
  constexpr size_t kTailBytes = (2 * kPixelGroup + 1) * sizeof(Vec);
  const size_t direct = (std::max<size_t>(count, 2) - 2) / kPixelGroup * kPixelGroup;
  if (direct != 0) kernel(dst, 0, direct);
  char buffer[2 * kTailBytes];
  const Plane tail{buffer, dst.col, kTailBytes};
  kernel(tail, direct, count - direct);
  for (size_t row = 0; row < rows; ++row) copy_bytes(dst.at(row, direct), tail.at(row), times(count - direct, dst.col));
}

Plane pixels_of(const Tensor& picture) {
  return {picture.data(), static_cast<Step>(picture.sizes[2] * picture.width()), picture.step(0)};
}

}  // namespace

Tensor convert_pixels(const Tensor& picture, Conversion conversion) {
  conversion.from_channels = picture.sizes[2];
  conversion.width = picture.width();
  Tensor result = new_tensor({picture.sizes[0], picture.sizes[1], conversion.to_channels}, picture.dtype);
  const size_t rows = picture.is_contiguous() ? 1 : picture.sizes[0];
  const size_t cols = picture.sizes[0] * picture.sizes[1] / rows;
  const size_t segments = ceil_div(cols, kSegmentPixels);
  const Plane src = pixels_of(picture);
  const Plane dst = pixels_of(result);
  parallel_for(rows * segments, kByteCost * rows * cols * (src.col + dst.col), [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) {
      const size_t row = i / segments;
      const size_t col = i % segments * kSegmentPixels;
      write_exactly(dst.from(row, col), 1, std::min(kSegmentPixels, cols - col),
                    [&](const Plane& target, size_t first, size_t count) {
                      conversion.kernel(target.data, src.at(row, col + first), count, conversion);
                    });
    }
  });
  return result;
}

Tensor convert_yuv(const Tensor& frame, ChromaLayout layout, size_t channels, bool is_bgr) {
  const size_t height = frame.sizes[0] / 3 * 2;
  const size_t width = frame.sizes[1];
  Tensor result = new_tensor({height, width, channels}, DType::UInt8);
  const Plane src = pixels_of(frame);
  const Plane dst = pixels_of(result);
  const bool is_paired = layout <= ChromaLayout::Nv21;
  const size_t u_place = layout == ChromaLayout::Nv12 || layout == ChromaLayout::I420 ? 0 : 1;
  parallel_for(height / 2, kByteCost * (frame.numel() + result.numel()), [&](size_t begin, size_t end) {
    for (size_t pair = begin; pair < end; ++pair) {
      write_exactly(dst.from(2 * pair), 2, width, [&](const Plane& target, size_t first, size_t count) {
        // In planes, each row of the frame holds two rows of a chroma.
        const auto chroma = [&](size_t place) {
          const size_t row = place * (height / 2) + pair;
          return is_paired ? src.at(height + pair, first + place)
                           : src.at(height + row / 2, (row % 2 * width + first) / 2);
        };
        yuv_to_rgb(target, {src.from(2 * pair, first), chroma(u_place), chroma(1 - u_place), is_paired ? 2U : 1U},
                   count, is_bgr);
      });
    }
  });
  return result;
}

}  // namespace sw
