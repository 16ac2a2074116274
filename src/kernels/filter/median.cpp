#include "kernels/filter/median.h"

#include <algorithm>
#include <array>
#include <bit>

namespace sw {
namespace {

template <size_t kCount>
using Ranks = std::array<Vec, kCount>;

template <size_t kCount, size_t kFrom>
SW_INLINE Ranks<kCount> part_of(const Ranks<kFrom>& values, size_t first, size_t step) {
  Ranks<kCount> part{};
  SW_UNROLL for (size_t i = 0; i != kCount; ++i) part[i] = values[first + i * step];
  return part;
}

template <size_t kCount>
SW_INLINE Ranks<kCount> load_ranks(const char* first, Step pitch) {
  Ranks<kCount> ranks;
  SW_UNROLL for (size_t i = 0; i < kCount; ++i) ranks[i] = load(first + times(i, pitch));
  return ranks;
}

template <size_t kCount>
SW_INLINE void store_ranks(char* first, Step pitch, const Ranks<kCount>& ranks) {
  SW_UNROLL for (size_t i = 0; i < kCount; ++i) store(first + times(i, pitch), ranks[i]);
}

/// The compiler drops the comparisons whose ranks are never used.
template <bool kIsFloat>
struct Network {
  SW_INLINE static Vec low(Vec a, Vec b) { return kIsFloat ? wasm_f32x4_pmin(a, b) : wasm_u8x16_min(a, b); }
  SW_INLINE static Vec high(Vec a, Vec b) { return kIsFloat ? wasm_f32x4_pmax(b, a) : wasm_u8x16_max(a, b); }
  SW_INLINE static Vec middle(Vec a, Vec b, Vec c) { return high(low(a, b), low(high(a, b), c)); }

  /// Batcher's odd-even merge.
  template <size_t kA, size_t kB>
  SW_INLINE static Ranks<kA + kB> merged(const Ranks<kA>& a, const Ranks<kB>& b) {
    if constexpr (kA == 0) {
      return b;
    } else if constexpr (kB == 0) {
      return a;
    } else if constexpr (kA + kB == 2) {
      return {low(a[0], b[0]), high(a[0], b[0])};
    } else {
      const auto even = merged(part_of<(kA + 1) / 2>(a, 0, 2), part_of<(kB + 1) / 2>(b, 0, 2));
      const auto odd = merged(part_of<kA / 2>(a, 1, 2), part_of<kB / 2>(b, 1, 2));
      Ranks<kA + kB> all{even[0]};
      all.back() = even.size() > odd.size() ? even.back() : odd.back();
      SW_UNROLL for (size_t i = 0; 2 * i + 2 < kA + kB; ++i) {
        all[2 * i + 1] = low(odd[i], even[i + 1]);
        all[2 * i + 2] = high(odd[i], even[i + 1]);
      }
      return all;
    }
  }

  template <size_t kCount>
  SW_INLINE static Ranks<kCount> sorted(const Ranks<kCount>& values) {
    if constexpr (kCount == 1) {
      return values;
    } else {
      return merged(sorted(part_of<(kCount + 1) / 2>(values, 0, 2)), sorted(part_of<kCount / 2>(values, 1, 2)));
    }
  }

  template <size_t kSize>
  static void sort_columns(char* lines, Step pitch, LineTaps rows, size_t bytes) {
    const auto sources = rows.lines<kSize>();
    for (size_t done = 0; done < bytes; done += 16) {
      Ranks<kSize> column;
      SW_UNROLL for (size_t i = 0; i < kSize; ++i) column[i] = load(sources[i] + done);
      store_ranks(lines + done, pitch, sorted(column));
    }
  }

  static void select_of_nine(char* dst, char* lines, Step pitch, Step pixel, size_t bytes) {
    for (size_t done = 0; done < bytes; done += 16) {
      const auto [a, b, c] = load_ranks<3>(lines + done, pixel);
      const auto [d, e, f] = load_ranks<3>(lines + done + pitch, pixel);
      const auto [g, h, i] = load_ranks<3>(lines + done + 2 * pitch, pixel);
      store(dst + done, middle(high(high(a, b), c), middle(d, e, f), low(low(g, h), i)));
    }
  }

  /// `kPairs` pairs of columns, merged.
  template <size_t kSize, size_t kPairs>
  SW_INLINE static auto merged_pairs(const char* pairs, Step pitch, Step pixel) {
    const auto first = load_ranks<2 * kSize>(pairs, pitch);
    if constexpr (kPairs == 1) {
      return first;
    } else {
      return merged(merged_pairs<kSize, kPairs - 1>(pairs + 2 * pixel, pitch, pixel), first);
    }
  }

