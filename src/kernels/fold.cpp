// One loop serves both directions: it folds vectors that lie a fixed step apart. Along a line, the lanes are then
// folded too; across lines, they are the totals.
#include "kernels/fold.h"

#include <algorithm>

#include "kernels/half.h"
#include "kernels/lanes.h"

namespace sw {
namespace {

using math::as;
using math::Lanes;

/// The vector `16 - n` bytes into this has its first n bytes set.
alignas(32) constexpr int64_t kLeadingBytes[4] = {-1, -1, 0, 0};

/// Leaves in the first lane what `merge` makes of all the lanes.
template <class V, class Merge>
SW_INLINE V fold_lanes(V x, const Merge& merge) {
  x = merge(x, as<V>(zip_high<8>(as<Vec>(x), as<Vec>(x))));
  SW_UNROLL for (unsigned shift = 32; shift >= 8 * sizeof(x[0]); shift /= 2) {
    x = merge(x, as<V>(wasm_u64x2_shr(as<Vec>(x), shift)));
  }
  return x;
}

template <class Op, class V>
SW_INLINE void accumulate(const Tile& tile, char* totals, size_t line, V state) {
  char* total = totals + line * sizeof(state[0]);
  if (!tile.across) state = fold_lanes(state, Op::merge);
  if (!tile.is_first) state = Op::merge(as<V>(load(total)), state);
  tile.across ? store(total, as<Vec>(state)) : write(total, state[0]);
}

/// An op is made for the lines of one vector. `neutral` is an element that changes nothing, and `term` turns loaded
/// elements into a State.
template <class T>
struct Sum {
  using State = Lanes<T>;
  static constexpr size_t kLanes = 16 / sizeof(T);
  /// Whether it is used enough to earn the faster, larger loops.
  static constexpr bool kIsCommon = !std::is_same_v<T, double> && !std::is_same_v<T, int32_t>;
  static constexpr bool kRounds = std::is_floating_point_v<T>;

  SW_INLINE Sum(const Tile& /*tile*/, size_t /*line*/) {}
  SW_INLINE static bool only_accumulates(const Tile& /*tile*/) { return sizeof(T) > 1; }
  SW_INLINE static Vec neutral() { return Vec{}; }
  SW_INLINE static State term(Vec x, Vec /*partner*/) { return as<State>(x); }
  SW_INLINE static State merge(State a, State b) { return a + b; }
  SW_INLINE static void finish(const Tile& tile, size_t line, const char* /*src*/, State state) {
    accumulate<Sum>(tile, tile.totals, line, state);
  }
};

template <class T>
struct Squares : Sum<T> {
  using Sum<T>::Sum;
  SW_INLINE static Lanes<T> term(Vec x, Vec /*partner*/) { return as<Lanes<T>>(x) * as<Lanes<T>>(x); }
};

template <class T>
struct Dot : Sum<T> {
  using Sum<T>::Sum;
  SW_INLINE static Lanes<T> term(Vec x, Vec partner) { return as<Lanes<T>>(x) * as<Lanes<T>>(partner); }
};

template <class T>
struct Product : Sum<T> {
  using Sum<T>::Sum;
  static constexpr bool kIsCommon = false;
  static constexpr bool kRounds = false;

  SW_INLINE static Vec neutral() { return constant<T{1}>(); }
  SW_INLINE static Lanes<T> merge(Lanes<T> a, Lanes<T> b) { return a * b; }
  SW_INLINE static void finish(const Tile& tile, size_t line, const char* /*src*/, Lanes<T> state) {
    accumulate<Product>(tile, tile.totals, line, state);
  }
};

template <class V>
struct Pair {
  V first;
  V second;
};

/// Sums bytes two at a time in 16-bit lanes, and the upper ones alone. That tells the lower ones' sum, even if the
/// first sum has wrapped.
struct ByteSum : Sum<uint8_t> {
  using Words = Lanes<uint16_t>;
  using State = Pair<Words>;
  using Sum::Sum;

