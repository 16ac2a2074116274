// Runs a chain of pointwise functions in one pass, with no code made at run time. An accumulator of a few vectors stays
// in registers while a tape of steps is applied to it, each as `accumulator = function(accumulator, operands...)`.
// Every value is a float32: a bool is 0 or 1, and a byte or a half is the number that it stands for.
#pragma once

#include "kernels/simd/simd.h"

namespace sw {

// Each has a Functor of its name, and a function in formulas.h. The last column is the number of inputs.
#define SW_SHARED_FORMULAS(X) \
  X(Neg, neg, 1)              \
  X(Abs, abs, 1)              \
  X(Sign, sign, 1)            \
  X(Square, square, 1)        \
  X(Cube, cube, 1)            \
  X(Floor, floor, 1)          \
  X(Ceil, ceil, 1)            \
  X(Trunc, trunc, 1)          \
  X(Round, round, 1)          \
  X(IsFinite, is_finite, 1)   \
  X(Relu, relu, 1)            \
  X(Add, add, 2)              \
  X(Sub, sub, 2)              \
  X(Mul, mul, 2)              \
  X(LeakyRelu, leaky_relu, 2) \
  X(AddScaled, add_scaled, 3) \
  X(Between, between, 3)      \
  X(Maximum, maximum, 2)      \
  X(Minimum, minimum, 2)      \
  X(Lt, lt, 2)                \
  X(Le, le, 2)                \
  X(Eq, eq, 2)                \
  X(Ne, ne, 2)                \
  X(Lerp, lerp, 3)            \
  X(Div, div, 2)              \
  X(Sqrt, sqrt, 1)            \
  X(Rsqrt, rsqrt, 1)          \
  X(Reciprocal, reciprocal, 1)

#define SW_OWN_FORMULAS(X)      \
  X(ToUInt8, to_uint8, 1)       \
  X(ToFloat16, to_float16, 1)   \
  X(ToBFloat16, to_bfloat16, 1) \
  X(Where, where, 3)

enum class Formula : uint8_t {
#define SW_ENTRY(Name, function, inputs) Name,
  SW_SHARED_FORMULAS(SW_ENTRY) SW_OWN_FORMULAS(SW_ENTRY)
#undef SW_ENTRY
  // These move the accumulator from or to memory. A tape starts with a load, and ends with its only store.
  Load,
  LoadUInt8,
  LoadBool,
  /// Each float32 three times over, as the alpha of an RGB pixel is used.
  LoadTripled,
  Spill,
  Store,
  StoreUInt8,
  StoreBool,
};

constexpr int inputs_of(Formula formula) {
#define SW_ENTRY(Name, function, inputs) #inputs
  return formula < Formula::Load
             ? SW_SHARED_FORMULAS(SW_ENTRY) SW_OWN_FORMULAS(SW_ENTRY)[static_cast<int>(formula)] - '0'
             : 0;
#undef SW_ENTRY
}

/// How many of the last inputs are numbers to the Functor.
constexpr int numbers_of(Formula formula) {
  return formula == Formula::Between ? 2 : (formula == Formula::LeakyRelu || formula == Formula::AddScaled ? 1 : 0);
}

/// The order of the two inputs of these can only decide between two NaNs, which WASM leaves open.
constexpr bool commutes(Formula formula) {
  return formula == Formula::Add || formula == Formula::Mul || formula == Formula::Eq || formula == Formula::Ne;
}

/// How many elements the accumulator holds. As many are loaded from a row that is shorter.
constexpr size_t kTapeLanes = 48;

struct TapeStep {
  /// The operand is one value, for all lanes.
  static constexpr unsigned kScalar = 1;
  /// Of two inputs, the accumulator is the second.
  static constexpr unsigned kReversed = 2;
  /// Of three inputs, the last is one value. That operand takes up the next step.
  static constexpr unsigned kLastScalar = 2;

  static constexpr unsigned code_of(Formula formula, unsigned flags = 0) {
    return 4 * static_cast<unsigned>(formula) + flags;
  }

  unsigned code;
  char* data;
  /// All ones for an operand that runs along the row, and 0 for the kTapeLanes values of a spill or a tail.
  size_t mask;
  /// The distance to the next row.
  Step row;
};

/// Runs the steps from `first` to `last`, which is the store. It writes exactly `rows` by `cols` elements, and
/// moves each step's `data` on by as many rows.
void run_tape(TapeStep* first, TapeStep* last, size_t rows, size_t cols, bool is_in_place);

}  // namespace sw