  /// Neighbouring columns are merged once too. A window is then some pairs and one column.
  template <size_t kSize>
  static void select(char* dst, char* lines, Step pitch, Step pixel, size_t bytes) {
    char* pairs = lines + times(kSize, pitch);
    for (size_t done = 0; done < bytes + (kSize - 3) * pixel; done += 16) {
      store_ranks(pairs + done, pitch,
                  merged(load_ranks<kSize>(lines + done, pitch), load_ranks<kSize>(lines + done + pixel, pitch)));
    }
    constexpr size_t kRank = kSize * kSize / 2;
    for (size_t done = 0; done < bytes; done += 16) {
      const auto most = merged_pairs<kSize, kSize / 2>(pairs + done, pitch, pixel);
      const auto last = load_ranks<kSize>(lines + done + times(kSize - 1, pixel), pitch);
      Vec median = most[kRank];
      SW_UNROLL for (size_t i = 0; i < kSize; ++i) median = low(median, high(most[kRank - 1 - i], last[i]));
      store(dst + done, median);
    }
  }
};

/// For each of 16 bins, how many values of a window lie in it or below it. A column has the same in bytes.
struct Counts {
  Vec low, high;

  SW_INLINE void add(const char* column) {
    low = wasm_i16x8_add(low, wasm_u16x8_load8x8(column));
    high = wasm_i16x8_add(high, wasm_u16x8_load8x8(column + 8));
  }
  SW_INLINE void remove(const char* column) {
    low = wasm_i16x8_sub(low, wasm_u16x8_load8x8(column));
    high = wasm_i16x8_sub(high, wasm_u16x8_load8x8(column + 8));
  }
  /// The bin of the value with this rank.
  SW_INLINE size_t bin_of(size_t rank) const {
    const Vec ranks = wasm_u16x8_splat(rank);
    const Vec above = wasm_i8x16_narrow_i16x8(wasm_u16x8_le(low, ranks), wasm_u16x8_le(high, ranks));
    return std::popcount(wasm_i8x16_bitmask(above));
  }
};

/// Counts a row in the columns, or with `sign` -1 takes it out. `pitch` bytes of coarse bins are followed by as many
/// for the fine bins of each.
[[gnu::noinline]] void count_row(char* histograms, size_t pitch, const char* row, const Step* columns, int8_t sign) {
  alignas(32) char steps[32];
  store(steps, Vec{});
  store(steps + 16, wasm_i8x16_splat(sign));
  for (char *coarse = histograms, *end = coarse + pitch; coarse != end; coarse += 16) {
    const size_t value = read<uint8_t>(row + *columns++);
    char* fine = coarse + (1 + value / 16) * pitch;
    store(coarse, wasm_i8x16_add(load(coarse), load(steps + 16 - value / 16)));
    store(fine, wasm_i8x16_add(load(fine), load(steps + 16 - value % 16)));
  }
}

/// The fine counts of a bin are brought up to date only when the median falls in it.
void select_row(char* dst, Step step, const char* histograms, size_t pitch, size_t size) {
  const size_t span = 16 * size;
  const size_t rank = size * size / 2;
  Counts coarse{};
  Counts fine[16];
  // Where the window ended when each was last used.
  size_t ends[16] = {};
  alignas(16) uint16_t below[24] = {};
  for (size_t end = 16; end < span; end += 16) coarse.add(histograms + end - 16);
  for (size_t end = span; end <= pitch; end += 16, dst += step) {
    coarse.add(histograms + end - 16);
    const size_t bin = coarse.bin_of(rank);
    store(below + 8, coarse.low);
    store(below + 16, coarse.high);
    coarse.remove(histograms + end - span);
    const char* columns = histograms + (1 + bin) * pitch;
    Counts counts{};
    if (2 * (end - ends[bin]) > span) {
      for (size_t at = end - span; at != end; at += 16) counts.add(columns + at);
    } else {
      counts = fine[bin];
      for (size_t at = ends[bin]; at != end; at += 16) {
        counts.add(columns + at);
        counts.remove(columns + at - span);
      }
    }
    fine[bin] = counts;
    ends[bin] = end;
    *dst = static_cast<char>(16 * bin + counts.bin_of(rank - below[7 + bin]));
  }
}

}  // namespace

MedianNetwork median_network(int size, bool is_float) {
  using Bytes = Network<false>;
  using Floats = Network<true>;
  if (is_float) {
    if (size == 3) return {Floats::sort_columns<3>, Floats::select_of_nine};
    if (size == 5) return {Floats::sort_columns<5>, Floats::select<5>};
    return {};
  }
  if (size == 3) return {Bytes::sort_columns<3>, Bytes::select_of_nine};
  if (size == 5) return {Bytes::sort_columns<5>, Bytes::select<5>};
  if (size == 7) return {Bytes::sort_columns<7>, Bytes::select<7>};
  return {};
}

void median_by_histograms(const Plane& dst, LineTaps rows, const Step* columns, size_t width, size_t size,
                          char* histograms) {
  const size_t pitch = 16 * width;
  __builtin_memset(histograms, 0, kHistogramBytes * width);
  for (size_t y = 0; y < rows.count; ++y) {
    count_row(histograms, pitch, rows.at(y, 0), columns, 1);
    if (y + 1 < size) continue;
    select_row(dst.at(y + 1 - size), dst.col, histograms, pitch, size);
    count_row(histograms, pitch, rows.at(y + 1 - size, 0), columns, -1);
  }
}

}  // namespace sw