  SW_INLINE static State term(Vec x, Vec /*partner*/) { return {as<Words>(x), as<Words>(x) >> 8}; }
  SW_INLINE static State merge(State a, State b) { return {a.first + b.first, a.second + b.second}; }
  SW_INLINE static void finish(const Tile& tile, size_t line, const char* /*src*/, State state) {
    const Vec even = as<Vec>(state.first - (state.second << 8));
    const Vec odd = as<Vec>(state.second);
    const auto add = [&](size_t i, Vec sums) {
      accumulate<Sum<int64_t>>(tile, tile.totals, line + i, as<Lanes<int64_t>>(sums));
    };
    if (!tile.across) {
      const Vec sums = wasm_i32x4_add(wasm_u32x4_extadd_pairwise_u16x8(even), wasm_u32x4_extadd_pairwise_u16x8(odd));
      return add(0, wasm_i64x2_add(zip_low<4>(sums, Vec{}), zip_high<4>(sums, Vec{})));
    }
    SW_UNROLL for (size_t half = 0; half < 2; ++half) {
      const Vec words = half == 0 ? zip_low<2>(even, odd) : zip_high<2>(even, odd);
      SW_UNROLL for (size_t quarter = 0; quarter < 2; ++quarter) {
        const Vec sums = quarter == 0 ? zip_low<2>(words, Vec{}) : zip_high<2>(words, Vec{});
        add(8 * half + 4 * quarter, zip_low<4>(sums, Vec{}));
        add(8 * half + 4 * quarter + 2, zip_high<4>(sums, Vec{}));
      }
    }
  }
};

/// Sums float16 without converting it: its fields, moved into place, are a float32 that is 2^112 times too small.
/// That makes infinities and NaN finite, so they are found apart, as the largest patterns of either sign.
struct HalfSum : Sum<uint16_t> {
  struct State {
    math::F32 even;
    math::F32 odd;
    Vec positive;
    Vec negative;
  };
  static constexpr bool kIsCommon = false;
  static constexpr bool kRounds = true;
  using Sum::Sum;

  Vec fields = constant<0x8FFFE000U>();

  SW_INLINE State term(Vec x, Vec /*partner*/) const {
    const auto upper = [&](Vec pairs) { return as<math::F32>(wasm_i32x4_shr(pairs, 3) & fields); };
    return {upper(wasm_i32x4_shl(x, 16)), upper(x), x, x};
  }
  SW_INLINE static State merge(State a, State b) {
    return {a.even + b.even, a.odd + b.odd, wasm_i16x8_max(a.positive, b.positive),
            wasm_u16x8_max(a.negative, b.negative)};
  }
  SW_INLINE static void finish(const Tile& tile, size_t line, const char* /*src*/, State state) {
    const Vec even = as<Vec>(state.even * math::number<math::F32, 0x1p112>());
    const Vec odd = as<Vec>(state.odd * math::number<math::F32, 0x1p112>());
    auto low = as<math::F32>(zip_low<4>(even, odd));
    auto high = as<math::F32>(zip_high<4>(even, odd));
    const Vec exponent = constant<0x7C007C00>();
    const auto special = [&](Vec x) { return x & wasm_i16x8_eq(x & exponent, exponent); };
    for (Vec found = special(state.positive), next = special(state.negative); wasm_v128_any_true(found | next);) {
      const VecPair wide = widen_float16(std::exchange(found, std::exchange(next, Vec{})));
      low += as<math::F32>(wide.low);
      high += as<math::F32>(wide.high);
    }
    accumulate<Sum<float>>(tile, tile.totals, line, tile.across ? low : low + high);
    if (tile.across) accumulate<Sum<float>>(tile, tile.totals, line + 4, high);
  }
};

template <class T>
struct Moments : Sum<T> {
  using State = Pair<Lanes<T>>;

  Vec center;

