#include "kernels/pointwise/bounded.h"

#include <bit>

#include "kernels/pointwise/loops.h"

namespace sw::math {
namespace {

template <class V>
SW_INLINE V square(V x) {
  if constexpr (sizeof(LaneOf<V>) == 8) {
    // A square that does not wrap is that of a 32-bit magnitude, which multiplies faster.
    const Vec magnitudes = wasm_i64x2_abs(as<Vec>(x));
    const Vec words = wasm_i32x4_shuffle(magnitudes, magnitudes, 0, 2, 0, 2);
    return as<V>(wasm_u64x2_extmul_low_u32x4(words, words));
  } else {
    return product(x, x);
  }
}

template <class V>
[[gnu::noinline]] V power(V base, uint64_t exponent) {
  V result = base;
  for (uint64_t bit = std::bit_floor(exponent) >> 1; bit != 0; bit >>= 1) {
    result = product(result, result);
    if ((exponent & bit) != 0) result = product(result, base);
  }
  return result;
}

/// T is unsigned, so that one comparison of `x - low` tests both ends of the range.
template <BoundedOp kOp, class T>
void bounded(char* out, const char* const* in, size_t count, const void* params) {
  using V = Lanes<T>;
  const auto& arguments = *static_cast<const BoundedArguments*>(params);
  const auto low = static_cast<T>(arguments.low);
  const auto span = static_cast<T>(arguments.span);
  const auto factor = static_cast<T>(arguments.scale);
  const V scale = splat<V>(factor);
  // -x is ~x + 1.
  const T flip = kOp == BoundedOp::Add && arguments.scale != 1 ? ~T{0} : 0;
  const V flips = splat<V>(flip);
  const auto addend = static_cast<T>(arguments.shift - flip);
  const V shift = splat<V>(addend);
  // 64-bit lanes compare only as signed, which flipping the top bit of both sides makes up for.
  constexpr T kBias = sizeof(T) == 8 ? T{1} << (8 * sizeof(T) - 1) : 0;
  const V lows = splat<V>(static_cast<T>(low ^ kBias));
  const V spans = splat<V>(static_cast<T>(span ^ kBias));

  const char* source = in[0];
  const auto compute = [&](size_t at) SW_INLINE_LAMBDA {
    const V x = read<V>(source + at);
    if constexpr (kOp == BoundedOp::Add) write(out + at, (x ^ flips) + shift);
    if constexpr (kOp == BoundedOp::Power) write(out + at, power(x, arguments.scale));
    if constexpr (kOp == BoundedOp::Square) write(out + at, square(x));
    if constexpr (kOp == BoundedOp::MultiplyAdd && sizeof(T) < 8) write(out + at, product(x, scale) + shift);
    if constexpr (kOp == BoundedOp::MultiplyAdd && sizeof(T) == 8) {
      // A product of 64-bit lanes is many instructions, and scalar ones leave the vector units to the test.
      SW_UNROLL for (size_t i = at; i < at + 16; i += 8) write(out + i, read<T>(source + i) * factor + addend);
    }
    if constexpr (sizeof(T) == 8) {
      return as<V>(wasm_i64x2_gt(as<Vec>(x - lows), as<Vec>(spans)));
    } else {
      return x - lows;
    }
  };
  const auto merge = [](V a, V b) SW_INLINE_LAMBDA { return sizeof(T) == 8 ? a | b : __builtin_elementwise_max(a, b); };

  V worst{};
  size_t bytes = count * sizeof(T);
  for (; bytes >= 64; bytes -= 64, source += 64, out += 64) {
    const V first = compute(0);
    const V second = compute(16);
    const V third = compute(32);
    worst = merge(worst, merge(merge(first, second), merge(third, compute(48))));
  }
  for (size_t at = 0; at < bytes; at += 16) {
    // What follows the last element must not count.
    const Vec positions = wasm_i8x16_const(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    worst =
        merge(worst, compute(at) & as<V>(wasm_i8x16_lt(positions, wasm_i8x16_splat(static_cast<int8_t>(bytes - at)))));
  }
  if (wasm_v128_any_true(sizeof(T) == 8 ? as<Vec>(worst) : as<Vec>(worst > spans))) {
    arguments.is_outside.store(true, std::memory_order_relaxed);
  }
}

template <class T>
constexpr DenseKernel kKernels[] = {bounded<BoundedOp::TestOnly, T>, bounded<BoundedOp::Add, T>,
                                    bounded<BoundedOp::MultiplyAdd, T>, bounded<BoundedOp::Square, T>,
                                    bounded<BoundedOp::Power, T>};

}  // namespace

DenseKernel bounded_kernel(BoundedOp op, DType dtype) {
  const auto position = static_cast<size_t>(op);
  return dtype == DType::Int32 ? kKernels<uint32_t>[position] : kKernels<uint64_t>[position];
}

}  // namespace sw::math
