#include "kernels/audio/spectrum.h"

#include "kernels/audio/samples.h"
#include "kernels/fft/complex_lanes.h"
#include "kernels/simd/math.h"

namespace sw::audio {
namespace {

template <class T>
SW_INLINE auto squared_magnitude(fft::Complex<T> z) {
  return z.real * z.real + z.imag * z.imag;
}

}  // namespace

void square_magnitudes(DType dtype, Vec* dst, const fft::Lines& src) {
  with_sample_type(dtype, [=]<class T>(T*) {
    const fft::LaneLines<T> lines(src.starts);
    for (size_t i = 0; i < src.length; i += 2) {
      const auto [first, second] = lines.get(i * fft::Complex<T>::kWidth);
      write(dst + i, squared_magnitude(first));
      write(dst + i + 1, squared_magnitude(second));
    }
  });
}

void square_half_spectrum(DType dtype, Vec* dst, const fft::Element* src, const uint32_t* order, const char* twiddles,
                          size_t m, double scale) {
  with_sample_type(dtype, [=]<class T>(T*) {
    using C = fft::Complex<T>;
    const auto factor = static_cast<T>(scale * scale);
    for (size_t k = 0; 2 * k <= m; ++k) {
      C front = C::at(src, order[k]);
      C back = C::at(src, order[m - k]);
      untangle(front, back, C::splat(twiddles + k * C::kWidth));
      write(dst + k, squared_magnitude(front) * factor);
      write(dst + m - k, squared_magnitude(back) * factor);
    }
  });
}

void raise(DType dtype, Vec* values, size_t count, double exponent) {
  with_sample_type(dtype, [=]<class T>(T*) {
    using V = math::Lanes<T>;
    V* const end = reinterpret_cast<V*>(values + count);
    if (exponent == 0.5) {
      for (V* x = end - count; x != end; ++x) *x = math::sqrt(*x);
    } else {
      for (V* x = end - count; x != end; ++x) *x = math::pow(*x, math::splat<V>(static_cast<T>(exponent)));
    }
  });
}

void sum_bands(DType dtype, Vec* dst, const Vec* src, const Bands& bands, double offset) {
  with_sample_type(dtype, [=]<class T>(T*) {
    using V = math::Lanes<T>;
    const auto* weight = reinterpret_cast<const T*>(bands.weights);
    for (size_t band = 0; band < bands.count; ++band) {
      V sum = math::splat<V>(static_cast<T>(offset));
      const Vec* value = src + bands.runs[band].first;
      for (const T* end = weight + bands.runs[band].count; weight != end; ++weight) sum += read<V>(value++) * *weight;
      write(dst + band, sum);
    }
  });
}

}  // namespace sw::audio
