// One loop serves both directions: it reduces vectors that lie a fixed step apart. Along a line, the lanes are then
// reduced too; across lines, they are the accumulators.
#pragma once

#include "core/dtype.h"
#include "kernels/reduce/tile.h"
#include "kernels/simd/lanes.h"

namespace sw::reducers {

using math::as;
using math::Lanes;

/// The vector `16 - n` bytes into this has its first n bytes set.
alignas(32) inline constexpr int64_t kLeadingBytes[4] = {-1, -1, 0, 0};

/// Leaves in the first lane what `merge` makes of all the lanes.
template <class V, class Merge>
SW_INLINE V reduce_lanes(V x, const Merge& merge) {
  x = merge(x, as<V>(zip_high<8>(as<Vec>(x), as<Vec>(x))));
  SW_UNROLL for (unsigned shift = 32; shift >= 8 * sizeof(x[0]); shift /= 2) {
    x = merge(x, as<V>(wasm_u64x2_shr(as<Vec>(x), shift)));
  }
  return x;
}

template <class Op, class V>
SW_INLINE void accumulate(const Tile& tile, char* accumulators, size_t line, V state) {
  char* total = accumulators + line * sizeof(state[0]);
  if (!tile.across) state = reduce_lanes(state, Op::merge);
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
  SW_INLINE static State term(Vec x, Vec /*other*/) { return as<State>(x); }
  SW_INLINE static State merge(State a, State b) {
    // LLVM would turn a tree of integer sums into one chain, whose steps wait for each other.
    return kRounds ? a + b : as<State>(opaque(as<Vec>(a + b)));
  }
  SW_INLINE static void finish(const Tile& tile, size_t line, const char* /*src*/, State state) {
    accumulate<Sum>(tile, tile.accumulators, line, state);
  }
};

/// Reduces one vector's worth of lines at a time.
template <class Op>
SW_INLINE void reduce_narrow(Tile tile, bool across) {
  tile.across = across;
  const size_t vectors = tile.across ? tile.length : tile.length / Op::kLanes;
  const size_t tail = tile.across ? 0 : tile.length % Op::kLanes;
  const Vec in_tail = load(reinterpret_cast<const char*>(kLeadingBytes) + 16 - tail * (16 / Op::kLanes));
  const Step step = tile.across ? tile.src.step : 16;
  const Step other_step = tile.across ? tile.other.step : 16;
  for (size_t line = 0; line < tile.lines; line += tile.across ? Op::kLanes : 1) {
    const Op op(tile, line);
    const char* src = tile.src.data;
    const char* other = tile.other.data;
    const auto next = [&] {
      return op.term(load(std::exchange(src, src + step)), load(std::exchange(other, other + other_step)));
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
      state = Op::merge(state, op.term(padded(src), padded(other)));
    }
    op.finish(tile, line, tile.src.data, state);
    tile.src.data += tile.across ? 16 : tile.src.step;
    tile.other.data += tile.across ? 16 : tile.other.step;
  }
}

/// Reduces across lines a cache line at a time.
template <class Op>
SW_INLINE void reduce_wide(Tile tile) {
  tile.across = true;
  for (size_t line = 0; line < tile.lines; line += 4 * Op::kLanes, tile.src.data += 64, tile.other.data += 64) {
    const auto op = [&](size_t i) { return Op(tile, line + i * Op::kLanes); };
    const Op ops[4] = {op(0), op(1), op(2), op(3)};
    const char* src = tile.src.data;
    const char* other = tile.other.data;
    const auto term = [&](size_t i) { return ops[i].term(load(src + 16 * i), load(other + 16 * i)); };
    typename Op::State states[4] = {term(0), term(1), term(2), term(3)};
    for (size_t left = tile.length - 1; left != 0; --left) {
      src += tile.src.step;
      other += tile.other.step;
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
void reduce(const Tile& tile) {
  if constexpr (Op::kIsCommon) {
    if (tile.is_wide) return reduce_wide<Op>(tile);
  }
  // Knowing the direction saves float32 a tenth of its time.
  if constexpr (Op::kIsCommon && Op::kLanes == 4) {
    if (!tile.across) return reduce_narrow<Op>(tile, false);
    return reduce_narrow<Op>(tile, true);
  }
  reduce_narrow<Op>(tile, tile.across);
}

template <template <class> class Op>
TileKernel for_floats(DType dtype) {
  return dtype == DType::Float32 ? reduce<Op<float>> : reduce<Op<double>>;
}

}  // namespace sw::reducers
