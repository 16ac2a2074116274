#include <algorithm>

#include "kernels/reduce/reduce.h"
#include "kernels/reduce/reduce_loop.h"

namespace sw::reducers {
namespace {

/// Finds the largest element. For the smallest, it flips the bits that reverse the order.
template <class T>
struct Extreme : Sum<T> {
  using State = Lanes<T>;
  using Mask = math::Bits<State>;
  using Sum<T>::kLanes;
  static constexpr bool kRounds = false;
  static constexpr bool kIsFloat = std::is_floating_point_v<T>;

  Vec flip{};

  SW_INLINE Extreme(const Tile& tile, size_t line) : Sum<T>(tile, line) {
    if (tile.smallest) flip = kIsFloat ? constant<std::conditional_t<sizeof(T) == 4, float, double>(-0.0)>() : ~flip;
  }
  SW_INLINE static bool only_accumulates(const Tile& tile) { return !tile.locates; }
  SW_INLINE Vec neutral() const {
    if constexpr (kIsFloat) return constant<-std::numeric_limits<T>::infinity()>() ^ flip;
    if constexpr (std::is_signed_v<T>) return constant<std::numeric_limits<T>::lowest()>() ^ flip;
    return flip;
  }
  SW_INLINE State term(Vec x, Vec /*other*/ = {}) const { return as<State>(x ^ flip); }
  SW_INLINE static Mask is_nan(State x) { return x != x; }  // NOLINT(misc-redundant-expression)
  SW_INLINE static State merge(State a, State b) { return math::nan_where(is_nan(b), math::at_least(a, b)); }

  /// `best` is the extreme of the elements around `src`, so a NaN among them matches it.
  SW_INLINE static Mask matches(const char* src, State best) {
    const auto x = as<State>(load(src));
    return (x == best) | is_nan(x);
  }

  SW_INLINE static uint32_t bits_of(Mask mask) {
    if constexpr (sizeof(T) == 1) return wasm_i8x16_bitmask(as<Vec>(mask));
    return sizeof(T) == 4 ? wasm_i32x4_bitmask(as<Vec>(mask)) : wasm_i64x2_bitmask(as<Vec>(mask));
  }

  SW_INLINE void finish(const Tile& tile, size_t line, const char* src, State state) const {
    char* total = tile.accumulators + line * sizeof(T);
    char* positions = tile.accumulators + kAccumulatorBytes + line * sizeof(uint32_t);
    if (!tile.across) state = reduce_lanes(state, merge);
    Mask better = ~Mask{};
    if (!tile.is_first) {
      const State before = term(load(total));
      better = ~((state <= before) | is_nan(before));
      state = merge(before, state);
    }
    state = term(as<Vec>(state));
    if (tile.across) {
      store(total, as<Vec>(state));
      if (tile.locates && math::any(better)) locate_across(tile, src, state, better, positions);
      return;
    }
    write(total, state[0]);
    if (!tile.locates || better[0] == 0) return;
    const State best = state[0] - State{};
    // The end of a search cannot be predicted, so it looks at a stretch of 64 lanes at a time.
    size_t offset = 0;
    uint64_t found = 0;
    for (const size_t bytes = tile.length * sizeof(T);; offset += 64 * sizeof(T)) {
      for (size_t i = (std::min(bytes - offset, 64 * sizeof(T)) + 15) / 16; i-- != 0;)
        found = found << kLanes | bits_of(matches(src + offset + 16 * i, best));
      if (found != 0) break;
    }
    offset += __builtin_ctzll(found) * sizeof(T);
    write(total, read<T>(src + offset));
    write<uint32_t>(positions, tile.position + offset / sizeof(T));
  }

  SW_INLINE static void locate_across(const Tile& tile, const char* src, State best, Mask better, char* positions) {
    Mask passed{};
    Mask pending = ~Mask{};
    for (size_t left = tile.length - 1; left != 0; --left, src += tile.src.step) {
      pending &= ~matches(src, best);
      passed -= pending;
    }
    // Lanes of lines that are not better become negative.
    const Vec rows = as<Vec>(passed | ~better);
    const auto update = [&](size_t i, Vec row) {
      const Vec position = wasm_i32x4_add(row, wasm_i32x4_splat(tile.position));
      if constexpr (sizeof(T) == 8) {
        const Vec before = wasm_v128_load64_zero(positions);
        wasm_v128_store64_lane(positions, wasm_v128_bitselect(before, position, wasm_i32x4_shr(row, 31)), 0);
      } else {
        store(positions + 16 * i, wasm_v128_bitselect(load(positions + 16 * i), position, wasm_i32x4_shr(row, 31)));
      }
    };
    if constexpr (sizeof(T) == 1) {
      SW_UNROLL for (size_t half = 0; half < 2; ++half) {
        const Vec words = half == 0 ? wasm_i16x8_extend_low_i8x16(rows) : wasm_i16x8_extend_high_i8x16(rows);
        update(2 * half, wasm_i32x4_extend_low_i16x8(words));
        update(2 * half + 1, wasm_i32x4_extend_high_i16x8(words));
      }
    } else {
      update(0, sizeof(T) == 8 ? low_words(rows, rows) : rows);
    }
  }
};

/// The same for float16, compared as integers that are in the same order. It cannot locate.
struct HalfExtreme : Sum<int16_t> {
  static constexpr bool kIsCommon = false;

  Vec size_bits = constant<0x7FFF7FFF>();
  Vec infinity = constant<0x7C007C00>();
  Vec flip;

  SW_INLINE HalfExtreme(const Tile& tile, size_t line) : Sum(tile, line), flip(tile.smallest ? ~size_bits : Vec{}) {}
  SW_INLINE Vec neutral() const { return (infinity | ~size_bits) ^ flip; }
  SW_INLINE State term(Vec x, Vec /*other*/ = {}) const {
    // A NaN loses its sign, which puts it above infinity.
    const Vec size = x & size_bits;
    const Vec is_negative = wasm_v128_andnot(wasm_i16x8_shr(x ^ flip, 15), wasm_i16x8_gt(size, infinity));
    return as<State>(size ^ is_negative);
  }
  SW_INLINE static State merge(State a, State b) { return math::at_least(a, b); }
  SW_INLINE void finish(const Tile& tile, size_t line, const char* /*src*/, State state) const {
    char* total = tile.accumulators + line * sizeof(int16_t);
    if (!tile.across) state = reduce_lanes(state, merge);
    if (!tile.is_first) state = merge(state, term(load(total)));
    const Vec key = as<Vec>(state);
    const Vec result = key ^ (wasm_i16x8_shr(key, 15) & size_bits) ^ flip;
    tile.across ? store(total, result) : wasm_v128_store16_lane(total, result, 0);
  }
};

}  // namespace

Reducer extreme(DType dtype, bool smallest) {
  TileKernel kernel = for_floats<Extreme>(dtype);
  if (dtype == DType::Float16) kernel = reduce<HalfExtreme>;
  if (dtype == DType::UInt8) kernel = reduce<Extreme<uint8_t>>;
  if (dtype == DType::Int32) kernel = reduce<Extreme<int32_t>>;
  if (dtype == DType::Int64) kernel = reduce<Extreme<int64_t>>;
  return {.reduce = kernel, .merge = kernel, .smallest = smallest};
}

}  // namespace sw::reducers
