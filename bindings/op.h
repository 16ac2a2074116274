// Turns a C++ function into an op that JavaScript can call. scripts/generate-bindings.mjs writes the tables of them.
// A function's parameters are those of its declaration in js/ops, in order, and then may come a `const Out&`.
#pragma once

#include <new>
#include <optional>
#include <utility>

#include "engine/fusion/fusion.h"
#include "ops/common/out.h"
#include "ops/common/value.h"

namespace sw::bindings {

struct Op {
  using Invoke = Results (*)(const Value* arguments, const Out& out);

  Invoke invoke;
  uint8_t parameters;
  bool returns_tensor;
  fusion::Role role = fusion::Role::None;
  /// A bit for each parameter that the op itself may change.
  uint16_t writes = 0;
  /// Runs instead of `invoke` if an argument is complex. Without it, such a call is refused.
  Invoke invoke_complex = nullptr;
};

/// Where the host finds a call's one tensor.
extern Tensor only_result;

template <class T>
decltype(auto) convert(const Value& value);

template <class T>
[[gnu::noinline]] T convert_optional(const Value& value) {
  if (value.is_none()) return T();
  if constexpr (std::is_pointer_v<T>) {
    return &convert<std::remove_cv_t<std::remove_pointer_t<T>>>(value);
  } else {
    return convert<typename T::value_type>(value);
  }
}

/// The parameter types that an op may have. `std::optional<T>`, or `const T*` for a tensor, may be left out.
template <class T>
decltype(auto) convert(const Value& value) {
  // clang-format off
  if constexpr (std::is_same_v<T, Value>) return value;
  else if constexpr (std::is_same_v<T, Tensor>) return value.to_tensor();
  else if constexpr (std::is_same_v<T, Operand>) return value.to_operand();
  else if constexpr (std::is_same_v<T, TensorList>) return value.to_tensors();
  else if constexpr (std::is_same_v<T, IntList>) return value.to_ints();
  else if constexpr (std::is_same_v<T, Scalar>) return value.to_scalar();
  else if constexpr (std::is_same_v<T, DType>) return value.to_dtype();
  else if constexpr (std::is_same_v<T, int64_t>) return value.to_int();
  else if constexpr (std::is_same_v<T, double>) return value.to_double();
  else if constexpr (std::is_same_v<T, bool>) return value.to_bool();
  else return convert_optional<T>(value);
  // clang-format on
}

/// With `kTakesNumber`, a number may stand in for a tensor.
template <class T, bool kTakesNumber>
decltype(auto) argument(const Value* arguments, size_t position, const Out& out) {
  if constexpr (std::is_same_v<T, Out>) {
    return out;
  } else if constexpr (kTakesNumber) {
    return arguments[position].to_tensor_or_number();
  } else {
    return convert<T>(arguments[position]);
  }
}

/// One instance serves all the ops that have the same signature.
template <unsigned kNumbers, class Result, class... Parameters>
[[gnu::noinline]] Results call(Result (*function)(Parameters...), const Value* arguments, const Out& out) {
  return [&]<size_t... kPositions>(std::index_sequence<kPositions...>) {
    if constexpr (std::is_same_v<Result, Tensor>) {
      return Results(new (&only_result) Tensor(function(
          argument<std::remove_cvref_t<Parameters>, contains(kNumbers, kPositions)>(arguments, kPositions, out)...)));
    } else {
      return Results(function(
          argument<std::remove_cvref_t<Parameters>, contains(kNumbers, kPositions)>(arguments, kPositions, out)...));
    }
  }(std::index_sequence_for<Parameters...>());
}

template <class Result, class... Parameters>
constexpr uint8_t count_parameters(Result (* /*function*/)(Parameters...)) {
  return (0 + ... + (std::is_same_v<Parameters, const Out&> ? 0 : 1));
}

template <class Result, class... Parameters>
constexpr bool returns_tensor(Result (* /*function*/)(Parameters...)) {
  return std::is_same_v<Result, Tensor>;
}

/// `kNumbers` has a bit for each tensor parameter that is declared as an Operand.
template <auto kFunction, unsigned kNumbers = 0>
constexpr Op op() {
  return {[](const Value* arguments, const Out& out) { return call<kNumbers>(kFunction, arguments, out); },
          count_parameters(kFunction), returns_tensor(kFunction)};
}

constexpr Op with_role(Op op, fusion::Role role) {
  op.role = role;
  return op;
}

constexpr Op with_writes(Op op, uint16_t writes) {
  op.writes = writes;
  return op;
}

constexpr Op with_complex(Op real, Op complex) {
  real.invoke_complex = complex.invoke;
  return real;
}

}  // namespace sw::bindings
