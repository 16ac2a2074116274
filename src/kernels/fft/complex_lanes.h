// Complex numbers as a vector of real parts and one of imaginary parts, and their way from and to memory.
#pragma once

#include "kernels/fft/fft.h"
#include "kernels/simd/lanes.h"

namespace sw::fft {

template <class T>
struct Complex {
  using V = math::Lanes<T>;
  static constexpr size_t kLanes = 16 / sizeof(T);
  static constexpr size_t kWidth = 2 * sizeof(T);

  V real;
  V imag;

  SW_INLINE Complex operator+(Complex b) const { return {real + b.real, imag + b.imag}; }
  SW_INLINE Complex operator-(Complex b) const { return {real - b.real, imag - b.imag}; }
  SW_INLINE Complex operator*(Complex b) const {
    return {real * b.real - imag * b.imag, real * b.imag + imag * b.real};
  }
  SW_INLINE Complex operator*(V factor) const { return {real * factor, imag * factor}; }
  SW_INLINE Complex plus_i(Complex b) const { return {real - b.imag, imag + b.real}; }
  SW_INLINE Complex minus_i(Complex b) const { return {real + b.imag, imag - b.real}; }
  SW_INLINE Complex times_parts(Complex b) const { return {real * b.real, imag * b.imag}; }
  /// Adding zero turns -0 into 0, so that the angle of a negative real number is pi.
  SW_INLINE Complex scaled(Complex scale) const { return times_parts(scale) + Complex{}; }

  SW_INLINE static Complex of(const Scale& scale) {
    return {math::splat<V>(static_cast<T>(scale.real)), math::splat<V>(static_cast<T>(scale.imag))};
  }
  SW_INLINE static V sign(bool negative) { return math::splat<V>(negative ? -1 : 1); }

  /// One number in every lane.
  SW_INLINE static Complex splat(const char* number) {
    return {math::splat<V>(read<T>(number)), math::splat<V>(read<T>(number + sizeof(T)))};
  }

  SW_INLINE static Complex at(const Element* data, uint32_t offset = 0) {
    return *reinterpret_cast<const Complex*>(reinterpret_cast<const char*>(data) + offset);
  }
  SW_INLINE void put(Element* data) const { *reinterpret_cast<Complex*>(data) = *this; }

  /// From two vectors of interleaved numbers, and back.
  SW_INLINE static Complex unzip(Vec low, Vec high) {
    if constexpr (kLanes == 4) return {math::as<V>(low_words(low, high)), math::as<V>(high_words(low, high))};
    return {math::as<V>(zip_low<8>(low, high)), math::as<V>(zip_high<8>(low, high))};
  }
  SW_INLINE Vec low() const { return zip_low<sizeof(T)>(math::as<Vec>(real), math::as<Vec>(imag)); }
  SW_INLINE Vec high() const { return zip_high<sizeof(T)>(math::as<Vec>(real), math::as<Vec>(imag)); }

  SW_INLINE static Complex load_adjacent(const char* src) { return unzip(load(src), load(src + 16)); }
  SW_INLINE void store_adjacent(char* dst) const {
    store(dst, low());
    store(dst + 16, high());
  }

  /// The order of the numbers in an interleaved vector, reversed.
  SW_INLINE static Vec reversed(Vec pair) { return kLanes == 4 ? opaque(wasm_i64x2_shuffle(pair, pair, 1, 0)) : pair; }
  SW_INLINE static Complex load_reversed(const char* src) {
    const Vec low = load(src);
    const Vec high = load(src + 16);
    if constexpr (kLanes == 2) return unzip(high, low);
    return {math::as<V>(wasm_i32x4_shuffle(high, low, 2, 0, 6, 4)),
            math::as<V>(wasm_i32x4_shuffle(high, low, 3, 1, 7, 5))};
  }
  SW_INLINE void store_reversed(char* dst) const {
    store(dst, reversed(opaque(high())));
    store(dst + 16, reversed(opaque(low())));
  }
};

/// Frequencies k and m - k of the packed transform give the same two of the real one. For conjugates, so does the
/// reverse. The twiddle is -i exp(-i pi k / m).
template <class T>
SW_INLINE void untangle(Complex<T>& front, Complex<T>& back, Complex<T> twiddle) {
  const Complex<T> even{front.real + back.real, front.imag - back.imag};
  const Complex<T> odd = Complex<T>{front.real - back.real, front.imag + back.imag} * twiddle;
  front = even + odd;
  back = {even.real - odd.real, odd.imag - even.imag};
}

/// Transposes four vectors of four lanes, or each half of four vectors of two.
template <class T>
SW_INLINE std::array<Vec, 4> transposed(const std::array<Vec, 4>& v) {
  if constexpr (sizeof(T) == 8) {
    return {zip_low<8>(v[0], v[1]), zip_high<8>(v[0], v[1]), zip_low<8>(v[2], v[3]), zip_high<8>(v[2], v[3])};
  } else {
    const Vec low[] = {opaque(zip_low<4>(v[0], v[2])), opaque(zip_low<4>(v[1], v[3]))};
    const Vec high[] = {opaque(zip_high<4>(v[0], v[2])), opaque(zip_high<4>(v[1], v[3]))};
    return {zip_low<4>(low[0], low[1]), zip_high<4>(low[0], low[1]), zip_low<4>(high[0], high[1]),
            zip_high<4>(high[0], high[1])};
  }
}

/// One contiguous line for each lane. Numbers move two at a time, which takes only whole vectors.
template <class T>
class LaneLines {
 public:
  using C = Complex<T>;
  using Pair = std::array<C, 2>;

  SW_INLINE explicit LaneLines(char* const* starts) {
    SW_UNROLL for (size_t i = 0; i < C::kLanes; ++i) starts_[i] = starts[i];
  }

  /// `window`, if given, is laid out like a line.
  SW_INLINE Pair get(size_t offset, const char* window = nullptr) const {
    using V = typename C::V;
    std::array<V, 4> parts;
    SW_UNROLL for (size_t i = 0; i < 4; ++i) parts[i] = read<V>(starts_[i % C::kLanes] + offset + i / C::kLanes * 16);
    if (window != nullptr) {
      SW_UNROLL for (size_t i = 0; i < 4; ++i) parts[i] *= read<V>(window + offset + i / C::kLanes * 16);
    }
    return math::as<Pair>(transposed<T>(math::as<std::array<Vec, 4>>(parts)));
  }

  SW_INLINE void set(size_t offset, const Pair& pair) const {
    const auto parts = transposed<T>(math::as<std::array<Vec, 4>>(pair));
    SW_UNROLL for (size_t i = 0; i < 4; ++i) store(starts_[i % C::kLanes] + offset + i / C::kLanes * 16, parts[i]);
  }

 private:
  char* starts_[C::kLanes];
};

}  // namespace sw::fft
