// Hue, saturation and value, for four pixels at a time.
#pragma once

#include <array>

#include "kernels/simd/lanes.h"

namespace sw {

/// A vector for each of three channels.
using Colors = std::array<math::F32, 3>;

struct Hue {
  math::F32 value;
  /// The largest channel less the smallest.
  math::F32 range;
  /// The hue in sixths of a turn, from -1 to 5, times `range`.
  math::F32 scaled;

  SW_INLINE explicit Hue(const Colors& rgb) {
    using math::at_least, math::at_most, math::choose;
    const auto [r, g, b] = rgb;
    value = at_least(at_least(r, g), b);
    range = value - at_most(at_most(r, g), b);
    const math::F32 twice = range + range;
    scaled = choose(value == r, g - b, choose(value == g, b - r + twice, r - g + (twice + twice)));
  }
};

/// `sixths` is any hue in sixths of a turn, and `range` is the saturation times the value.
SW_INLINE Colors hsv_to_rgb(math::F32 sixths, math::F32 range, math::F32 value) {
  using math::abs, math::at_least, math::at_most, math::F32, math::number;
  const F32 one = number<F32, 1.0>();
  const F32 two = number<F32, 2.0>();
  const F32 hue = sixths - math::floor(sixths * number<F32, 1.0 / 6>()) * number<F32, 6.0>();
  const auto lowered = [&](F32 share) SW_INLINE_LAMBDA { return value - range * at_most(at_least(share, F32{}), one); };
  return {lowered(two - abs(hue - (one + two))), lowered(abs(hue - two) - one), lowered(abs(hue - (two + two)) - one)};
}

}  // namespace sw
