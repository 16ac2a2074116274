#include "kernels/fusion/tape.h"

#include <algorithm>

#include "kernels/copy/bytes.h"
#include "kernels/pointwise/formulas.h"

namespace sw {
namespace math::formula {
namespace {

constexpr auto where = [](F32 condition, F32 yes, F32 no) { return choose(condition == F32{}, no, yes); };

SW_INLINE Vec low_byte(F32 x, Vec mask) { return wasm_i32x4_trunc_sat_f32x4(as<Vec>(x)) & mask; }
constexpr auto to_uint8 = [](F32 x) {
  return as<F32>(wasm_f32x4_convert_i32x4(opaque(low_byte(x, constant<0xFF>()))));
};

}  // namespace
}  // namespace math::formula

namespace {

using math::as;
using math::F32;

constexpr size_t kVectors = kTapeLanes / 4;

/// Volatile, so that loads stay in the order that lets V8 use each at once, and keep all else in registers.
using Loaded [[gnu::aligned(1)]] = const volatile F32;

struct Machine {
  F32 values[kVectors];
  const TapeStep* step;
  /// Along a row of float32, in bytes.
  size_t offset;

  /// A function from the position of a vector to its values. It takes up a step.
  template <bool kIsScalar>
  SW_INLINE auto operand() {
    const TapeStep& of = *step++;
    if constexpr (kIsScalar) {
      return [value = as<F32>(wasm_v128_load32_splat(of.data))](size_t) SW_INLINE_LAMBDA { return value; };
    } else {
      return [data = reinterpret_cast<Loaded*>(of.data + (offset & of.mask))](size_t i)
                 SW_INLINE_LAMBDA -> F32 { return data[i]; };
    }
  }

  template <class Function>
  SW_INLINE void set_each(const Function& function) {
    constexpr bool kTests = !std::is_same_v<decltype(function(0)), F32>;
    const Vec one = kTests ? constant<1.0F>() : Vec{};
    SW_UNROLL for (size_t n = 0; n < kVectors; ++n) {
      const size_t i = kVectors - 1 - n;
      [[clang::always_inline]] values[i] = as<F32>(kTests ? as<Vec>(function(i)) & one : as<Vec>(function(i)));
    }
  }

  template <auto kFunction, int kInputs, unsigned kFlags>
  SW_INLINE void apply() {
    if constexpr (kInputs == 1) {
      ++step;
      set_each([&](size_t i) SW_INLINE_LAMBDA { [[clang::always_inline]] return kFunction(values[i]); });
    } else {
      const auto second = operand<(kFlags & TapeStep::kScalar) != 0>();
      if constexpr (kInputs == 3) {
        const auto third = operand<(kFlags & TapeStep::kLastScalar) != 0>();
        set_each([&](size_t i)
                     SW_INLINE_LAMBDA { [[clang::always_inline]] return kFunction(values[i], second(i), third(i)); });
      } else if constexpr ((kFlags & TapeStep::kReversed) != 0) {
        set_each([&](size_t i) SW_INLINE_LAMBDA { [[clang::always_inline]] return kFunction(second(i), values[i]); });
      } else {
        set_each([&](size_t i) SW_INLINE_LAMBDA { [[clang::always_inline]] return kFunction(values[i], second(i)); });
      }
    }
  }

  template <bool kIsBool>
  SW_INLINE void load_bytes() {
    const char* data = step++->data + offset / 4;
    SW_UNROLL for (size_t i = 0; i < kVectors; i += 4) {
      const Vec bytes = kIsBool ? wasm_u8x16_min(load(data + 4 * i), constant<0x01010101>()) : load(data + 4 * i);
      const Vec halves[] = {wasm_u16x8_extend_low_u8x16(bytes), wasm_u16x8_extend_high_u8x16(bytes)};
      SW_UNROLL for (size_t j = 0; j < 4; ++j) {
        const Vec words =
            j % 2 == 0 ? wasm_u32x4_extend_low_u16x8(halves[j / 2]) : wasm_u32x4_extend_high_u16x8(halves[j / 2]);
        values[i + j] = as<F32>(wasm_f32x4_convert_i32x4(opaque(words)));
      }
    }
  }

  SW_INLINE void load_tripled() {
    const char* data = step++->data + offset / 3;
    SW_UNROLL for (size_t i = 0; i < kVectors; i += 3, data += 16) {
      const auto four = read<F32>(data);
      values[i] = __builtin_shufflevector(four, four, 0, 0, 0, 1);
      values[i + 1] = __builtin_shufflevector(four, four, 1, 1, 2, 2);
      values[i + 2] = __builtin_shufflevector(four, four, 2, 3, 3, 3);
    }
  }

