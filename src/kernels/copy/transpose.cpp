#include "kernels/copy/transpose.h"

#include <algorithm>
#include <cstdlib>

#include "kernels/copy/bytes.h"

namespace sw {
namespace {

/// Turns `kCount` vectors of one column each into vectors of rows, by log2(kCount) perfect shuffles.
template <size_t kWidth, size_t kCount>
SW_INLINE void weave(Vec (&v)[kCount]) {
  SW_UNROLL for (size_t round = 1; round < kCount; round *= 2) {
    Vec next[kCount];
    SW_UNROLL for (size_t i = 0; i < kCount / 2; ++i) {
      next[2 * i] = zip_low<kWidth>(v[i], v[i + kCount / 2]);
      next[2 * i + 1] = zip_high<kWidth>(v[i], v[i + kCount / 2]);
    }
    SW_UNROLL for (size_t i = 0; i < kCount; ++i) v[i] = next[i];
  }
}

template <size_t kWidth>
void transpose_tiles(const Plane dst, const Plane src, size_t rows, size_t cols) {
  constexpr size_t kSide = 16 / kWidth;
  // The last tile each way overlaps the one before it, so there are no partial tiles.
  for (size_t row = 0; row < rows; row += kSide) {
    const size_t r = std::min(row, rows - kSide);
    for (size_t col = 0; col < cols; col += kSide) {
      const size_t c = std::min(col, cols - kSide);
      const char* source = src.data + r * kWidth + times(c, src.col);
      char* target = dst.data + times(r, dst.row) + c * kWidth;
      Vec tile[kSide];
      SW_UNROLL for (size_t i = 0; i < kSide; ++i) tile[i] = load(source + times(i, src.col));
      weave<kWidth>(tile);
      SW_UNROLL for (size_t i = 0; i < kSide; ++i) store(target + times(i, dst.row), tile[i]);
    }
  }
}

template <size_t kWidth, size_t kCols>
size_t interleave_columns(char* dst, const Plane src, size_t rows) {
  constexpr size_t kSide = 16 / kWidth;
  constexpr size_t kWoven = kCols == 2 ? 2 : 4;
  // Three columns are woven as four. Each store then spills the 4 unused bytes onto what is written next.
  constexpr size_t kSpareRows = kCols == 3 ? 2 : 0;
  alignas(16) uint8_t picks[16] = {};
  SW_UNROLL for (size_t i = 0; i < 12; ++i) picks[i] = i + i / (3 * kWidth) * kWidth;
  size_t r = 0;
  for (; r + kSide + kSpareRows <= rows; r += kSide) {
    Vec v[kWoven];
    SW_UNROLL for (size_t c = 0; c < kWoven; ++c) v[c] =
        load(src.data + r * kWidth + times(std::min(c, kCols - 1), src.col));
    weave<kWidth>(v);
    SW_UNROLL for (const Vec woven : v) {
      store(dst, kCols == 3 && kWidth < 4 ? wasm_i8x16_swizzle(woven, load(picks)) : woven);
      dst += 16 * kCols / kWoven;
    }
  }
  return r;
}

template <size_t kWidth>
size_t interleave_width(char* dst, const Plane& src, size_t rows, size_t cols) {
  if (cols == 2) return interleave_columns<kWidth, 2>(dst, src, rows);
  if (cols == 3) return interleave_columns<kWidth, 3>(dst, src, rows);
  return cols == 4 ? interleave_columns<kWidth, 4>(dst, src, rows) : 0;
}

/// Each load holds one word of every row, once `picks` has sorted its bytes. Four loads are then transposed as words.
template <bool kSorts>
void deinterleave_words(const Plane dst, const Plane src, size_t rows, size_t cols, size_t width, Vec picks) {
  const Step step = times(4 / width, src.col);
  const char* source = src.data;
  char* target = dst.data;
  for (size_t left = cols * width / 16; left != 0; --left, target += 16) {
    Vec words[4];
    SW_UNROLL for (Vec& word : words) {
      word = kSorts ? wasm_i8x16_swizzle(load(source), picks) : load(source);
      source += step;
    }
    weave<4>(words);
    store(target, words[0]);
    store(target + dst.row, words[1]);
    if (rows > 2) store(target + 2 * dst.row, words[2]);
    if (rows > 3) store(target + 3 * dst.row, words[3]);
  }
}

}  // namespace

bool can_transpose(const Plane& src, size_t rows, size_t cols, size_t width) {
  const auto step = static_cast<Step>(width);
  return (src.row == step || src.row == -step) && 8 % width == 0 && std::min(rows, cols) >= 16 / width;
}

void transpose_plane(Plane dst, Plane src, size_t rows, size_t cols, size_t width) {
  if (src.row < 0) {
    dst = {dst.at(rows - 1), dst.col, -dst.row};
    src = {src.at(rows - 1), src.col, -src.row};
  }
  const auto transpose = width == 1   ? transpose_tiles<1>
                         : width == 2 ? transpose_tiles<2>
                         : width == 4 ? transpose_tiles<4>
                                      : transpose_tiles<8>;
  // Columns whose distance is a multiple of a large power of two evict each other from the cache before they are used
  // up. So each is first copied, whole, into a buffer.
  constexpr size_t kBufferBytes = 32 << 10;
  constexpr Step kAliasing = 512;
  const size_t column_bytes = rows * width;
  if (src.col % kAliasing != 0 || cols <= 8 || column_bytes <= 16 || cols * column_bytes > kBufferBytes)
    return transpose(dst, src, rows, cols);
  alignas(64) char buffer[kBufferBytes];
  for (size_t c = 0; c < cols; ++c) copy_bytes(buffer + c * column_bytes, src.at(0, c), column_bytes);
  transpose(dst, {buffer, static_cast<Step>(column_bytes), src.row}, rows, cols);
}

size_t interleave(char* dst, const Plane& src, size_t rows, size_t cols, size_t width) {
  if (src.row != static_cast<Step>(width)) return 0;
  if (width == 1) return interleave_width<1>(dst, src, rows, cols);
  if (width == 2) return interleave_width<2>(dst, src, rows, cols);
  return width == 4 ? interleave_width<4>(dst, src, rows, cols) : 0;
}

size_t deinterleave(const Plane& dst, const Plane& src, size_t rows, size_t cols, size_t width) {
  const bool is_in_reach =
      width == 4 || (width < 3 && static_cast<size_t>(src.col) < 16 && (4 / width - 1) * src.col + rows * width <= 16);
  if (rows < 2 || rows > 4 || src.row != static_cast<Step>(width) || !is_in_reach) return 0;
  const Vec rows_of_bytes = wasm_i8x16_const(0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3);
  const auto step = static_cast<uint32_t>(src.col);
  const Vec picks = wasm_i32x4_add(wasm_i8x16_shl(rows_of_bytes, width - 1),
                                   wasm_u32x4_splat(width == 1 ? step * 0x03020100 : step * 0x01010000 + 0x01000100));
  (width == 4 ? deinterleave_words<false> : deinterleave_words<true>)(dst, src, rows, cols, width, picks);
  return cols * width / 16 * 16 / width;
}

}  // namespace sw
