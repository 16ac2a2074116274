#include "kernels/line_math.h"

#include "kernels/math.h"

namespace sw {
namespace {

using math::as;
using math::F32;
using math::F64;

[[gnu::noinline]] F64 power(F64 size, double exponent) {
  if (exponent == 0) return math::zero_unless(size != F64{}, math::number<F64, 1.0>());
  return math::exp(math::log(size) * exponent);
}

template <LineMap kMap, class V>
SW_INLINE V mapped(V x, V a, V b, double exponent) {
  if constexpr (kMap == LineMap::Abs) return math::abs(x);
  if constexpr (kMap == LineMap::Times) return x * a;
  if constexpr (kMap == LineMap::Over) return x / a;
  if constexpr (kMap == LineMap::MinusBoth) return x - a - b;
  if constexpr (kMap == LineMap::ExpOfMinus) return math::kIsSingle<V> ? math::exp_flushed(x - a) : math::exp(x - a);
  if constexpr (kMap == LineMap::AbsToPower) return power(math::abs(x), exponent);
}

template <LineMap kMap, class V>
void map_lines(const Tile& arguments) {
  using T = math::LaneOf<V>;
  const Tile tile = arguments;
  const size_t runs = tile.across ? tile.length : tile.lines;
  const size_t bytes = (tile.across ? tile.lines : tile.length) * sizeof(T);
  for (size_t run = 0; run < runs; ++run) {
    const char* src = tile.src.data + times(run, tile.src.step);
    char* dst = tile.partner.data + times(run, tile.partner.step);
    const auto given = [&](size_t which, size_t line, bool across) {
      return as<V>(values_for<T>(tile.given + which * kTotalsBytes, line, across));
    };
    const auto at = [&](size_t offset, V a, V b) {
      return as<Vec>(mapped<kMap>(as<V>(load(src + offset)), a, b, tile.exponent));
    };
    V a = given(0, tile.across ? 0 : run, tile.across);
    V b = given(1, tile.across ? 0 : run, tile.across);
    size_t offset = 0;
    if constexpr (math::kIsSingle<V>) {
      for (; !tile.across && offset + 32 <= bytes; offset += 32) {
        const Vec first = at(offset, a, b);
        const Vec second = at(offset + 16, a, b);
        store(dst + offset, first);
        store(dst + offset + 16, second);
      }
    }
    for (; offset < bytes; offset += 16) {
      if (tile.across) {
        a = given(0, offset / sizeof(T), true);
        b = given(1, offset / sizeof(T), true);
      }
      const Vec result = at(offset, a, b);
      offset + 16 <= bytes ? store(dst + offset, result) : store_part(dst + offset, result, bytes - offset);
    }
  }
}

template <class V>
void adjust_lanes(Adjustment how, char* totals, size_t count, double number, const char* others) {
  const V n = static_cast<math::LaneOf<V>>(number) - V{};
  for (size_t offset = 0; offset < count * sizeof(n[0]); offset += 16) {
    V t = as<V>(load(totals + offset));
    const V u = as<V>(load(others + offset));
    switch (how) {
      case Adjustment::Sqrt: t = math::sqrt(t); break;
      case Adjustment::Log: t = math::log(t); break;
      case Adjustment::Reciprocal: t = math::number<V, 1.0>() / t; break;
      case Adjustment::OverNumber: t /= n; break;
      case Adjustment::AtLeast: t = math::at_least(t, n); break;
      case Adjustment::PlusIfFinite:
        t += math::zero_unless(math::abs(t) != math::number<V, math::kInfinity>(), u);
        break;
      case Adjustment::Over: t /= u; break;
      case Adjustment::MinusSquareBy: t = math::at_least(t - u * (u / n), V{}); break;
      case Adjustment::ToPower:
        if constexpr (!math::kIsSingle<V>) t = power(t, number);
    }
    store(totals + offset, as<Vec>(t));
  }
}

template <LineMap kMap>
constexpr TileKernel kForFloats[2] = {map_lines<kMap, F32>, map_lines<kMap, F64>};

}  // namespace

TileKernel line_map_kernel(LineMap map, DType dtype) {
  const int which = dtype == DType::Float32 ? 0 : 1;
  switch (map) {
    case LineMap::Abs: return kForFloats<LineMap::Abs>[which];
    case LineMap::Times: return kForFloats<LineMap::Times>[which];
    case LineMap::Over: return kForFloats<LineMap::Over>[which];
    case LineMap::MinusBoth: return kForFloats<LineMap::MinusBoth>[which];
    case LineMap::ExpOfMinus: return kForFloats<LineMap::ExpOfMinus>[which];
    default: return map_lines<LineMap::AbsToPower, F64>;
  }
}

void adjust(Adjustment how, DType dtype, char* totals, size_t count, double number, const char* others) {
  const auto run = dtype == DType::Float32 ? adjust_lanes<F32> : adjust_lanes<F64>;
  run(how, totals, count, number, others != nullptr ? others : totals);
}

}  // namespace sw
