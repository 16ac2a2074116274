#include "kernels/resize/resample.h"

#include <span>

#include "kernels/simd/advance.h"
#include "kernels/simd/lanes.h"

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
    const char* first = src.at(window.first - filter.origin);
    size_t left = kLines ? groups : 1;
    if (kLines && sizeof(T) == 4 && window.count == 2) {
      // A linear filter keeps its weights in registers.
      const Lanes<T> pair[] = {math::splat<Lanes<T>>(weights[0]), math::splat<Lanes<T>>(weights[1])};
      for (const char* second = first + src.row; left != 0; --left) {
        SW_UNROLL for (size_t u = 0; u < 4; ++u) {
          write(reinterpret_cast<Lanes<T>*>(target) + u,
                pair[0] * read<Lanes<T>>(first + 16 * u) + pair[1] * read<Lanes<T>>(second + 16 * u));
        }
        target = advanced(target, 64);
        first = advanced(first, 64);
        second = advanced(second, 64);
      }
      continue;
    }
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

template <class V>
void blend_pixels(const Plane dst, const Plane above, Step below, float upper, float lower, const Filter across,
                  size_t outputs, size_t channels) {
  const auto column = [&](const char* at) { return upper * read<V>(at) + lower * read<V>(at + below); };
  const char* weights = across.weights;
  char* target = dst.data;
  // In a dense row, a whole vector spills only onto pixels that are written next.
  const char* const dense_end = dst.col == 4 && dst.row == times(channels, 4) ? dst.at(outputs) : nullptr;
  for (const Window& window : std::span(across.windows, outputs)) {
    const V pixel = read<float>(weights) * column(above.at(window.first)) +
                    read<float>(weights + 4) * column(above.at(window.end() - 1));
    if constexpr (std::is_same_v<V, float>) {
      write(target, pixel);
    } else if (target + 16 <= dense_end) {
      write(target, pixel);
    } else {
      SW_UNROLL for (size_t c = 0; c < 4; ++c) {
        if (c < 2 || c < channels) write(target + times(c, dst.col), pixel[c]);
      }
    }
    weights = advanced(weights, 8);
    target = advanced(target, dst.row);
  }
}

}  // namespace

void blend_row(const Plane& dst, const Plane& above, Step below, const float* row_weights, const Filter& across,
               size_t outputs, size_t channels) {
  const auto blend = channels == 1 ? blend_pixels<float> : blend_pixels<math::F32>;
  blend(dst, above, below, row_weights[0], row_weights[1], across, outputs, channels);
}

ResampleKernel resample_lines_kernel(DType dtype) {
  return dtype == DType::Float32 ? resample_floats<float, true> : resample_floats<double, true>;
}

ResampleKernel resample_pixels_kernel(DType dtype) {
  return dtype == DType::Float32 ? resample_floats<float, false> : resample_floats<double, false>;
}

void narrow_weights(double* weights, size_t count, DType dtype, int shift) {
  char* narrow = reinterpret_cast<char*>(weights);
  const double unit = 1 << shift;
  for (size_t i = 0; i < count && dtype != DType::Float64; i += 2) {
    const math::F64 pair = read<math::F64>(&weights[i]) * unit;
    if (dtype == DType::UInt8) {
      const Vec words = wasm_i32x4_trunc_sat_f64x2_zero(math::as<Vec>(pair < 0 ? pair - 0.5 : pair + 0.5));
      wasm_v128_store64_lane(narrow + 4 * i, words, 0);
    } else {
      wasm_v128_store64_lane(narrow + 4 * i, wasm_f32x4_demote_f64x2_zero(math::as<Vec>(pair)), 0);
    }
  }
}

}  // namespace sw