  SW_INLINE Moments(const Tile& tile, size_t line)
      : Sum<T>(tile, line), center(values_for<T>(tile.given, line, tile.across)) {}
  SW_INLINE Vec neutral() const { return center; }
  SW_INLINE State term(Vec x, Vec /*partner*/) const {
    const Lanes<T> distance = as<Lanes<T>>(x) - as<Lanes<T>>(center);
    return {distance, distance * distance};
  }
  SW_INLINE static State merge(State a, State b) { return {a.first + b.first, a.second + b.second}; }
  SW_INLINE static void finish(const Tile& tile, size_t line, const char* /*src*/, State state) {
    accumulate<Sum<T>>(tile, tile.totals, line, state.first);
    accumulate<Sum<T>>(tile, tile.totals + kTotalsBytes, line, state.second);
  }
};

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
  SW_INLINE State term(Vec x, Vec /*partner*/ = {}) const { return as<State>(x ^ flip); }
  SW_INLINE static Mask is_nan(State x) { return x != x; }  // NOLINT(misc-redundant-expression)
  SW_INLINE static State merge(State a, State b) { return math::nan_where(is_nan(b), math::at_least(a, b)); }

  /// `best` is the extreme of the elements around `src`, so a NaN among them matches it.
  SW_INLINE static Mask matches(const char* src, State best) {
    const auto x = as<State>(load(src));
    return (x == best) | is_nan(x);
  }

