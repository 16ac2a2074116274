// The formulas are PyTorch's, so that infinities and NaN spread to the same parts.
#include "kernels/pointwise/complex.h"

#include "kernels/pointwise/trigonometric.h"
#include "kernels/simd/math.h"

namespace sw::math {
namespace {

using Kind = ComplexFunctor::Kind;

/// As many complex numbers as V has lanes.
template <class V>
struct Complex {
  V real;
  V imag;
};

template <class V, Kind kKind>
SW_INLINE auto load_as(const char* source) {
  if constexpr (kKind == Kind::Real) {
    return read<V>(source);
  } else {
    const Vec a = load(source);
    const Vec b = load(source + sizeof(Vec));
    return Complex<V>{as<V>(opaque(kIsSingle<V> ? low_words(a, b) : zip_low<8>(a, b))),
                      as<V>(opaque(kIsSingle<V> ? high_words(a, b) : zip_high<8>(a, b)))};
  }
}

/// Each of these returns the end of what it wrote.
template <class V>
SW_INLINE char* append(char* out, Complex<V> z) {
  store(out, zip_low<sizeof(LaneOf<V>)>(as<Vec>(z.real), as<Vec>(z.imag)));
  store(out + sizeof(Vec), zip_high<sizeof(LaneOf<V>)>(as<Vec>(z.real), as<Vec>(z.imag)));
  return out + 2 * sizeof(Vec);
}

template <class V>
SW_INLINE char* append(char* out, V x) {
  if constexpr (kIsFloat<V>) {
    write(out, x);
    return out + sizeof(V);
  } else {
    // The product moves each lane's bit to a byte of its own.
    constexpr bool kHasFour = sizeof(LaneOf<V>) == 4;
    const uint32_t lanes = kHasFour ? wasm_i32x4_bitmask(as<Vec>(x)) : wasm_i64x2_bitmask(as<Vec>(x));
    write<std::conditional_t<kHasFour, uint32_t, uint16_t>>(out, lanes * 0x00204081 & 0x01010101);
    return out + (kHasFour ? 4 : 2);
  }
}

struct Traits {
  uint8_t cost = 0;
  Kind first = Kind::Complex;
  Kind second = first;
  Kind gives = Kind::Complex;
  /// In float32, a step computes a whole group.
  bool unrolled = false;
};

/// `kFunction` takes two inputs and the number, and ignores those that it does not need.
template <auto kFunction, Traits kTraits, class V>
void map_complex(char* out, const char* const* in, size_t count, const void* params) {
  const auto [given, scalar_inputs] = *static_cast<const ComplexArguments*>(params);
  const V number = splat<V>(static_cast<LaneOf<V>>(given));
  constexpr size_t kLanes = sizeof(V) / sizeof(LaneOf<V>);
  constexpr size_t kUnrolled = kTraits.unrolled && kIsSingle<V> ? kGroup / kLanes : 1;
  constexpr size_t kFirstBytes = sizeof(load_as<V, kTraits.first>(out));
  constexpr size_t kSecondBytes = sizeof(load_as<V, kTraits.second>(out));
  const char* first = in[0];
  const char* second = in[1] != nullptr ? in[1] : first;
  const size_t first_step = (scalar_inputs & 1) != 0 ? 0 : kUnrolled * kFirstBytes;
  const size_t second_step = (scalar_inputs & 2) != 0 ? 0 : kUnrolled * kSecondBytes;
  size_t steps = (count - 1) / (kUnrolled * kLanes) + 1;
  do {
    SW_UNROLL for (size_t i = 0; i < kUnrolled; ++i) {
      const auto a = load_as<V, kTraits.first>(first + i * kFirstBytes);
      const auto b = load_as<V, kTraits.second>(second + i * kSecondBytes);
      [[clang::always_inline]] out = append(out, kFunction(a, b, number));
    }
    first += first_step;
    second += second_step;
  } while (--steps != 0);
}

template <auto kFunction, Traits kTraits = {}>
constexpr ComplexFunctor kFunctor{{map_complex<kFunction, kTraits, F32>, map_complex<kFunction, kTraits, F64>},
                                  {kTraits.first, kTraits.second},
                                  kTraits.gives,
                                  kTraits.cost};

template <class V>
SW_INLINE Complex<V> product(Complex<V> a, Complex<V> b) {
  return {a.real * b.real - a.imag * b.imag, a.real * b.imag + a.imag * b.real};
}

constexpr auto add = []<class V>(Complex<V> a, Complex<V> b, V alpha) {
  const Complex<V> scaled = product(b, {alpha, V{}});
  return Complex<V>{a.real + scaled.real, a.imag + scaled.imag};
};

constexpr auto mul = []<class V>(Complex<V> a, Complex<V> b, V /*number*/) { return product(a, b); };
constexpr auto mul_real = []<class V>(Complex<V> z, V factor, V /*number*/) { return product(z, {factor, V{}}); };

// Smith's method, which squares nothing and so does not overflow early.
constexpr auto div = []<class V>(Complex<V> a, Complex<V> b, V /*number*/) {
  const Bits<V> is_flat = abs(b.real) >= abs(b.imag);
  const V larger = choose(is_flat, b.real, b.imag);
  const V smaller = choose(is_flat, b.imag, b.real);
  const V ratio = smaller / larger;
  const V scale = number<V, 1.0>() / (larger + smaller * ratio);
  const V real = choose(is_flat, a.real + a.imag * ratio, a.real * ratio + a.imag) * scale;
  const V imag = choose(is_flat, a.imag - a.real * ratio, a.imag * ratio - a.real) * scale;
  const Bits<V> is_zero = is_flat & (larger == V{});
  const V infinity = number<V, kInfinity>();
  return Complex<V>{choose(is_zero, a.real * infinity, real), choose(is_zero, a.imag * infinity, imag)};
};

// The special cases are those of C's cexp.
constexpr auto exponential = []<class V>(Complex<V> z, Complex<V> /*other*/, V /*number*/) {
  const V one = number<V, 1.0>();
  const auto [sin, cos] = sincos(z.imag);
  // A power that overflows is applied in two halves, since a small sine or cosine may bring it back.
  const Bits<V> is_large = z.real > number<V, 88.0, 709.0>();
  const V power = exp(choose(is_large, z.real * number<V, 0.5>(), z.real));
  const V rest = choose(is_large, power, one);
  const Bits<V> has_no_angle = is_nan(cos) & (abs(z.real) == number<V, kInfinity>());
  const V imag = zero_unless(~(has_no_angle & (power == V{})), sin * power * rest);
  return Complex<V>{choose(has_no_angle, one, cos) * power * rest, choose(z.imag == V{}, z.imag, imag)};
};

/// Both are correctly rounded, like PyTorch's, but for rare near ties.
SW_INLINE F32 hypot(F32 x, F32 y) {
  return in_float64([](F64 a, F64 b) SW_INLINE_LAMBDA { return sqrt(a * a + b * b); }, x, y);
}

SW_INLINE F64 hypot(F64 x, F64 y) {
  const auto lost_in_square = [](F64 value) SW_INLINE_LAMBDA {
    const F64 high = as<F64>(bits(value) & as<Bits<F64>>(constant<int64_t{-1} << 27>()));
    const F64 low = value - high;
    return high * high - value * value + (high + high) * low + low * low;
  };
  const F64 larger = at_least(abs(x), abs(y));
  const F64 scale = choose(larger > number<F64, 0x1p400>(), number<F64, 0x1p-600>(),
                           choose(larger < number<F64, 0x1p-400>(), number<F64, 0x1p600>(), number<F64, 1.0>()));
  const F64 a = larger * scale;
  const F64 b = at_most(abs(y), abs(x)) * scale;
  const F64 root = sqrt(a * a + b * b);
  // One step of Newton's method, on what the squares really are.
  const F64 residual = a * a - root * root + b * b + (lost_in_square(a) + lost_in_square(b) - lost_in_square(root));
  return (root + zero_unless(root > F64{}, residual / (root + root))) / scale;
}

constexpr auto magnitude = []<class V>(Complex<V> z, Complex<V> /*other*/, V /*number*/) {
  const V infinity = number<V, kInfinity>();
  return choose((abs(z.real) == infinity) | (abs(z.imag) == infinity), infinity, hypot(z.real, z.imag));
};

// The larger part of the root comes from a sum that cannot cancel, and the other from a quotient. Both are within 2
// ULP, and the special cases are those of C's csqrt.
constexpr auto root = []<class V>(Complex<V> z, Complex<V> /*other*/, V /*number*/) {
  // An even power of two keeps the sum in range, and changes no digit.
  const Bits<V> is_large = (abs(z.real) > number<V, 1.0>()) | (abs(z.imag) > number<V, 1.0>());
  const V scale = choose(is_large, number<V, 0x1p-2>(), number<V, 0x1p60>());
  const Complex<V> scaled{z.real * scale, z.imag * scale};
  const V part = sqrt((magnitude(scaled, scaled, V{}) + abs(scaled.real)) * number<V, 0.5>()) *
                 choose(is_large, number<V, 2.0>(), number<V, 0x1p-30>());
  const V height = abs(z.imag);
  const Bits<V> is_infinite = height == number<V, kInfinity>();
  const V larger = choose(is_infinite, height, part);
  const V smaller = choose(is_infinite, height, zero_unless(part != V{}, height / (part + part)));
  const Bits<V> is_left = z.real < V{};
  return Complex<V>{choose(is_left, smaller, larger), flip_sign(choose(is_left, larger, smaller), sign_bit(z.imag))};
};

constexpr auto neg = []<class V>(Complex<V> z, Complex<V> /*other*/, V sign) {
  return Complex<V>{flip_sign(z.real, bits(sign)), -z.imag};
};

constexpr auto eq = []<class V>(Complex<V> a, Complex<V> b, V if_equal) {
  return ((a.real == b.real) & (a.imag == b.imag)) ^ (if_equal == V{});
};

constexpr auto is_finite = []<class V>(Complex<V> z, Complex<V> /*other*/, V /*number*/) {
  return (abs(z.real) < number<V, kInfinity>()) & (abs(z.imag) < number<V, kInfinity>());
};

constexpr auto from_parts = []<class V>(V real, V imag, V /*number*/) { return Complex<V>{real, imag}; };

constexpr auto polar = []<class V>(V size, V angle, V /*number*/) {
  const auto [sin, cos] = sincos(angle);
  return Complex<V>{size * cos, size * sin};
};

}  // namespace

constinit const ComplexFunctor kComplexAdd = kFunctor<add, {.cost = 2}>;
constinit const ComplexFunctor kComplexMul = kFunctor<mul, {.cost = 2, .unrolled = true}>;
constinit const ComplexFunctor kComplexMulReal =
    kFunctor<mul_real, {.cost = 2, .second = Kind::Real, .unrolled = true}>;
constinit const ComplexFunctor kComplexDiv = kFunctor<div, {.cost = 24}>;
constinit const ComplexFunctor kComplexExp = kFunctor<exponential, {.cost = 120}>;
constinit const ComplexFunctor kComplexSqrt = kFunctor<root, {.cost = 60}>;
constinit const ComplexFunctor kComplexAbs = kFunctor<magnitude, {.cost = 24, .gives = Kind::Real}>;
constinit const ComplexFunctor kComplexNeg = kFunctor<neg>;
constinit const ComplexFunctor kComplexEq = kFunctor<eq, {.cost = 2, .gives = Kind::Bool}>;
constinit const ComplexFunctor kComplexIsFinite = kFunctor<is_finite, {.cost = 2, .gives = Kind::Bool}>;
constinit const ComplexFunctor kComplex = kFunctor<from_parts, {.first = Kind::Real}>;
constinit const ComplexFunctor kPolar = kFunctor<polar, {.cost = 70, .first = Kind::Real}>;

}  // namespace sw::math
