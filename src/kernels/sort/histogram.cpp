#include "kernels/sort/histogram.h"

#include <algorithm>
#include <bit>

#include "kernels/simd/advance.h"
#include "kernels/simd/lanes.h"

namespace sw {
namespace {

SW_INLINE bool is_row_less(const char* a, const char* b, size_t width, size_t bytes) {
  // Vectors find the first byte that differs, and the key that holds it decides.
  for (size_t i = 0; i < bytes; i += 16) {
    const uint32_t differing = wasm_i8x16_bitmask(wasm_i8x16_eq(load(a + i), load(b + i))) ^ 0xFFFF;
    if (differing == 0) continue;
    i += std::countr_zero(differing) & ~(width - 1);
    const size_t excess = 64 - 8 * width;
    return i < bytes && read<int64_t>(a + i) << excess < read<int64_t>(b + i) << excess;
  }
  return false;
}

template <class T>
void add_weights_as(char* totals, const uint32_t* bins, const char* weights, size_t count) {
  for (size_t i = 0; i < count; ++i) reinterpret_cast<T*>(totals)[bins[i]] += read<T>(weights + i * sizeof(T));
}

/// Writes garbage up to a whole vector, and one more.
template <class T>
void find_even_bins(uint32_t* found, const EvenBins& bins, const char* values, size_t count) {
  using V = math::Lanes<T>;
  const auto all = [](double value) { return math::splat<V>(static_cast<T>(value)); };
  const V lowest = all(bins.lowest);
  const V highest = all(bins.highest);
  const V multiplier = all(bins.multiplier);
  const V divisor = all(bins.divisor);
  const Vec outside = wasm_u32x4_splat(bins.count);
  const Vec last = wasm_u32x4_splat(bins.count - 1);
  for (size_t i = 0; i < count; i += 16 / sizeof(T)) {
    const V x = read<V>(values + i * sizeof(T));
    const auto place = math::as<Vec>((x - lowest) * multiplier / divisor);
    const Vec bin = sizeof(T) == 4 ? wasm_i32x4_trunc_sat_f32x4(place) : wasm_i32x4_trunc_sat_f64x2_zero(place);
    const auto inside = math::as<Vec>((x >= lowest) & (x <= highest));
    store(found + i,
          wasm_v128_bitselect(wasm_u32x4_min(bin, last), outside, sizeof(T) == 4 ? inside : low_words(inside, inside)));
  }
}

}  // namespace

void sort_rows(int64_t* order, int64_t* spare, const char* keys, size_t width, size_t rows, size_t cols) {
  // Merges go back and forth, so they start in the buffer that makes them end in `order`.
  if (std::bit_width(rows - 1) % 2 != 0) std::swap(order, spare);
  for (size_t i = 0; i < rows; ++i) order[i] = i;
  const size_t bytes = cols * width;
  const auto row = [&](size_t i) { return keys + static_cast<size_t>(order[i]) * bytes; };
  for (size_t length = 1; length < rows; length *= 2, std::swap(order, spare)) {
    for (size_t next = 0; next < rows;) {
      const size_t middle = std::min(next + length, rows);
      const size_t end = std::min(middle + length, rows);
      for (size_t left = next, right = middle; next < end; ++next) {
        const bool takes_right = left == middle || (right < end && is_row_less(row(right), row(left), width, bytes));
        spare[next] = order[takes_right ? right++ : left++];
      }
    }
  }
}

void number_runs(int64_t* numbers, const char* starts, const int64_t* places, size_t count) {
  int64_t run = -1;
  for (size_t i = 0; i < count; ++i) numbers[places != nullptr ? places[i] : i] = run += starts[i];
}

void add_weights(char* totals, DType dtype, const uint32_t* bins, const char* weights, size_t count) {
  (dtype == DType::Float32 ? add_weights_as<float> : add_weights_as<double>)(totals, bins, weights, count);
}

void count_bins(int64_t* counts, const uint32_t* bins, uint32_t lowest, size_t count) {
  // No count reaches 2^32, so only the lower word changes.
  auto* words = reinterpret_cast<uint32_t*>(counts);
  for (; count >= 8; count -= 8, bins += 8) {
    uint32_t eight[8];
    SW_UNROLL for (size_t i = 0; i < 8; ++i) eight[i] = bins[i] - lowest;
    SW_UNROLL for (const uint32_t bin : eight)++ words[2 * bin];
  }
  for (size_t i = 0; i < count; ++i) ++words[2 * (bins[i] - lowest)];
}

void count_bytes(int64_t* counts, const char* values, size_t count) {
  // Neighbours are often equal. In tables of their own, none waits for the one before.
  uint32_t tables[4][256] = {};
  const auto* bytes = reinterpret_cast<const uint8_t*>(values);
  for (; count >= 8; count -= 8, bytes = advanced(bytes, 8)) {
    SW_UNROLL for (size_t i = 0; i < 8; ++i)++ tables[i % 4][bytes[i]];
  }
  while (count != 0) ++tables[0][bytes[--count]];
  for (size_t bin = 0; bin < 256; ++bin) {
    if (const uint32_t total = tables[0][bin] + tables[1][bin] + tables[2][bin] + tables[3][bin]) counts[bin] += total;
  }
}

void count_even_bins(int64_t* counts, const EvenBins& bins, const char* values, DType dtype, size_t count) {
  constexpr size_t kStretch = 512;
  uint32_t found[kStretch + 4];
  for (size_t done = 0; done < count; done += kStretch) {
    const size_t size = std::min(kStretch, count - done);
    (dtype == DType::Float32 ? find_even_bins<float> : find_even_bins<double>)(found, bins,
                                                                               values + done * width_of(dtype), size);
    count_bins(counts, found, 0, size);
  }
}

}  // namespace sw
