// Picks the fastest way to copy a plane, from its steps alone.
#include "kernels/copy/strided_copy.h"

#include <algorithm>
#include <cstdlib>

#include "kernels/copy/bytes.h"
#include "kernels/copy/shuffle.h"
#include "kernels/copy/transpose.h"

namespace sw {
namespace {

/// Below this many elements, planning a vector path costs more than it saves.
constexpr size_t kFewElements = 48;
/// A row of fewer elements does not repay a loop of its own.
constexpr size_t kShortRow = 8;

template <class Mover>
[[gnu::noinline]] void move_each(const Plane& to, const Plane& from, size_t rows, size_t cols, size_t width) {
  const Plane dst = to;
  const Plane src = from;
  for (size_t r = 0; r < rows; ++r) {
    char* target = dst.at(r);
    const char* source = src.at(r);
    const auto step = [&] {
      Mover::move(target, source, width);
      target += dst.col;
      source += src.col;
    };
    size_t left = cols;
    if constexpr (!std::is_same_v<Mover, LongMove>) {
      for (; left >= 4; left -= 4) step(), step(), step(), step();
    }
    for (; left != 0; --left) step();
  }
}

void move_elements(const Plane& dst, const Plane& src, size_t rows, size_t cols, size_t width) {
  const auto move = with_mover(width, []<class Mover>(Mover) { return &move_each<Mover>; });
  if (cols >= kShortRow || rows <= cols) return move(dst, src, rows, cols, width);
  // Short rows go column by column, in strips that stay in cache.
  constexpr size_t kStrip = 128;
  for (size_t r = 0; r < rows; r += kStrip) {
    move(dst.from(r).transposed(), src.from(r).transposed(), cols, std::min(kStrip, rows - r), width);
  }
}

/// Repeats one element of 1, 2, 4, 8 or 16 bytes along each row, which has at least 16 bytes.
void fill_rows(const Plane& dst, const Plane& src, size_t rows, size_t bytes, size_t width) {
  const Vec lanes = wasm_v128_and(wasm_i8x16_const(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15),
                                  wasm_i8x16_splat(static_cast<int8_t>(width - 1)));
  for (size_t r = 0; r < rows; ++r) {
    const Vec value = wasm_i8x16_swizzle(load(src.at(r)), lanes);
    char* target = dst.at(r);
    if (bytes >= 2 * LongMove::kBulk && wasm_i8x16_all_true(wasm_i8x16_eq(value, wasm_v128_load8_splat(src.at(r))))) {
      __builtin_memset(target, *src.at(r), bytes);
      continue;
    }
    size_t left = bytes;
    for (; left > 64; left -= 64, target += 64) {
      SW_UNROLL for (size_t i = 0; i < 64; i += 16) store(target + i, value);
    }
    for (; left > 16; left -= 16, target += 16) store(target, value);
    store(target + left - 16, value);
  }
}

/// Repeats the first `period` bytes until there are `bytes`, from a source that stays in cache.
void replicate(char* dst, size_t period, size_t bytes) {
  constexpr size_t kSource = 8 << 10;
  for (size_t done = period; done < bytes;) {
    const size_t length = std::min(period, bytes - done);
    copy_bytes(dst + done, dst, length);
    done += length;
    if (period < kSource) period = done;
  }
}

/// Packs strided 4-byte elements, with one store for four. Returns how many of each row it moved.
size_t pack_words(const Plane& dst, const Plane& src, size_t rows, size_t cols) {
  const Step step = src.col;
  for (size_t r = 0; r < rows; ++r) {
    char* target = dst.at(r);
    const char* source = src.at(r);
    for (size_t left = cols / 4; left != 0; --left, target += 16, source += 4 * step) {
      Vec words = wasm_v128_load32_zero(source);
      words = wasm_v128_load32_lane(source + step, words, 1);
      words = wasm_v128_load32_lane(source + 2 * step, words, 2);
      store(target, wasm_v128_load32_lane(source + 3 * step, words, 3));
    }
  }
  return cols / 4 * 4;
}

/// Packs every other 4-byte element of rows that have at least four.
void pack_even_words(const Plane& dst, const Plane& src, size_t rows, size_t cols) {
  const size_t last = 4 * cols - 16;
  for (size_t r = 0; r < rows; ++r) {
    char* const target = dst.at(r);
    const char* const source = src.at(r);
    const auto pack = [&](size_t i) { store(target + i, low_words(load(source + 2 * i), load(source + 2 * i + 16))); };
    for (size_t i = 0; i < last; i += 16) pack(i);
    pack(last);
  }
}

/// Moves into rows whose elements are adjacent. Returns how many of each row it moved.
size_t pack_rows(const Plane& dst, const Plane& src, size_t rows, size_t cols, size_t width) {
  const size_t bytes = cols * width;
  if (src.col == 0 && bytes >= 16 && 16 % width == 0) {
    fill_rows(dst, src, rows, bytes, width);
    return cols;
  }
  if (src.col == 0 && cols >= kFewElements) {
    move_elements(dst, src, rows, 1, width);
    for (size_t r = 0; r < rows; ++r) replicate(dst.at(r), width, bytes);
    return cols;
  }
  if (const size_t done = deinterleave(dst, src, rows, cols, width)) return done;
  if (can_transpose(src, rows, cols, width)) {
    transpose_plane(dst, src, rows, cols, width);
    return cols;
  }
  if (width == 4 && src.col == 8 && cols >= 4) {
    pack_even_words(dst, src, rows, cols);
    return cols;
  }
  const Step first = 0;
  if (const Shuffle shuffle(src.col, &first, 1, width); bytes >= 32 && shuffle.pays()) {
    size_t done = 0;
    for (size_t r = 0; r < rows; ++r) done = shuffle.run(dst.at(r), src.at(r), cols);
    return done;
  }
  if (cols > kShortRow && spilled_width(width) != width) {
    move_elements(dst, src, rows, cols - 1, spilled_width(width));
    return cols - 1;
  }
  return width == 4 && cols >= 16 ? pack_words(dst, src, rows, cols) : 0;
}

/// Moves into short rows that follow each other without gaps. Returns how many rows it moved.
size_t pack_short_rows(const Plane& dst, const Plane& src, size_t rows, size_t cols, size_t width) {
  if (cols * width <= 16) {
    Step columns[16];
    for (size_t c = 0; c < cols; ++c) columns[c] = times(c, src.col);
    if (const Shuffle shuffle(src.row, columns, cols, width); shuffle.pays())
      return shuffle.run(dst.data, src.data, rows);
  }
  return interleave(dst.data, src, rows, cols, width);
}

/// Transposes columns that have small gaps. Closing those first lets both steps move whole vectors.
[[gnu::noinline]] void pack_and_transpose(const Plane& dst, const Plane& src, size_t rows, size_t cols, size_t width) {
  constexpr size_t kBufferBytes = 16 << 10;
  alignas(16) char buffer[kBufferBytes + sizeof(Vec) * 4];
  const size_t band = std::min<size_t>(cols, 64 / width);
  const size_t height = kBufferBytes / width / band;
  for (size_t r = 0; r < rows; r += height) {
    const size_t length = std::min(height, rows - r);
    const Plane packed = dense_plane(buffer, length, width);
    for (size_t c = 0; c < cols; c += band) {
      move_plane(packed, src.from(r, c).transposed(), std::min(band, cols - c), length, width);
      move_plane(dst.from(r, c), packed.transposed(), length, std::min(band, cols - c), width);
    }
  }
}

}  // namespace

void copy_bytes(char* dst, const char* src, size_t count) {
  if (count != 0) with_mover(count, [&](auto mover) { mover.move(dst, src, count); });
}

void move_plane(Plane dst, Plane src, size_t rows, size_t cols, size_t width) {
  if (rows > 1 && dst.row == static_cast<Step>(width) && dst.col != dst.row) {
    std::swap(rows, cols);
    dst = dst.transposed();
    src = src.transposed();
  }
  // Contiguous rows are wide elements.
  while (cols == 1 || (dst.col == static_cast<Step>(width) && src.col == dst.col)) {
    width *= cols;
    if (rows == 1) return copy_bytes(dst.data, src.data, width);
    cols = std::exchange(rows, 1);
    dst = dst.transposed();
    src = src.transposed();
  }
  if (rows * cols >= kFewElements && dst.col == static_cast<Step>(width)) {
    if (rows > 1 && dst.row == times(cols, dst.col)) {
      if (src.row == 0) {
        move_plane(dst, src, 1, cols, width);
        return replicate(dst.data, cols * width, rows * cols * width);
      }
      if (const size_t done = pack_short_rows(dst, src, rows, cols, width)) {
        return move_elements(dst.from(done), src.from(done), rows - done, cols, width);
      }
    }
    const size_t gap = std::abs(src.row);
    if (4 % width == 0 && gap > width && gap <= 2 * width + 2 && std::abs(src.col) > 64 && rows >= kFewElements &&
        (width < 4 || cols <= 4))
      return pack_and_transpose(dst, src, rows, cols, width);
    const size_t done = pack_rows(dst, src, rows, cols, width);
    if (done == cols) return;
    dst = dst.from(0, done);
    src = src.from(0, done);
    cols -= done;
  }
  move_elements(dst, src, rows, cols, width);
}

}  // namespace sw
