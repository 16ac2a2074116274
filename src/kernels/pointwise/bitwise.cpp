#include "kernels/pointwise/formulas.h"

namespace sw::math {

namespace {

// WASM shifts all lanes by one count.
template <bool kLeft>
constexpr auto shift_each = []<class V>(V x, V counts) {
  if constexpr (sizeof(LaneOf<V>) == 1) {
    SW_UNROLL for (const uint8_t step : {1, 2, 4}) x = choose((counts & step) == V{}, x, shifted<kLeft>(x, step));
    return zero_unless(counts < 8, x);
  } else {
    return each_lane([](auto value, auto count) { return shifted<kLeft>(value, count); }, x, counts);
  }
};

template <auto kFunction>
constexpr Functor kForBits = kForTypes<kFunction, {}, bool, uint8_t, int32_t, int64_t>;

template <auto kFunction, size_t kNumbers>
constexpr Functor kForIntegers = kForTypes<kFunction, {.numbers = kNumbers, .cost = 2}, uint8_t, int32_t, int64_t>;

}  // namespace

constinit const Functor kAnd = kForBits<formula::bit_and>;
constinit const Functor kOr = kForBits<formula::bit_or>;
constinit const Functor kXor = kForBits<formula::bit_xor>;
constinit const Functor kShiftLeft = kForIntegers<shift_each<true>, 0>;
constinit const Functor kShiftRight = kForIntegers<shift_each<false>, 0>;
constinit const Functor kShiftLeftBy = kForIntegers<formula::shift_left_by, 1>;
constinit const Functor kShiftRightBy = kForIntegers<formula::shift_right_by, 1>;

}  // namespace sw::math
