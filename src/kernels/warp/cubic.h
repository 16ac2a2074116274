#pragma once

#include "kernels/simd/lanes.h"

namespace sw {

/// The four weights of Keys' cubic with a = -0.75, for a point `t` past the second pixel.
template <class V>
SW_INLINE void set_cubic_weights(V* weights, V t, V one) {
  using math::number;
  const V s = one - t;
  const V outer = number<V, -0.75>() * t * s;
  weights[0] = outer * s;
  weights[1] = (number<V, 1.25>() * t - number<V, 2.25>()) * t * t + one;
  weights[3] = outer * t;
  weights[2] = one - weights[1] - outer;
}

}  // namespace sw
