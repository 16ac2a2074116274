#include "kernels/pointwise/lanewise.h"

namespace sw::kernels {

using namespace math;

namespace {

/// A count that is negative, or no less than the width, shifts every bit out.
template <bool kLeft>
constexpr auto shift = []<class V>(V x, V counts) {
  using T = LaneOf<V>;
  using Count = std::make_unsigned_t<T>;
  constexpr Count kBits = 8 * sizeof(T);
  const auto shifted = [](auto value, Count count) SW_INLINE_LAMBDA -> decltype(value) {
    if (count < kBits) return kLeft ? value << count : value >> count;
    return kLeft ? decltype(value){} : value >> (kBits - 1) >> 1;
  };
  // WASM shifts all lanes by one count.
  if (all(counts == counts[0])) return shifted(x, counts[0]);
  return each_lane(shifted, x, counts);
};

template <auto kFunction>
constexpr Functor kForBits = kForTypes<kFunction, {}, bool, uint8_t, int32_t, int64_t>;

template <auto kFunction>
constexpr Functor kForIntegers = kForTypes<kFunction, {.cost = 8}, int32_t, int64_t>;

}  // namespace

constinit const Functor kAnd = kForBits<[](auto a, auto b) { return a & b; }>;
constinit const Functor kOr = kForBits<[](auto a, auto b) { return a | b; }>;
constinit const Functor kXor = kForBits<[](auto a, auto b) { return a ^ b; }>;
constinit const Functor kShiftLeft = kForIntegers<shift<true>>;
constinit const Functor kShiftRight = kForIntegers<shift<false>>;

}  // namespace sw::kernels
