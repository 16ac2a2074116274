#include "kernels/pointwise/trigonometric.h"

#include <numbers>

#include "kernels/pointwise/loops.h"

namespace sw::math {

namespace {

constexpr double kPi = std::numbers::pi;

/// The end of reduce_near's range in float32.
constexpr double kFar = 6400;

/// An angle as whole quarter turns, of which the two low bits count, and a rest of at most pi / 4.
template <class V>
struct Angle {
  Bits<V> quarters;
  V rest;
};

/// Subtracts pi / 2 in four parts. Their products are exact for up to 2^12 quarter turns (2^27 in float64).
template <class V>
SW_INLINE Angle<V> reduce_near(V x) {
  const V magic = number<V, 0x1.8p23, 0x1.8p52>();
  const V shifted = x * number<V, 2 / kPi>() + magic;
  const V n = shifted - magic;
  return {bits(shifted),
          x - n * number<V, 0x1.922p0, 0x1.921FB58p0>() - n * number<V, -0x1.2AEp-18, -0x1.DDE974p-27>() -
              n * number<V, -0x1.DEAp-31, 0x1.1A6263p-54>() - n * number<V, 0x1.184698p-44, 0x1.8A2E03707344Ap-81>()};
}

/// Payne and Hanek's method for a large, finite x: of the bits of 2 / pi, only those near x's exponent matter.
[[gnu::noinline]] double reduce_far(double x, int64_t& quarters) {
  static constexpr uint64_t kTwoOverPi[] = {0,
                                            0xA2F9836E4E441529,
                                            0xFC2757D1F534DDC0,
                                            0xDB6295993C439041,
                                            0xFE5163ABDEBBC561,
                                            0xB7246E3A424DD2E0,
                                            0x06492EEA09D1921C,
                                            0xFE1DEB1CB129A73E,
                                            0xE88235F52EBB4484,
                                            0xE99C7026B45F7E41,
                                            0x3991D639835339F4,
                                            0x9C845F8BBDF9283B,
                                            0x1FF897FFDE05980F,
                                            0xEF2F118B5A0A6D1F,
                                            0x6D367ECF27CB09B7,
                                            0x4F463F669E5FEA2D,
                                            0x7527BAC7EBE5F17B,
                                            0x3D0739F78A5292EA,
                                            0x6BFB5FB11F8D5D08,
                                            0x56033046FC7B6BAB};
  using Uint128 = unsigned __int128;
  const auto raw = as<uint64_t>(x);
  const uint64_t significand = (raw << 12 >> 12) | uint64_t{1} << 52;
  const auto first_bit = static_cast<size_t>(raw >> 52) - 1075 + 62;
  const auto product = [&](size_t word) {
    const uint64_t* pair = kTwoOverPi + first_bit / 64 + word;
    return Uint128{significand} * (pair[0] << (first_bit % 64) | pair[1] >> 1 >> (63 - first_bit % 64));
  };
  // Quarter turns in fixed point, with two bits before the point.
  const Uint128 turns = (product(0) << 64) + product(1) + (product(2) >> 64);
  quarters = static_cast<int64_t>((turns + (Uint128{1} << 125)) >> 126);
  const double high = static_cast<double>(static_cast<int64_t>(turns >> 62));
  return (high + static_cast<double>(static_cast<uint64_t>(turns) << 2) * 0x1p-64) * (kPi * 0x1p-65);
}

/// These take an x that is not negative.
[[gnu::noinline]] Angle<F64> reduce(F64 x) {
  Angle<F64> angle = reduce_near(x);
  SW_UNROLL for (int i = 0; i < 2; ++i) {
    if (x[i] > 2e8 && x[i] < kInfinity) {
      int64_t quarters = 0;
      angle.rest[i] = reduce_far(x[i], quarters);
      angle.quarters[i] = quarters;
    }
  }
  return angle;
}

/// Replaces the angles that are too far for float32. The others stay, so that no result depends on its neighbours.
[[gnu::noinline]] void reduce_in_float64(const float* x, int32_t* quarters, float* rests, size_t count) {
  for (size_t i = 0; i < count; i += 4) {
    const auto quad = read<F32>(x + i);
    const Angle<F64> low = reduce(widen_low(quad));
    const Angle<F64> high = reduce(widen_high(quad));
    const Bits<F32> is_far = quad > number<F32, kFar>();
    store(quarters + i, choose(is_far, low_words(as<Vec>(low.quarters), as<Vec>(high.quarters)), load(quarters + i)));
    write(rests + i, choose(is_far, narrow(low.rest, high.rest), read<F32>(rests + i)));
  }
}

template <class V>
SW_INLINE Angle<V> reduce(V x) {
  const Angle<V> near = reduce_near(x);
  if (!any(x > number<V, kFar>())) return near;
  constexpr size_t kLanes = sizeof(V) / 4;
  const auto angles = as<std::array<float, kLanes>>(x);
  auto quarters = as<std::array<int32_t, kLanes>>(near.quarters);
  auto rests = as<std::array<float, kLanes>>(near.rest);
  reduce_in_float64(angles.data(), quarters.data(), rests.data(), kLanes);
  return {as<Bits<V>>(quarters), as<V>(rests)};
}

template <class V>
SW_INLINE V sin_of_rest(V r) {
  const V z = r * r;
  if constexpr (kIsSingle<V>) {
    return r + r * z * polynomial<-0.166666548, 0.00833216621, -0.000195156401>(z);
  } else {
    return r + r * z *
                   polynomial<-0.1666666666666663, 0.008333333333321933, -0.0001984126982944419, 2.7557313569798612e-06,
                              -2.5050739330633597e-08, 1.5895716465385916e-10>(z);
  }
}

template <class V>
SW_INLINE V cos_of_rest(V r) {
  const V z = r * r;
  if constexpr (kIsSingle<V>) {
    return number<V, 1.0>() + z * polynomial<-0.5, 0.0416666466, -0.00138873518, 2.44366031e-05>(z);
  } else {
    return number<V, 1.0>() +
           z * polynomial<-0.5, 0.041666666666666595, -0.0013888888888873227, 2.480158728895223e-05,
                          -2.7557314205241635e-07, 2.087570385293721e-09, -1.1358663611282242e-11>(z);
  }
}

template <class V>
constexpr int kSignPlace = 8 * sizeof(LaneOf<V>) - 1;

template <class V>
SW_INLINE V sine(Bits<V> quarters, V rest) {
  const V size = choose((quarters << kSignPlace<V>) < 0, cos_of_rest(rest), sin_of_rest(rest));
  return flip_sign(size, sign_bit(as<V>(quarters << (kSignPlace<V> - 1))));
}

/// Within 2.5 ULP in float32 and 3 in float64, for angles of any size, as cos is.
constexpr auto sin = [](auto x) {
  const auto [quarters, rest] = reduce(abs(x));
  return flip_sign(sine(quarters, rest), sign_bit(x));
};

constexpr auto cos = [](auto x) {
  const auto [quarters, rest] = reduce(abs(x));
  return sine(quarters + 1, rest);
};

template <class V>
SW_INLINE SinCos<V> sin_and_cos(V x) {
  const auto [quarters, rest] = reduce(abs(x));
  return {flip_sign(sine(quarters, rest), sign_bit(x)), sine(quarters + 1, rest)};
}

/// Within 4.5 ULP in float32 and 5 in float64, for angles of any size.
constexpr auto tan = []<class V>(V x) {
  const auto [quarters, rest] = reduce(abs(x));
  const Bits<V> odd = quarters << kSignPlace<V>;
  const V sin_rest = sin_of_rest(rest);
  const V cos_rest = cos_of_rest(rest);
  return flip_sign(choose(odd < 0, cos_rest, sin_rest) / choose(odd < 0, sin_rest, cos_rest), odd ^ sign_bit(x));
};

/// asin(s) for s from 0 to 1/2, where z is its square.
SW_INLINE F32 small_asin(F32 s, F32 z) {
  return s + s * z * polynomial<0.16666754, 0.0749524246, 0.045476954, 0.0241484343, 0.0422170027>(z);
}

[[gnu::noinline]] F64 small_asin(F64 s, F64 z) {
  return s + s * z *
                 polynomial<0.16666666666665406, 0.07500000000334901, 0.04464285683119154, 0.030381958992268913,
                            0.022371761908616495, 0.01735964294164298, 0.013885868265586491, 0.012164970640893122,
                            0.00654651661791214, 0.019477305521095438, -0.016144303807402175, 0.031857655432785674>(z);
}

/// asin |x| where |x| is not `large`, and half of acos |x| where it is.
template <class V>
SW_INLINE V folded_asin(V x, Bits<V> large) {
  const V z = choose(large, (number<V, 1.0>() - abs(x)) * number<V, 0.5>(), x * x);
  return small_asin(choose(large, sqrt(z), abs(x)), z);
}

/// Within 2.5 ULP in float32 and 3 in float64, from -1 to 1.
constexpr auto asin = []<class V>(V x) {
  const Bits<V> large = abs(x) > number<V, 0.5>();
  const V angle = folded_asin(x, large);
  return flip_sign(choose(large, number<V, kPi / 2>() - (angle + angle), angle), sign_bit(x));
};

/// Within 1.5 ULP in float32 and 3 in float64, from -1 to 1.
constexpr auto acos = []<class V>(V x) {
  const Bits<V> large = abs(x) > number<V, 0.5>();
  const V angle = flip_sign(folded_asin(x, large), sign_bit(x));
  return choose(large, zero_unless(x < V{}, number<V, kPi>()) + (angle + angle), number<V, kPi / 2>() - angle);
};

/// atan(t) for t from 0 to 1.
SW_INLINE F32 small_atan(F32 t) {
  const F32 z = t * t;
  return t + t * z *
                 polynomial<-0.33333154, 0.19993807, -0.142113533, 0.106672139, -0.075548215, 0.043242689,
                            -0.0163868151, 0.00292538152>(z);
}

[[gnu::noinline]] F64 small_atan(F64 t) {
  const F64 z = t * t;
  return t +
         t * z *
             polynomial<-0.3333333333333302, 0.19999999999943968, -0.14285714282168077, 0.11111110995575822,
                        -0.09090906807586834, 0.07692277625415023, -0.06666386420940917, 0.05880425122260768,
                        -0.05253069672224531, 0.04720822056054106, -0.042153003116592126, 0.03656384003559566,
                        -0.029781383261931582, 0.02183575904466962, -0.013761249908854137, 0.0070985530553516465,
                        -0.002834805368527133, 0.0008137200807281578, -0.00014836676521874436, 1.2846772263829642e-05>(
                 z);
}

/// The angle of a point in the first quadrant, given the smaller of its coordinates over the larger.
template <class V>
SW_INLINE V quadrant_angle(V ratio, Bits<V> steep) {
  const V angle = small_atan(ratio);
  return choose(steep, number<V, kPi / 2>() - angle, angle);
}

/// Within 2 ULP in float32 and 3 in float64, for every x.
constexpr auto atan = []<class V>(V x) {
  const V one = number<V, 1.0>();
  return flip_sign(quadrant_angle(at_most(abs(x), one) / at_least(abs(x), one), abs(x) > one), sign_bit(x));
};

/// Within 2.5 ULP in float32 and 3 in float64, for all inputs.
constexpr auto atan2 = []<class V>(V y, V x) {
  const V rise = abs(y);
  const V run = abs(x);
  // Two zeros or two infinities have no quotient.
  const V ratio =
      choose(rise == run, zero_unless(rise != V{}, number<V, 1.0>()), at_most(rise, run) / at_least(run, rise));
  const V angle = quadrant_angle(ratio, rise > run);
  return flip_sign(choose(bits(x) < 0, number<V, kPi>() - angle, angle), sign_bit(y));
};

constexpr Traits kSeries{.cost = 50};
constexpr Traits kWide{.cost = 50, .wide = true};

}  // namespace

SinCos<F32> sincos(F32 x) { return sin_and_cos(x); }
SinCos<F64> sincos(F64 x) { return sin_and_cos(x); }

constinit const Functor kSin = kForFloats<sin, kWide>;
constinit const Functor kCos = kForFloats<cos, kWide>;
constinit const Functor kTan = kForFloats<tan, kSeries>;
constinit const Functor kAsin = kForFloats<asin, kSeries>;
constinit const Functor kAcos = kForFloats<acos, kSeries>;
constinit const Functor kAtan = kForFloats<atan, kSeries>;
constinit const Functor kAtan2 = kForFloats<atan2, kSeries>;

}  // namespace sw::math