  SW_INLINE char* target(size_t width) const { return step->data + (offset & step->mask) / (4 / width); }

  SW_INLINE void store_floats(char* data) const {
    SW_UNROLL for (size_t i = 0; i < kVectors; ++i) write(reinterpret_cast<F32*>(data) + i, values[i]);
  }

  template <bool kIsBool>
  SW_INLINE void store_bytes(char* data) const {
    const Vec mask = kIsBool ? constant<0x01010101>() : constant<0xFF>();
    const auto pair = [&](size_t i) SW_INLINE_LAMBDA {
      if (kIsBool) return wasm_i16x8_narrow_i32x4(as<Vec>(values[i]), as<Vec>(values[i + 1]));
      return wasm_i16x8_narrow_i32x4(math::formula::low_byte(values[i], mask),
                                     math::formula::low_byte(values[i + 1], mask));
    };
    SW_UNROLL for (size_t i = 0; i < kVectors; i += 4) {
      const Vec bytes = wasm_u8x16_narrow_i16x8(pair(i), pair(i + 2));
      store(data + 4 * i, kIsBool ? wasm_u8x16_min(bytes, mask) : bytes);
    }
  }

  /// Runs a step. Returns false after the store.
  SW_INLINE bool run_step() {
#define SW_CASE(Name, function, inputs, flags)                               \
  case TapeStep::code_of(Formula::Name, flags):                              \
    if constexpr (!commutes(Formula::Name) || (flags) < TapeStep::kReversed) \
      return apply<math::formula::function, inputs, flags>(), true;          \
    __builtin_unreachable();
#define SW_CASES_1(...) SW_CASE(__VA_ARGS__, 0)
#define SW_CASES_2(...) SW_CASE(__VA_ARGS__, 0) SW_CASE(__VA_ARGS__, 1) SW_CASE(__VA_ARGS__, 2) SW_CASE(__VA_ARGS__, 3)
#define SW_CASES_3 SW_CASES_2
#define SW_CASES(Name, function, inputs) SW_CASES_##inputs(Name, function, inputs)
    switch (step->code) {
      SW_SHARED_FORMULAS(SW_CASES)
      SW_OWN_FORMULAS(SW_CASES)
      case TapeStep::code_of(Formula::Load): return set_each(operand<false>()), true;
      case TapeStep::code_of(Formula::Load, TapeStep::kScalar): return set_each(operand<true>()), true;
      case TapeStep::code_of(Formula::LoadUInt8): return load_bytes<false>(), true;
      case TapeStep::code_of(Formula::LoadBool): return load_bytes<true>(), true;
      case TapeStep::code_of(Formula::LoadTripled): return load_tripled(), true;
      case TapeStep::code_of(Formula::Spill): return store_floats(step++->data), true;
      case TapeStep::code_of(Formula::Store): return store_floats(target(4)), false;
      case TapeStep::code_of(Formula::StoreUInt8): return store_bytes<false>(target(1)), false;
      case TapeStep::code_of(Formula::StoreBool): return store_bytes<true>(target(1)), false;
      default: __builtin_unreachable();
    }
  }
};

/// Runs the tape along a row, from the accumulator at one column to that at another, which may overlap the one before.
[[gnu::noinline]] void run_along(const TapeStep* first, size_t first_col, size_t last_col) {
  Machine machine{{}, first, 4 * first_col};
  const bool starts_with_floats = first->code == TapeStep::code_of(Formula::Load);
  for (;;) {
    if (machine.run_step()) continue;
    if (machine.offset == 4 * last_col) return;
    machine.offset = std::min(machine.offset + 4 * kTapeLanes, 4 * last_col);
    machine.step = first;
    // The usual first step is spared its jump.
    if (starts_with_floats) machine.set_each(machine.operand<false>());
  }
}

}  // namespace

void run_tape(TapeStep* first, TapeStep* last, size_t rows, size_t cols, bool is_in_place) {
  const size_t width = last->code == TapeStep::code_of(Formula::Store) ? 4 : 1;
  const size_t rest = is_in_place || cols < kTapeLanes ? cols % kTapeLanes : 0;
  const size_t body = cols - rest;
  for (; rows != 0; --rows) {
    if (body != 0) run_along(first, 0, body - kTapeLanes);
    if (rest != 0) {
      alignas(16) char tail[4 * kTapeLanes];
      const size_t start = cols - std::min(cols, kTapeLanes);
      const TapeStep out = std::exchange(*last, {last->code, tail});
      run_along(first, start, start);
      *last = out;
      copy_bytes(out.data + body * width, tail + (body - start) * width, rest * width);
    }
    for (TapeStep* step = first; step <= last; ++step) step->data += step->row;
  }
}

}  // namespace sw
