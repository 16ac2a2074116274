#include "kernels/resample.h"

#include "kernels/advance.h"
#include "kernels/lanes.h"

namespace sw {
namespace {

using math::Lanes;

template <class T, bool kLines>
void resample_floats(const Plane& to, const Plane& from, const Filter& table, size_t outputs, size_t groups) {
  const Plane dst{to.data, kLines ? 16 : to.col, to.row};
  const Plane src{from.data, kLines ? 16 : from.col, from.row};
  const Filter filter = table;
  for (size_t i = 0; i < outputs; ++i) {
    const Window window = filter.windows[i];
    const T* weights = reinterpret_cast<const T*>(filter.from(i).weights);
    char* target = dst.at(i);
    const char* first = src.at(window.first);
    size_t left = kLines ? groups : 1;
    do {
      Lanes<T> sums[kUnitsInGroup];
      const char* source = first;
      SW_UNROLL for (Step u = 0; u < 4; ++u) sums[u] = weights[0] * read<Lanes<T>>(source + u * src.col);
      for (size_t t = 1; t < window.count; ++t) {
        source = advanced(source, src.row);
        SW_UNROLL for (Step u = 0; u < 4; ++u) sums[u] += weights[t] * read<Lanes<T>>(source + u * src.col);
      }
      SW_UNROLL for (Step u = 0; u < 4; ++u) write(target + u * dst.col, sums[u]);
      target = advanced(target, 64);
      first = advanced(first, 64);
    } while (--left != 0);
  }
}

/// Sixteen fixed-point sums. One instruction weighs two positions, whose bytes must alternate.
class ByteSums {
 public:
  SW_INLINE explicit ByteSums(Vec half) : sums_{half, half, half, half} {}

  SW_INLINE void add(Vec low, Vec high, const char* weights) {
    const Vec pair = wasm_v128_load32_splat(weights);
    const Vec zero = wasm_i32x4_const_splat(0);
    sums_[0] += wasm_i32x4_dot_i16x8(wasm_u16x8_extend_low_u8x16(low), pair);
    sums_[1] += wasm_i32x4_dot_i16x8(zip_high<1>(low, zero), pair);
    sums_[2] += wasm_i32x4_dot_i16x8(wasm_u16x8_extend_low_u8x16(high), pair);
    sums_[3] += wasm_i32x4_dot_i16x8(zip_high<1>(high, zero), pair);
  }

  SW_INLINE Vec to_bytes(int shift) const {
    const auto pack = [&](Vec a, Vec b) {
      return wasm_i16x8_narrow_i32x4(wasm_i32x4_shr(a, shift), wasm_i32x4_shr(b, shift));
    };
    return wasm_u8x16_narrow_i16x8(pack(sums_[0], sums_[1]), pack(sums_[2], sums_[3]));
  }

 private:
  Vec sums_[kUnitsInGroup];
};

void resample_byte_lines(const Plane& to, const Plane& from, const Filter& table, size_t outputs, size_t groups) {
  const Plane dst = to;
  const Plane src = from;
  const Filter filter = table;
  const Vec half = wasm_i32x4_splat(1 << (filter.shift - 1));
  for (size_t i = 0; i < outputs; ++i) {
    const Window window = filter.windows[i];
    const char* weights = filter.from(i).weights;
    for (size_t offset = 0; offset < 16 * groups; offset += 16) {
      ByteSums sums(half);
      const char* source = src.at(window.first) + offset;
      size_t t = 0;
      do {
        const Vec a = load(source);
        const Vec b = load(t + 1 < window.count ? source + src.row : source);
        sums.add(zip_low<1>(a, b), zip_high<1>(a, b), weights + 2 * t);
        source += 2 * src.row;
      } while ((t += 2) < window.count);
      store(dst.at(i) + offset, sums.to_bytes(filter.shift));
    }
  }
}

void resample_byte_pixels(const Plane& to, const Plane& from, const Filter& table, size_t outputs, size_t /*groups*/) {
  const Plane dst = to;
  const Plane src = from;
  const Filter filter = table;
  const Vec half = wasm_i32x4_splat(1 << (filter.shift - 1));
  const Vec alternate = wasm_i16x8_add(wasm_i8x16_const(0, 0, 1, 1, 2, 2, 3, 3, 8, 8, 9, 9, 10, 10, 11, 11),
                                       wasm_i16x8_splat(static_cast<int16_t>(src.row << 8)));
  const auto two_units = [&](const char* source) {
    return wasm_i8x16_swizzle(wasm_v128_load64_lane(source + src.col, wasm_v128_load64_zero(source), 1), alternate);
  };
  for (size_t i = 0; i < outputs; ++i) {
    const Window window = filter.windows[i];
    const char* source = src.at(window.first);
    ByteSums sums(half);
    size_t t = 0;
    do {
      sums.add(two_units(source), two_units(source + 2 * src.col), filter.from(i).weights + 2 * t);
      source += 2 * src.row;
    } while ((t += 2) < window.count);
    const Vec bytes = sums.to_bytes(filter.shift);
    wasm_v128_store32_lane(dst.at(i, 0), bytes, 0);
    wasm_v128_store32_lane(dst.at(i, 1), bytes, 1);
    wasm_v128_store32_lane(dst.at(i, 2), bytes, 2);
    wasm_v128_store32_lane(dst.at(i, 3), bytes, 3);
  }
}

}  // namespace

ResampleKernel resample_lines_kernel(DType dtype) {
  if (dtype == DType::UInt8) return resample_byte_lines;
  return dtype == DType::Float32 ? resample_floats<float, true> : resample_floats<double, true>;
}

ResampleKernel resample_pixels_kernel(DType dtype) {
  if (dtype == DType::UInt8) return resample_byte_pixels;
  return dtype == DType::Float32 ? resample_floats<float, false> : resample_floats<double, false>;
}

}  // namespace sw
