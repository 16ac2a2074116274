#include "kernels/contour/runs.h"

#include <algorithm>
#include <bit>

#include "kernels/simd/advance.h"

namespace sw {
namespace {

/// A bit for each of 64 pixels, of which only `count` may be set.
SW_INLINE uint64_t set_bits(const char* pixels, size_t count) {
  const Vec parts[] = {load(pixels), load(pixels + 16), load(pixels + 32), load(pixels + 48)};
  uint64_t clear = 0;
  SW_UNROLL for (int i = 0; i < 4; ++i) clear |= uint64_t{wasm_i8x16_bitmask(wasm_i8x16_eq(parts[i], Vec{}))} << 16 * i;
  return count >= 64 ? ~clear : ~clear & ((uint64_t{1} << count) - 1);
}

}  // namespace

size_t mark_changes(uint64_t* words, const char* row, size_t width) {
  size_t count = 0;
  uint64_t before = 0;
  for (size_t x = 0; x <= width; x += 64, row = advanced(row, 64)) {
    const uint64_t bits = set_bits(row, width - x);
    *words = bits ^ (bits << 1 | before);
    count += std::popcount(*words++);
    before = bits >> 63;
  }
  return count;
}

void list_changes(int32_t* changes, const uint64_t* words, size_t count) {
  const int32_t* end = changes + count;
  for (int32_t x = 0; changes != end; x += 64) {
    for (uint64_t bits = *words++; bits != 0; bits &= bits - 1) *changes++ = x + std::countr_zero(bits);
  }
}

// In the order of their columns, the changes of both rows pair up. At one column a start comes before an end.
void link_changes(int32_t* next, const int32_t* changes, size_t upper, size_t lower, size_t end) {
  const size_t middle = lower;
  const auto take = [&] {
    const uint32_t above = upper < middle ? 2U * changes[upper] + upper % 2 : UINT32_MAX;
    const uint32_t below = lower < end ? 2U * changes[lower] + lower % 2 : UINT32_MAX;
    const size_t is_above = above < below ? 1 : 0;
    const size_t taken = is_above != 0 ? upper : lower;
    upper += is_above;
    lower += 1 - is_above;
    return taken;
  };
  for (size_t pairs = (end - upper) / 2; pairs != 0; --pairs) {
    const size_t left = take();
    const size_t right = take();
    const bool arrives_left = (left < middle) == (left % 2 == 0);
    next[arrives_left ? left : right] = static_cast<int32_t>(arrives_left ? right : left);
  }
}

void paint_runs(int32_t* row, size_t width, const int32_t* changes, const int32_t* labels, size_t count) {
  // What a stretch writes past its end, the next one writes over.
  const auto paint = [&](size_t x, size_t end, int32_t label) {
    const Vec four = wasm_i32x4_splat(label);
    for (; x < end && x + 16 <= width; x += 16) {
      int32_t* pixels = advanced(row, static_cast<Step>(x));
      SW_UNROLL for (size_t i = 0; i < 16; i += 4) store(pixels + i, four);
    }
    for (; x < end; ++x) row[x] = label;
  };
  size_t done = 0;
  for (size_t i = 0; i < count; ++i) {
    paint(done, changes[2 * i], 0);
    done = changes[2 * i + 1];
    paint(changes[2 * i], done, labels[i]);
  }
  paint(done, width, 0);
}

size_t first_set(const char* row, size_t width) {
  for (size_t x = 0; x < width; x += 64) {
    const char* pixels = advanced(row, static_cast<Step>(x));
    if (!wasm_v128_any_true(load(pixels) | load(pixels + 16) | load(pixels + 32) | load(pixels + 48))) continue;
    return std::min<size_t>(x + std::countr_zero(set_bits(pixels, 64)), width);
  }
  return width;
}

size_t end_of_set(const char* row, size_t from, size_t width) {
  for (size_t end = width; end > from;) {
    const size_t count = std::min<size_t>(end - from, 64);
    end -= count;
    if (const uint64_t bits = set_bits(row + end, count)) return end + std::bit_width(bits);
  }
  return from;
}

}  // namespace sw
