#include "kernels/reduce/scan.h"

#include <algorithm>
#include <cmath>

#include "kernels/simd/math.h"

namespace sw {
namespace {

using math::as;
using math::F64;

template <class T, bool kMultiplies>
struct Scan {
  static constexpr bool kWidens = sizeof(T) == 4;
  using Total = std::conditional_t<kWidens, double, T>;
  using Accumulators = math::Lanes<Total>;

  template <class V>
  SW_INLINE static V combine(V a, V b) {
    return kMultiplies ? a * b : a + b;
  }
  SW_INLINE static Accumulators identity() {
    return kMultiplies ? as<Accumulators>(constant<Total{1}>()) : Accumulators{};
  }
  SW_INLINE static Accumulators load_two(const char* src) {
    return as<Accumulators>(kWidens ? wasm_f64x2_promote_low_f32x4(wasm_v128_load64_zero(src)) : load(src));
  }
  SW_INLINE static Vec narrowed(Accumulators x) {
    return kWidens ? wasm_f32x4_demote_f64x2_zero(as<Vec>(x)) : as<Vec>(x);
  }

  /// Four float32 at a time, so that only one step in four waits for the last. In float64, regrouping them is harmless.
  SW_INLINE static F64 four_along(char* dst, const char* src, F64 carry) {
    const auto upper = [](F64 x) { return F64{x[1], x[1]}; };
    const auto scanned = [](F64 x) { return combine(x, as<F64>(zip_low<8>(as<Vec>(identity()), as<Vec>(x)))); };
    const F64 low = scanned(load_two(src));
    const F64 high = combine(upper(low), scanned(load_two(src + 8)));
    store(dst, zip_low<8>(narrowed(combine(carry, low)), narrowed(combine(carry, high))));
    return combine(carry, upper(high));
  }

  static void along(const Tile tile) {
    for (size_t line = 0; line < tile.lines; ++line) {
      const char* src = tile.src.data + times(line, tile.src.step);
      char* dst = tile.other.data + times(line, tile.other.step);
      char* kept = tile.accumulators + line * sizeof(Total);
      Total total = tile.is_first ? Total{kMultiplies} : read<Total>(kept);
      size_t left = tile.length;
      if constexpr (kWidens) {
        F64 carry{total, total};
        for (; left >= 4; left -= 4, src += 16, dst += 16) carry = four_along(dst, src, carry);
        total = carry[0];
      }
      for (; left != 0; --left, src += sizeof(T), dst += sizeof(T)) {
        total = combine<Total>(total, read<T>(src));
        write(dst, static_cast<T>(total));
      }
      write(kept, total);
    }
  }

  /// Scans `length` elements of the lines of one vector.
  SW_INLINE static void down(const Tile& tile, size_t offset, size_t length, size_t bytes) {
    char* const kept = tile.accumulators + (kWidens ? 2 : 1) * offset;
    const char* src = tile.src.data + offset;
    char* dst = tile.other.data + offset;
    auto low = read<Accumulators>(kept);
    auto high = read<Accumulators>(kept + 16);
    for (; length != 0; --length, src += tile.src.step, dst += tile.other.step) {
      low = combine(low, load_two(src));
      if constexpr (kWidens) high = combine(high, load_two(src + 8));
      const Vec result = kWidens ? zip_low<8>(narrowed(low), narrowed(high)) : narrowed(low);
      bytes >= 16 ? store(dst, result) : store_part(dst, result, bytes);
    }
    write(kept, low);
    if constexpr (kWidens) write(kept + 16, high);
  }

  static void across(Tile tile) {
    const size_t bytes = tile.lines * sizeof(T);
    for (size_t i = 0; tile.is_first && i < __builtin_align_up(tile.lines, 16 / sizeof(T)); i += 2)
      write(tile.accumulators + 8 * i, identity());
    // Long runs of float32 are written one after the other, which memory takes faster.
    const size_t whole = kWidens && tile.is_wide ? bytes / 16 * 16 : 0;
    for (size_t offset = whole; offset < bytes; offset += 16) down(tile, offset, tile.length, bytes - offset);
    for (size_t left = whole != 0 ? tile.length : 0; left != 0; --left) {
      for (size_t offset = 0; offset < whole; offset += 16) down(tile, offset, 1, 16);
      tile.src.data += tile.src.step;
      tile.other.data += tile.other.step;
    }
  }

  static void run(const Tile& tile) { tile.across ? across(tile) : along(tile); }
};

template <class T>
TileKernel scan_of(bool multiplies) {
  return multiplies ? Scan<T, true>::run : Scan<T, false>::run;
}

}  // namespace

TileKernel scan_kernel(DType dtype, bool multiplies) {
  if (dtype == DType::Int64) return scan_of<int64_t>(multiplies);
  return dtype == DType::Float32 ? scan_of<float>(multiplies) : scan_of<double>(multiplies);
}

// The sum is kept relative to the largest element so far. No exponential or logarithm then waits for an earlier one.
// It leaves out the 1 of that element, which would round small terms away.
void log_sum_exp_scan(const Tile& tile) {
  const Step src_step = tile.across ? tile.src.step : 8;
  const Step dst_step = tile.across ? tile.other.step : 8;
  for (size_t line = 0; line < tile.lines; ++line) {
    const char* src = tile.src.data + times(line, tile.across ? 8 : tile.src.step);
    char* dst = tile.other.data + times(line, tile.across ? 8 : tile.other.step);
    char* kept = tile.accumulators + 8 * line;
    double peak = tile.is_first ? -math::kInfinity : read<double>(kept);
    double sum = tile.is_first ? -1 : read<double>(kept + kAccumulatorBytes);
    constexpr size_t kStretch = 64;
    for (size_t done = 0; done < tile.length; done += kStretch) {
      const size_t count = std::min(kStretch, tile.length - done);
      double peaks[kStretch + 1];
      double terms[kStretch];
      peaks[0] = peak;
      terms[(count - 1) | 1] = 1;
      for (size_t i = 0; i < count; ++i, src += src_step) {
        const auto x = read<double>(src);
        terms[i] = x == peak ? 0 : -std::abs(x - peak);
        peaks[i + 1] = peak = x > peak ? x : peak;
      }
      for (size_t i = 0; i < count; i += 2) write(terms + i, math::exp(read<F64>(terms + i)));
      for (size_t i = 0; i < count; ++i)
        terms[i] = sum = peaks[i + 1] > peaks[i] ? (sum + 1) * terms[i] : sum + terms[i];
      for (size_t i = 0; i < count; i += 2) {
        const auto others = read<F64>(terms + i);
        const F64 all = others + 1;
        // The second term puts back what the addition rounded off.
        write(terms + i, math::log(all) + (others - (all - 1)) / all);
      }
      for (size_t i = 0; i < count; ++i, dst += dst_step) write(dst, peaks[i + 1] + terms[i]);
    }
    write(kept, peak);
    write(kept + kAccumulatorBytes, sum);
  }
}

}  // namespace sw
