#include "engine/mask.h"

#include <algorithm>

#include "engine/copy.h"
#include "engine/loop.h"
#include "kernels/mask.h"

namespace sw {
namespace {

constexpr size_t kPiece = 32 << 10;

}  // namespace

template <class Body>
void CountedMask::for_each_piece(size_t cost, const Body& body) const {
  parallel_for(starts_.size() - 1, Work{size_} * cost, [&](size_t begin, size_t end) {
    for (size_t piece = begin; piece < end; ++piece)
      body(piece, piece * kPiece, std::min(kPiece, size_ - piece * kPiece));
  });
}

CountedMask::CountedMask(const Tensor& mask)
    : mask_(as_contiguous(mask, mask.dtype)),
      size_(mask_.numel()),
      starts_(temporary<size_t>((size_ + kPiece - 1) / kPiece + 1)) {
  for_each_piece(1, [&](size_t piece, size_t first, size_t length) {
    starts_[piece + 1] = count_true(mask_.data() + first, length);
  });
  starts_[0] = 0;
  for (size_t piece = 1; piece < starts_.size(); ++piece) starts_[piece] += starts_[piece - 1];
}

Tensor CountedMask::offsets(const Tensor& source, int dim) const {
  Tensor table = temporary_tensor({count()}, DType::Int32);
  if (count() == 0) return table;
  Tensor covered = source;
  covered.sizes = mask_.sizes;
  covered.strides = source.strides.range(dim, dim + mask_.rank());
  const Loop loop(mask_.sizes, {{&mask_, &covered}}, ~DimSet{0});
  Step* offsets = table.data<Step>();
  if (loop.axis(1).size == 1) {
    const Step step = loop.axis(0).steps[1];
    for_each_piece(4, [&](size_t piece, size_t first, size_t length) {
      const size_t room = starts_[piece + 1] - starts_[piece];
      if (room != 0)
        compact_offsets(offsets + starts_[piece], room, mask_.data() + first, length, times(first, step), step);
    });
    return table;
  }
  size_t done = 0;
  loop.for_each_block(SIZE_MAX, SIZE_MAX, [&](const Block& block) {
    const Plane& places = block.planes[1];
    for (size_t r = 0; r < block.rows; ++r) {
      const auto first = static_cast<Step>(places.at(r) - covered.data());
      done += compact_offsets(offsets + done, count() - done, block.planes[0].at(r), block.cols, first, places.col);
    }
  });
  return table;
}

void CountedMask::compact(char* dst, const char* source, size_t width) const {
  for_each_piece(1 + width, [&](size_t piece, size_t first, size_t length) {
    const size_t room = starts_[piece + 1] - starts_[piece];
    if (room != 0)
      compact_elements(dst + starts_[piece] * width, room, mask_.data() + first, length, source + first * width, width);
  });
}

}  // namespace sw
