#include "kernels/vision/hue.h"

#include "kernels/color/hsv.h"
#include "kernels/copy/bytes.h"

namespace sw {

void turn_hue(const Plane& planes, size_t count, float turn) {
  using math::F32;
  const F32 sixths = math::splat<F32>(6 * turn);
  const F32 one = math::number<F32, 1.0>();
  char* const rows[] = {planes.at(0), planes.at(1), planes.at(2)};
  const size_t bytes = count * sizeof(float);
  for (size_t at = 0; at < bytes; at += sizeof(F32)) {
    const Hue hue({read<F32>(rows[0] + at), read<F32>(rows[1] + at), read<F32>(rows[2] + at)});
    const Colors turned =
        hsv_to_rgb(math::zero_unless(hue.range != 0, hue.scaled / hue.range) + sixths, hue.range, hue.value);
    SW_UNROLL for (size_t c = 0; c < 3; ++c) {
      const F32 clamped = math::at_most(math::at_least(turned[c], F32{}), one);
      const F32 channel = math::choose(turned[c] == hue.value, hue.value, clamped);
      if (at + sizeof(F32) <= bytes) {
        write(rows[c] + at, channel);
      } else {
        const F32 last = channel;
        copy_bytes(rows[c] + at, reinterpret_cast<const char*>(&last), bytes - at);
      }
    }
  }
}

}  // namespace sw
