// Division, remainders and powers. The op refuses integer division by 0; here it must only not trap.
#include "core/division.h"
#include "kernels/pointwise/formulas.h"
#include "kernels/simd/math.h"

namespace sw::math {

namespace {

enum class Rounding : uint8_t { Trunc, Floor };
enum class Part : uint8_t { Quotient, Rest };

[[gnu::noinline]] int64_t divide_large(int64_t a, int64_t b, Rounding rounding, Part part) {
  // Dividing the lowest integer by -1 would trap too.
  int64_t whole = b == 0 || b == -1 ? -a : a / b;
  if (rounding == Rounding::Floor && whole * b != a && (a ^ b) < 0) --whole;
  return part == Part::Quotient ? whole : a - whole * b;
}

/// WASM cannot divide vectors of integers, but float64 gives exact answers for those below 2^50.
template <Rounding kRounding, Part kPart, class V>
SW_INLINE V divide_integers(V a, V b) {
  // The bits of an integer plus this are the bits of this plus the integer.
  const F64 magic = number<F64, 0x1.8p52>();
  const auto divide = [&](F64 x, F64 y) SW_INLINE_LAMBDA {
    const F64 whole = kRounding == Rounding::Floor ? floor(x / y) : trunc(x / y);
    return as<Vec>((kPart == Part::Quotient ? whole : x - whole * y) + magic);
  };
  if constexpr (sizeof(LaneOf<V>) == 4) {
    const auto low = [](Vec x) { return as<F64>(wasm_f64x2_convert_low_i32x4(x)); };
    return low_words(divide(low(a), low(b)), divide(low(zip_high<8>(a, a)), low(zip_high<8>(b, b))));
  } else {
    const V limit = as<V>(constant<int64_t{1} << 50>());
    if (wasm_v128_any_true(wasm_u64x2_shr(as<Vec>((a + limit) | (b + limit)), 51)))
      return each_lane([](int64_t x, int64_t y) { return divide_large(x, y, kRounding, kPart); }, a, b);
    const auto real = [&](V x) { return as<F64>(x + as<V>(magic)) - magic; };
    return as<V>(divide(real(a), real(b))) - as<V>(magic);
  }
}

/// One of the four whole divisions, given its form for floats.
template <Rounding kRounding, Part kPart, auto kOfFloats>
constexpr auto division = []<class V>(V a, V b) {
  if constexpr (kIsFloat<V>) {
    return kOfFloats(a, b);
  } else {
    return divide_integers<kRounding, kPart>(a, b);
  }
};

/// The remainder with the sign of `a`.
constexpr auto modulo = []<class V>(V a, V b) SW_INLINE_LAMBDA {
  if constexpr (!kIsSingle<V>) {
    return fmod(a, b);
  } else {
    // Below this limit, float64 holds the whole quotient's product with `b` exactly.
    const V limit = abs(b) * number<V, 0x1p28>();
    if (!all((abs(a) < limit) & (limit < number<V, kInfinity>()))) return fmod(a, b);
    return flip_sign(abs(in_float64([](F64 x, F64 y) { return x - trunc(x / y) * y; }, a, b)), sign_bit(a));
  }
};

/// Where rounding the quotient down differs from truncating it.
template <class V>
SW_INLINE Bits<V> rounds_down(V rest, V b) {
  return (rest != V{}) & ((rest < V{}) ^ (b < V{}));
}

constexpr auto remainder = [](auto a, auto b) {
  const auto rest = modulo(a, b);
  return choose(rounds_down(rest, b), rest + b, rest);
};

/// The whole number that `near`, a quotient of `a` and `b` with rounding errors, stands for.
constexpr auto settle_quotient = []<class V>(V a, V b, V near) SW_INLINE_LAMBDA {
  const V whole = floor(near) + zero_unless(near - floor(near) > number<V, 0.5>(), number<V, 1.0>());
  return choose(b == V{}, a / b, choose(near == V{}, as<V>(sign_bit(a / b)), whole));
};

// Python's rule: the result agrees with the exact remainder, which floor(a / b) may not.
constexpr auto floor_divide = []<class V>(V a, V b) {
  const V rest = modulo(a, b);
  return settle_quotient(a, b, (a - rest) / b - zero_unless(rounds_down(rest, b), number<V, 1.0>()));
};

constexpr auto trunc_divide = [](auto a, auto b) { return trunc(a / b); };

[[gnu::noinline]] int64_t integer_power(int64_t base, int64_t exponent) {
  if (exponent < 0 && base != 1 && base != -1) return 0;
  int64_t result = 1;
  for (uint64_t rest = exponent < 0 ? exponent & 1 : exponent; rest != 0; rest >>= 1, base *= base) {
    result *= (rest & 1) != 0 ? base : 1;
  }
  return result;
}

constexpr auto power = [](auto base, auto exponent) { return each_lane(integer_power, base, exponent); };

template <class V>
void float_power(char* out, const char* const* in, size_t count, const void* params) {
  const unsigned scalars = static_cast<const Arguments*>(params)->scalar_inputs;
  const auto step = [&](int input) { return (scalars >> input & 1) != 0 ? 0 : sizeof(V); };
  pow<V>(out, in[0], step(0), in[1], step(1), ceil_div(count, sizeof(V) / sizeof(LaneOf<V>)));
}

template <auto kFunction, uint8_t kCost>
constexpr Functor kForWideNumbers = kForTypes<kFunction, {.cost = kCost}, int32_t, int64_t, float, double>;

}  // namespace

constinit const Functor kDiv = kForFloats<formula::div, {.cost = 8}>;
constinit const Functor kTruncDivide = kForWideNumbers<division<Rounding::Trunc, Part::Quotient, trunc_divide>, 20>;
constinit const Functor kFloorDivide = kForWideNumbers<division<Rounding::Floor, Part::Quotient, floor_divide>, 60>;
constinit const Functor kFmod = kForWideNumbers<division<Rounding::Trunc, Part::Rest, modulo>, 40>;
constinit const Functor kRemainder = kForWideNumbers<division<Rounding::Floor, Part::Rest, remainder>, 40>;
constinit const Functor kSettleQuotient = kForTypes<settle_quotient, {.cost = 10}, float>;
constinit const Functor kPow = [] {
  Functor functor = kForTypes<power, {.cost = 120}, int32_t, int64_t>;
  functor.kernels[narrowest_kernel(DType::Float32)] = float_power<F32x16>;
  functor.kernels[narrowest_kernel(DType::Float64)] = float_power<F64>;
  return functor;
}();

}  // namespace sw::math
