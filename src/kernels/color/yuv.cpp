#include "kernels/color/yuv.h"

#include "kernels/simd/advance.h"
#include "kernels/simd/pixels.h"

namespace sw {
namespace {

/// The weights of a chroma for its own colour and for green, with 13 bits of fraction.
struct Chroma {
  const char* samples;
  int16_t own;
  int16_t green;
};

template <size_t kChannels>
void convert_rows(const Plane dst, const Plane luma, const Chroma first, const Chroma last, size_t step, size_t count) {
  const Vec own[] = {wasm_i16x8_splat(first.own), wasm_i16x8_splat(last.own)};
  const Vec green[] = {wasm_i16x8_splat(first.green), wasm_i16x8_splat(last.green)};
  const Vec packing = packing_picks(kChannels);
  for (size_t at = 0; at < count; at += 16) {
    // Centred, and in the upper byte.
    const auto centred = [&](const char* samples) SW_INLINE_LAMBDA {
      return wasm_i16x8_shl(step == 2 ? load(samples + at) : wasm_u16x8_load8x8(samples + at / 2), 8) ^
             constant<0x80008000>();
    };
    const Vec chroma[] = {centred(first.samples), centred(last.samples)};
    const auto term = [&](size_t i, const Vec* weights)
                          SW_INLINE_LAMBDA { return wasm_i16x8_q15mulr_sat(chroma[i], weights[i]); };
    const Vec terms[] = {term(0, own), wasm_i16x8_add(term(0, green), term(1, green)), term(1, own)};
    SW_UNROLL for (size_t row = 0; row < 2; ++row) {
      // Even and odd pixels each line up with the chroma. 149 / 128 stretches 219 levels to 255.
      const Vec levels = wasm_u8x16_sub_sat(load(luma.at(row) + at), constant<0x10101010>());
      const auto stretched = [](Vec x) SW_INLINE_LAMBDA {
        return wasm_u16x8_avgr(wasm_i16x8_mul(x, constant<0x00950095>()), constant<0x003F003F>());
      };
      const Vec halves[] = {stretched(levels & constant<0x00FF00FF>()), stretched(wasm_u16x8_shr(levels, 8))};
      Vec planes[3];
      SW_UNROLL for (size_t c = 0; c < 3; ++c) {
        planes[c] = wasm_u8x16_narrow_i16x8(wasm_i16x8_shr(wasm_i16x8_add_sat(halves[0], terms[c]), 6),
                                            wasm_i16x8_shr(wasm_i16x8_add_sat(halves[1], terms[c]), 6));
      }
      const Vec alpha = constant<-1>();
      const Vec even[] = {opaque(zip_low<1>(planes[0], planes[1])), opaque(zip_low<1>(planes[2], alpha))};
      const Vec odd[] = {opaque(zip_high<1>(planes[0], planes[1])), opaque(zip_high<1>(planes[2], alpha))};
      char* const target = advanced(dst.at(row), at * kChannels);
      SW_UNROLL for (size_t half = 0; half < 2; ++half) {
        const auto pixels = [&](const Vec* pair) SW_INLINE_LAMBDA {
          return opaque(half == 0 ? zip_low<2>(pair[0], pair[1]) : zip_high<2>(pair[0], pair[1]));
        };
        const Vec evens = pixels(even);
        const Vec odds = pixels(odd);
        const Vec quads[] = {zip_low<4>(evens, odds), zip_high<4>(evens, odds)};
        SW_UNROLL for (size_t i = 0; i < 2; ++i) store(
            target + (2 * half + i) * 4 * kChannels, kChannels == 4 ? quads[i] : wasm_i8x16_swizzle(quads[i], packing));
      }
    }
  }
}

}  // namespace

void yuv_to_rgb(const Plane& dst, const YuvRows& rows, size_t count, bool is_bgr) {
  const Chroma red{rows.v, 13074, -6660};
  const Chroma blue{rows.u, 16531, -3203};
  (dst.col == 4 ? convert_rows<4> : convert_rows<3>)(dst, rows.luma, is_bgr ? blue : red, is_bgr ? red : blue,
                                                     rows.chroma_step, count);
}

}  // namespace sw