  SW_INLINE void finish(const Tile& tile, size_t line, const char* src, State state) const {
    char* total = tile.totals + line * sizeof(T);
    char* positions = tile.totals + kTotalsBytes + line * sizeof(uint32_t);
    if (!tile.across) state = fold_lanes(state, merge);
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
    size_t offset = 0;
    uint32_t found = 0;
    while ((found = wasm_i8x16_bitmask(as<Vec>(matches(src + offset, best)))) == 0) offset += 16;
    offset += __builtin_ctz(found);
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

/// Folds one vector's worth of lines at a time.
template <class Op>
SW_INLINE void fold_narrow(Tile tile, bool across) {
  tile.across = across;
  const size_t vectors = tile.across ? tile.length : tile.length / Op::kLanes;
  const size_t tail = tile.across ? 0 : tile.length % Op::kLanes;
  const Vec in_tail = load(reinterpret_cast<const char*>(kLeadingBytes) + 16 - tail * (16 / Op::kLanes));
  const Step step = tile.across ? tile.src.step : 16;
  const Step partner_step = tile.across ? tile.partner.step : 16;
  for (size_t line = 0; line < tile.lines; line += tile.across ? Op::kLanes : 1) {
    const Op op(tile, line);
    const char* src = tile.src.data;
    const char* partner = tile.partner.data;
    const auto next = [&] {
      return op.term(load(std::exchange(src, src + step)), load(std::exchange(partner, partner + partner_step)));
    };
    const auto next_two = [&] {
      const auto first = next();
      return Op::merge(first, next());
    };
    const auto start = op.term(op.neutral(), op.neutral());
    auto state = start;
    size_t left = vectors;
    while (left >= 4) {
      // Sums of floats start afresh after 16 steps, so that their rounding errors do not pile up.
      auto block = Op::kRounds ? start : state;
      const size_t stop = Op::kRounds && left >= 64 ? left - 64 : left % 4;
      do {
        const auto first = next_two();
        block = Op::merge(block, Op::merge(first, next_two()));
      } while ((left -= 4) != stop);
      state = Op::kRounds ? Op::merge(state, block) : block;
    }
    for (; left != 0; --left) state = Op::merge(state, next());
    if (tail != 0) {
      const auto padded = [&](const char* last) { return wasm_v128_bitselect(load(last), op.neutral(), in_tail); };
      state = Op::merge(state, op.term(padded(src), padded(partner)));
    }
    op.finish(tile, line, tile.src.data, state);
    tile.src.data += tile.across ? 16 : tile.src.step;
    tile.partner.data += tile.across ? 16 : tile.partner.step;
  }
}

/// Folds across lines a cache line at a time.
template <class Op>
SW_INLINE void fold_wide(Tile tile) {
  tile.across = true;
  for (size_t line = 0; line < tile.lines; line += 4 * Op::kLanes, tile.src.data += 64, tile.partner.data += 64) {
    const auto op = [&](size_t i) { return Op(tile, line + i * Op::kLanes); };
    const Op ops[4] = {op(0), op(1), op(2), op(3)};
    const char* src = tile.src.data;
    const char* partner = tile.partner.data;
    const auto term = [&](size_t i) { return ops[i].term(load(src + 16 * i), load(partner + 16 * i)); };
    typename Op::State states[4] = {term(0), term(1), term(2), term(3)};
    for (size_t left = tile.length - 1; left != 0; --left) {
      src += tile.src.step;
      partner += tile.partner.step;
      SW_UNROLL for (size_t i = 0; i < 4; ++i) states[i] = Op::merge(states[i], term(i));
    }
    if (Op::only_accumulates(tile)) {
      SW_UNROLL for (size_t i = 0; i < 4; ++i) ops[i].finish(tile, line + i * Op::kLanes, nullptr, states[i]);
      continue;
    }
    const typename Op::State copies[4] = {states[0], states[1], states[2], states[3]};
    for (size_t i = 0; i < 4; ++i) ops[0].finish(tile, line + i * Op::kLanes, tile.src.data + 16 * i, copies[i]);
  }
}

template <class Op>
void fold(const Tile& tile) {
  if constexpr (Op::kIsCommon) {
    if (tile.is_wide) return fold_wide<Op>(tile);
  }
  // Knowing the direction saves float32 a tenth of its time.
  if constexpr (Op::kIsCommon && Op::kLanes == 4) {
    if (!tile.across) return fold_narrow<Op>(tile, false);
    return fold_narrow<Op>(tile, true);
  }
  fold_narrow<Op>(tile, tile.across);
}

template <template <class> class Op>
TileKernel for_floats(DType dtype) {
  return dtype == DType::Float32 ? fold<Op<float>> : fold<Op<double>>;
}

}  // namespace

void Reducer::merge_totals(char* totals, const char* later, size_t lines) const {
  // No line is long enough for this to be a real position.
  constexpr uint32_t kInLater = UINT32_MAX;
  const Runs runs{const_cast<char*>(later), 0};
  Tile tile{lines, 1, true, false, false, smallest, locates, kInLater, runs, runs, totals};
  merge(tile);
  tile.src.data += kTotalsBytes;
  tile.totals += kTotalsBytes;
  if (has_two_sums) merge(tile);
  for (size_t i = 0; locates && i < lines * sizeof(uint32_t); i += 16) {
    const Vec positions = load(tile.totals + i);
    const Vec is_later = wasm_i32x4_eq(positions, wasm_u32x4_splat(kInLater));
    store(tile.totals + i, wasm_v128_bitselect(load(tile.src.data + i), positions, is_later));
  }
}

bool Reducer::is_settled(const char* totals, size_t lines) const {
  return tests_only && std::all_of(totals, totals + lines, [&](char total) { return (total == 0) == smallest; });
}

namespace reducers {

Reducer sum(DType dtype) {
  if (dtype == DType::Float16) return {fold<HalfSum>, fold<Sum<float>>};
  const TileKernel merge = is_floating(dtype) ? for_floats<Sum>(dtype) : fold<Sum<int64_t>>;
  return {dtype == DType::UInt8 ? fold<ByteSum> : merge, merge};
}

Reducer product(DType dtype) {
  const TileKernel kernel = is_floating(dtype) ? for_floats<Product>(dtype) : fold<Product<int64_t>>;
  return {kernel, kernel};
}

Reducer extreme(DType dtype, bool smallest) {
  TileKernel kernel = for_floats<Extreme>(dtype);
  if (dtype == DType::UInt8) kernel = fold<Extreme<uint8_t>>;
  if (dtype == DType::Int32) kernel = fold<Extreme<int32_t>>;
  if (dtype == DType::Int64) kernel = fold<Extreme<int64_t>>;
  return {.fold = kernel, .merge = kernel, .smallest = smallest};
}

// Without a second source, a tile is its own partner.
Reducer squares(DType dtype) {
  return dtype == DType::Float32 ? Reducer{fold<Squares<float>>, fold<Sum<float>>} : dot(dtype);
}

Reducer dot(DType dtype) { return {for_floats<Dot>(dtype), for_floats<Sum>(dtype)}; }

Reducer moments(DType dtype, const char* centers) {
  return {.fold = for_floats<Moments>(dtype), .merge = for_floats<Sum>(dtype), .given = centers, .has_two_sums = true};
}

}  // namespace reducers
}  // namespace sw
