// Turns a function of vectors into the dense kernels of a Functor.
#pragma once

#include <algorithm>

#include "kernels/pointwise/functors.h"
#include "kernels/simd/lanes.h"

namespace sw::math {

/// The lanes of a float16 kernel. Only functions that need no arithmetic have one.
using HalfBits = int16_t;
using Halves = Lanes<HalfBits>;

template <class V>
SW_INLINE V product(V a, V b) {
  if constexpr (sizeof(LaneOf<V>) == 1) {
    // WASM cannot multiply bytes, so the even and the odd ones each take a 16-bit product.
    const auto x = as<Lanes<uint16_t>>(a);
    const auto y = as<Lanes<uint16_t>>(b);
    const auto low = as<Lanes<uint16_t>>(constant<0x00FF00FF>());
    return as<V>(((x * y) & low) | ((x >> 8) * (y & ~low)));
  } else {
    return a * b;
  }
}

struct Traits {
  /// How many of the function's last parameters are numbers, and not inputs.
  size_t numbers = 0;
  /// Functions that cost nothing beside their loads and stores are unrolled.
  uint8_t cost = 0;
  /// The function returns a comparison's mask.
  bool gives_bool = false;
  /// In float32, the function takes F32x16.
  bool wide = false;
};

template <auto kFunction, class V>
constexpr size_t kArityOf = std::is_invocable_v<decltype(kFunction), V>            ? 1
                            : std::is_invocable_v<decltype(kFunction), V, V>       ? 2
                            : std::is_invocable_v<decltype(kFunction), V, V, V>    ? 3
                            : std::is_invocable_v<decltype(kFunction), V, V, V, V> ? 4
                                                                                   : 5;

/// A function with its arguments, for lanes of type T.
template <auto kFunction, Traits kTraits, class T>
class Applied {
 public:
  using V = Lanes<std::conditional_t<std::is_same_v<T, bool>, uint8_t, T>, kTraits.wide && sizeof(T) == 4 ? 4 : 1>;

  /// `step` is the bytes that advance() moves by.
  SW_INLINE Applied(const char* const* in, const void* params, size_t step) {
    const auto& arguments = *static_cast<const Arguments*>(params);
    SW_UNROLL for (size_t i = 0; i < kInputs; ++i) {
      in_[i] = in[i];
      steps_[i] = ((arguments.scalar_inputs >> i) & 1) != 0 ? 0 : step;
    }
    SW_UNROLL for (size_t i = 0; i < kTraits.numbers; ++i) numbers_[i] = splat<V>(read<T>(arguments.numbers + i));
  }

  /// The result for the V that lies this many ahead.
  SW_INLINE auto at(size_t ahead) const {
    return [&]<size_t... kIndex>(std::index_sequence<kIndex...>) SW_INLINE_LAMBDA {
      [[clang::always_inline]] return as<Lanes<int32_t, sizeof(V) / 16>>(kFunction(argument<kIndex>(ahead)...));
    }(std::make_index_sequence<kArity>());
  }

  SW_INLINE void advance() { SW_UNROLL for (size_t i = 0; i < kInputs; ++i) in_[i] += steps_[i]; }

 private:
  static constexpr size_t kArity = kArityOf<kFunction, V>;
  static constexpr size_t kInputs = kArity - kTraits.numbers;

  template <size_t kIndex>
  SW_INLINE V argument(size_t ahead) const {
    if constexpr (kIndex >= kInputs) {
      return numbers_[kIndex - kInputs];
    } else if constexpr (std::is_same_v<T, bool>) {
      return as<V>(wasm_u8x16_min(load(in_[kIndex] + sizeof(V) * ahead), one_));
    } else {
      return read<V>(in_[kIndex] + sizeof(V) * ahead);
    }
  }

  const char* in_[kMaxInputs];
  size_t steps_[kMaxInputs];
  V numbers_[kMaxNumbers];
  Vec one_ = std::is_same_v<T, bool> ? constant<0x01010101>() : Vec{};
};

template <auto kFunction, Traits kTraits, class T>
void map_lanes(char* out, const char* const* in, size_t count, const void* params) {
  using Function = Applied<kFunction, kTraits, T>;
  constexpr size_t kBytes = sizeof(typename Function::V);
  constexpr size_t kUnrolled = kTraits.cost == 0 ? std::min<size_t>(sizeof(T), 4) : 1;
  Function function(in, params, kBytes * kUnrolled);
  const char* const end = out + count * sizeof(T);
  do {
    SW_UNROLL for (size_t i = 0; i < kUnrolled; ++i) write(out + kBytes * i, function.at(i));
    function.advance();
    out += kBytes * kUnrolled;
  } while (out < end);
}

template <auto kFunction, Traits kTraits, class T>
void test_lanes(char* out, const char* const* in, size_t count, const void* params) {
  Applied<kFunction, kTraits, T> function(in, params, kGroup * sizeof(T));
  const auto quad = [&](size_t i) SW_INLINE_LAMBDA {
    return sizeof(T) == 4 ? function.at(i) : low_words(function.at(2 * i), function.at(2 * i + 1));
  };
  const char* const end = out + count;
  do {
    store(out, wasm_i8x16_abs(sizeof(T) == 1 ? function.at(0) : narrow_to_bytes(quad(0), quad(1), quad(2), quad(3))));
    function.advance();
    out += kGroup;
  } while (out < end);
}

template <auto kFunction, Traits kTraits, class T, class... Wanted>
constexpr DenseKernel kernel_if_wanted() {
  if constexpr (!(std::is_same_v<T, Wanted> || ...)) {
    return nullptr;
  } else if constexpr (kTraits.gives_bool) {
    return test_lanes<kFunction, kTraits, T>;
  } else {
    return map_lanes<kFunction, kTraits, T>;
  }
}

/// The function compiled for each of the lane types `Wanted`.
template <auto kFunction, Traits kTraits, class... Wanted>
constexpr Functor kForTypes = []<class... All> {
  return Functor{{kernel_if_wanted<kFunction, kTraits, All, Wanted...>()...}, kTraits.cost, kTraits.gives_bool};
}.template operator()<bool, uint8_t, int32_t, int64_t, HalfBits, float, double>();

template <auto kFunction, Traits kTraits = {}>
constexpr Functor kForFloats = kForTypes<kFunction, kTraits, float, double>;

template <auto kFunction, Traits kTraits = {}>
constexpr Functor kForNumbers = kForTypes<kFunction, kTraits, uint8_t, int32_t, int64_t, float, double>;

template <auto kFunction, Traits kTraits = {}>
constexpr Functor kForNumbersAndHalves =
    kForTypes<kFunction, kTraits, uint8_t, int32_t, int64_t, HalfBits, float, double>;

}  // namespace sw::math
