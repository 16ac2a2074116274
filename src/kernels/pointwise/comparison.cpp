#include "kernels/pointwise/formulas.h"

namespace sw::math {

namespace {

constexpr auto nan_to_num = []<class V>(V x, V nan, V posinf, V neginf) {
  return choose(abs(x) < number<V, kInfinity>(), x, choose(is_nan(x), nan, choose(x < V{}, neginf, posinf)));
};

/// Each step rounds to the dtype, as in PyTorch, which decides the cases on the border.
template <auto kRound>
constexpr auto is_close = []<class V>(V a, V b, V rtol, V atol, V equal_nan) {
  const V error = abs(kRound(a - b));
  const V allowed = kRound(abs(kRound(b * rtol)) + atol);
  return (a == b) | (is_nan(a) & is_nan(b) & (equal_nan != V{})) | (formula::is_finite(error) & (error <= allowed));
};

constexpr Traits kTests{.gives_bool = true};
constexpr Traits kTestsCloseness{.numbers = 3, .cost = 8, .gives_bool = true};

}  // namespace

constinit const Functor kEq = kForNumbers<formula::eq, kTests>;
constinit const Functor kNe = kForNumbers<formula::ne, kTests>;
constinit const Functor kLt = kForNumbers<formula::lt, kTests>;
constinit const Functor kLe = kForNumbers<formula::le, kTests>;
constinit const Functor kIsInf = kForFloats<[]<class V>(V x) { return abs(x) == number<V, kInfinity>(); }, kTests>;
constinit const Functor kIsFinite = kForFloats<formula::is_finite, kTests>;
constinit const Functor kIsClose = kForFloats<is_close<[](auto x) { return x; }>, kTestsCloseness>;
constinit const Functor kIsCloseFloat16 = kForTypes<is_close<formula::to_float16>, kTestsCloseness, float>;
constinit const Functor kIsCloseBFloat16 = kForTypes<is_close<formula::to_bfloat16>, kTestsCloseness, float>;

constinit const Functor kMaximum = kForNumbersAndHalves<formula::maximum>;
constinit const Functor kMinimum = kForNumbersAndHalves<formula::minimum>;
constinit const Functor kClamp = kForNumbers<formula::clamp, {.cost = 2}>;
constinit const Functor kRelu = kForNumbersAndHalves<formula::relu>;
constinit const Functor kBetween = kForNumbersAndHalves<formula::between, {.numbers = 2}>;
constinit const Functor kNanToNum = kForFloats<nan_to_num, {.numbers = 3, .cost = 4}>;

bool has_zero_byte(const char* bytes, size_t count) {
  size_t done = 0;
  while (count - done >= 16 && wasm_i8x16_all_true(load(bytes + done))) done += 16;
  while (done < count && bytes[done] != 0) ++done;
  return done < count;
}

}  // namespace sw::math
