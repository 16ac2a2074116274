#include "engine/index/mask.h"

#include <algorithm>

#include "engine/copy/copy.h"
#include "engine/pointwise/map.h"
#include "kernels/index/mask.h"
#include "kernels/index/unravel.h"

namespace sw {
namespace {

constexpr size_t kPiece = kMaxCompacted;

/// Room after a list of positions, so that compaction can use whole vectors to its end.
constexpr size_t kSpare = 32;

}  // namespace

/// `length` entries from position `first` on, of which `found` are true. `slot` true entries come before them.
struct CountedMask::Piece {
  const char* entries;
  size_t first;
  size_t length;
  size_t slot;
  size_t found;

  /// Pairs the true entries in `tensor`, whose first element is at `data`, with the plain elements from `slot` on.
  [[gnu::noinline]] void transfer(IndexedKernel kernel, const RowMajor& tensor, char* data, char* plain, Step step,
                                  size_t width) const {
    uint32_t offsets[kPiece + kSpare];
    compact_positions(offsets, found + kSpare, entries, length, first);
    tensor.to_offsets(offsets, found);
    kernel({data, 0, reinterpret_cast<char*>(offsets), sizeof(Step), plain + times(slot, step), step, found, width});
  }

  [[gnu::noinline]] void compact(char* dst, const RowMajor& source, DType dtype) const {
    alignas(16) char buffer[kPiece * sizeof(double) + kReadSlack];
    const size_t width = width_of(dtype);
    compact_elements(dst + slot * width, found, entries, length, source.read(buffer, dtype, first, length), width);
  }
};

CountedMask::CountedMask(const Tensor& mask, const Dims& sizes)
    : sizes_(sizes),
      mask_(packed_for(mask, mask.numel()), sizes),
      bytes_(mask.width() == 1 ? mask.dtype : DType::Bool),
      size_(product(sizes)),
      starts_(temporary<size_t>((uint64_t{size_} + kPiece - 1) / kPiece + 1)) {
  parallel_for(starts_.size() - 1, Work{size_} * mask.width(), [&](size_t begin, size_t end) {
    alignas(16) char buffer[kPiece + kReadSlack];
    for (size_t i = begin; i < end; ++i) {
      const size_t length = std::min(kPiece, size_ - i * kPiece);
      starts_[i + 1] = count_true(mask_.read(buffer, bytes_, i * kPiece, length), length);
    }
  });
  starts_[0] = 0;
  for (size_t i = 1; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
}

void CountedMask::for_each_piece(Work work, FunctionRef<void(const Piece&)> body) const {
  parallel_for(starts_.size() - 1, work, [&](size_t begin, size_t end) {
    alignas(16) char buffer[kPiece + kReadSlack];
    for (size_t i = begin; i < end; ++i) {
      const size_t length = std::min(kPiece, size_ - i * kPiece);
      const size_t found = starts_[i + 1] - starts_[i];
      if (found != 0) body({mask_.read(buffer, bytes_, i * kPiece, length), i * kPiece, length, starts_[i], found});
    }
  });
}

Tensor CountedMask::offsets(const Tensor& source, int dim) const {
  Tensor table = temporary_tensor({count()}, DType::Int32);
  Tensor covered = source;
  covered.sizes = sizes_;
  covered.strides = source.strides.range(dim, dim + sizes_.size());
  const RowMajor places(covered, sizes_);
  for_each_piece(Work{4} * size_, [&](const Piece& piece) {
    uint32_t* positions = table.data<uint32_t>() + piece.slot;
    compact_positions(positions, piece.found, piece.entries, piece.length, piece.first);
    places.to_offsets(positions, piece.found);
  });
  return table;
}

void CountedMask::coordinates(char* dst) const {
  const int rank = sizes_.size();
  if (rank == 0) return;
  for_each_piece(size_ + Work{16} * rank * count(), [&](const Piece& piece) {
    constexpr size_t kBatch = 512;
    uint32_t positions[kPiece + kSpare];
    uint32_t columns[kMaxRank + 1][kBatch + kSpare];
    compact_positions(positions, piece.found + kSpare, piece.entries, piece.length, piece.first);
    for (size_t done = 0; done < piece.found; done += kBatch) {
      const size_t length = std::min(kBatch, piece.found - done);
      uint32_t* rest = positions + done;
      if (rank > 1) rest = static_cast<uint32_t*>(__builtin_memcpy(columns[0], rest, length * sizeof *rest));
      for (int d = rank - 1; d > 0; --d) peel_coordinates(rest, columns[d], length, sizes_[d], 1, false);
      read_plane(dst + (piece.slot + done) * rank * sizeof(int64_t), DType::Int64,
                 {reinterpret_cast<char*>(rest), sizeof columns[0], sizeof *rest}, DType::UInt32, length, rank);
    }
  });
}

void CountedMask::gather(char* dst, const Tensor& given) const {
  const Tensor source = packed_for(given, count());
  const RowMajor elements(source, sizes_);
  const size_t width = source.width();
  // Packing a strided source repays itself only if a good part of it is wanted.
  const size_t sparse = elements.is_dense() ? 20 : 6;
  for_each_piece(Work{size_} * (2 + width), [&](const Piece& piece) {
    if (width <= sizeof(double) && piece.found * sparse >= piece.length)
      return piece.compact(dst, elements, source.dtype);
    piece.transfer(gather_kernel(width), elements, source.data(), dst, static_cast<Step>(width), width);
  });
}

void CountedMask::scatter(const Tensor& target, char* values, Step step, IndexedKernel kernel) const {
  const RowMajor elements(target, sizes_);
  const Work work = size_ + Work{24} * count();
  for_each_piece(writes_may_race(target, work) ? 0 : work, [&](const Piece& piece) {
    piece.transfer(kernel, elements, target.data(), values, step, target.width());
  });
}

}  // namespace sw
