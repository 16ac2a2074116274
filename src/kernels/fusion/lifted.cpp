// The functions that emitted loops are spliced from. This file is compiled but never linked: scripts/lift.mjs takes the
// instructions out of its object, and refuses a function that branches, calls or reads anything but a constant.
// A functor that is not here still fuses: its kernel is called on each block, which costs a long formula little.
#include <tuple>

#include "kernels/pointwise/formulas.h"

namespace sw::math {
namespace {

template <DType kDType>
using VectorOf = Lanes<std::tuple_element_t<narrowest_kernel(kDType),
                                            std::tuple<uint8_t, uint8_t, int32_t, int64_t, HalfBits, float, double>>>;

template <class V, auto kFunction>
SW_INLINE Vec apply(const std::array<Vec, 5>& arguments) {
  return [&]<size_t... kIndex>(std::index_sequence<kIndex...>) SW_INLINE_LAMBDA {
    [[clang::always_inline]] return as<Vec>(kFunction(as<V>(arguments[kIndex])...));
  }(std::make_index_sequence<kArityOf<kFunction, V>>());
}

}  // namespace

#define SW_EXPORT(symbol, name, ...)                                                                    \
  [[clang::export_name(name), gnu::flatten]] Vec symbol([[maybe_unused]] Vec a, [[maybe_unused]] Vec b, \
                                                        [[maybe_unused]] Vec c, [[maybe_unused]] Vec d, \
                                                        [[maybe_unused]] Vec e) {                       \
    return as<Vec>(__VA_ARGS__);                                                                        \
  }

#define SW_PIECE(Name, ...) SW_EXPORT(piece_##Name, #Name, __VA_ARGS__)
#define SW_WIDENS(Name, low, high) SW_PIECE(Name, low) SW_EXPORT(upper_##Name, #Name "+1", high)

// clang-format off
SW_WIDENS(FromInt8, wasm_i16x8_extend_low_i8x16(a), wasm_i16x8_extend_high_i8x16(a))
SW_WIDENS(FromInt16, wasm_i32x4_extend_low_i16x8(a), wasm_i32x4_extend_high_i16x8(a))
SW_WIDENS(FromInt32, wasm_i64x2_extend_low_i32x4(a), wasm_i64x2_extend_high_i32x4(a))
SW_WIDENS(FromUInt8, wasm_u16x8_extend_low_u8x16(a), wasm_u16x8_extend_high_u8x16(a))
SW_WIDENS(FromUInt16, wasm_u32x4_extend_low_u16x8(a), wasm_u32x4_extend_high_u16x8(a))
SW_WIDENS(FromFloat16, widen_float16(a).low, widen_float16(a).high)
SW_WIDENS(FromBFloat16, widen_bfloat16(a).low, widen_bfloat16(a).high)
SW_WIDENS(Float32ToFloat64, wasm_f64x2_promote_low_f32x4(a), wasm_f64x2_promote_low_f32x4(opaque(zip_high<8>(a, a))))
SW_WIDENS(Int32ToFloat64, wasm_f64x2_convert_low_i32x4(a), wasm_f64x2_convert_low_i32x4(opaque(zip_high<8>(a, a))))

SW_PIECE(ToInt8, wasm_i8x16_narrow_i16x8(a, b))
SW_PIECE(ToInt16, wasm_i16x8_narrow_i32x4(a, b))
SW_PIECE(ToInt32, low_words(a, b))
SW_PIECE(ToUInt8, wasm_u8x16_narrow_i16x8(a, b))
SW_PIECE(ToUInt16, wasm_u16x8_narrow_i32x4(a, b))
SW_PIECE(ToFloat16, narrow_to_float16(a, b))
SW_PIECE(ToBFloat16, narrow_to_bfloat16(a, b))
SW_PIECE(Float64ToFloat32, zip_low<8>(opaque(wasm_f32x4_demote_f64x2_zero(a)), opaque(wasm_f32x4_demote_f64x2_zero(b))))
SW_PIECE(Float64ToInt32, zip_low<8>(opaque(wasm_i32x4_trunc_sat_f64x2_zero(a)), opaque(wasm_i32x4_trunc_sat_f64x2_zero(b))))

SW_PIECE(Int32ToFloat32, wasm_f32x4_convert_i32x4(a))
SW_PIECE(Float32ToInt32, wasm_i32x4_trunc_sat_f32x4(a))
SW_PIECE(RoundToFloat16, formula::to_float16(as<F32>(a)))
SW_PIECE(RoundToBFloat16, formula::to_bfloat16(as<F32>(a)))
SW_PIECE(LowByteOfInt16, a & constant<0x00FF00FF>())
SW_PIECE(LowByteOfInt32, a & constant<0xFF>())
SW_PIECE(LowHalfOfInt32, a & constant<0xFFFF>())
SW_PIECE(Zero, Vec{})
SW_PIECE(MaskToUInt8, wasm_i8x16_abs(a))
SW_PIECE(MaskToFloat32, a & constant<1.0F>())
SW_PIECE(Select, wasm_v128_bitselect(b, c, a))

#define SW_LIFT(Name, function, Type) \
  SW_EXPORT(Name##_##Type, #Name " " #Type, apply<VectorOf<DType::Type>, formula::function>({a, b, c, d, e}))
#define SW_FLOATS(...) SW_LIFT(__VA_ARGS__, Float32) SW_LIFT(__VA_ARGS__, Float64)
#define SW_INTEGERS(...) SW_LIFT(__VA_ARGS__, UInt8) SW_LIFT(__VA_ARGS__, Int32) SW_LIFT(__VA_ARGS__, Int64)
#define SW_BITS(...) SW_LIFT(__VA_ARGS__, Bool) SW_INTEGERS(__VA_ARGS__)
#define SW_NUMBERS(...) SW_INTEGERS(__VA_ARGS__) SW_FLOATS(__VA_ARGS__)
#define SW_NUMBERS_AND_HALVES(...) SW_NUMBERS(__VA_ARGS__) SW_LIFT(__VA_ARGS__, Float16)

SW_NUMBERS(kAdd, add)
SW_NUMBERS(kMul, mul)
SW_NUMBERS(kSub, sub)
SW_FLOATS(kDiv, div)
SW_NUMBERS(kAddScaled, add_scaled)
SW_NUMBERS(kSquare, square)
SW_NUMBERS(kLt, lt)
SW_NUMBERS(kLe, le)
SW_NUMBERS(kEq, eq)
SW_NUMBERS(kNe, ne)
SW_BITS(kAnd, bit_and)
SW_BITS(kOr, bit_or)
SW_BITS(kXor, bit_xor)
SW_NUMBERS_AND_HALVES(kBetween, between)
SW_NUMBERS_AND_HALVES(kMaximum, maximum)
SW_NUMBERS_AND_HALVES(kMinimum, minimum)
SW_NUMBERS_AND_HALVES(kRelu, relu)
SW_NUMBERS_AND_HALVES(kNeg, neg)
SW_NUMBERS_AND_HALVES(kAbs, abs)
SW_NUMBERS(kSign, sign)
SW_NUMBERS(kClamp, clamp)
SW_FLOATS(kLerp, lerp)
SW_FLOATS(kCube, cube)
SW_FLOATS(kSqrt, sqrt)
SW_FLOATS(kRsqrt, rsqrt)
SW_FLOATS(kReciprocal, reciprocal)
SW_FLOATS(kFloor, floor)
SW_FLOATS(kCeil, ceil)
SW_FLOATS(kTrunc, trunc)
SW_FLOATS(kRound, round)
SW_FLOATS(kIsFinite, is_finite)
SW_FLOATS(kLeakyRelu, leaky_relu)
SW_FLOATS(kPrelu, leaky_relu)
SW_FLOATS(kAddProduct, add_product)
SW_LIFT(kShiftLeftBy, shift_left_by, Int32)
SW_LIFT(kShiftRightBy, shift_right_by, Int32)
// clang-format on

}  // namespace sw::math
