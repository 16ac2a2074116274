#pragma once

#include <optional>
#include <string_view>

#include "core/layout.h"
#include "core/scalar.h"
#include "core/tensor.h"
#include "runtime/empty_tensor.h"

namespace sw {

/// A tensor, or a number that stands in for one.
struct Operand : Tensor {};

/// An argument as the caller gave it. Most ops take plain types, which the host converts to with these methods;
/// an op takes a Value where the type decides the meaning. Each conversion refuses other types by the parameter's name.
struct Value {
  enum class Kind : uint8_t { None, Number, Text, Tensor, List, Slice, Generator };

  Kind kind = Kind::None;
  int position = 0;
  Scalar number;
  /// For a generator, this starts at its state, or at null for the default one.
  std::string_view text;
  const Tensor* tensor = nullptr;
  /// The entries of a list, or the start, stop and step of a slice.
  const Value* first_item = nullptr;
  size_t item_count = 0;

  bool is_none() const { return kind == Kind::None; }
  bool is_number() const { return kind == Kind::Number; }
  bool is_bool() const { return is_number() && number.category == Category::Bool; }
  bool is_text() const { return kind == Kind::Text; }
  bool is_tensor() const { return kind == Kind::Tensor; }
  bool is_list() const { return kind == Kind::List; }
  std::span<const Value> items() const { return {first_item, item_count}; }

  bool to_bool() const;
  /// These three also take a tensor with one element.
  int64_t to_int() const;
  double to_double() const;
  Scalar to_scalar() const;
  /// A list, or one integer.
  IntList to_ints() const;
  std::span<const Value> to_list() const;
  const Tensor& to_tensor() const;
  const Operand& to_operand() const;
  /// The same, without copying a tensor.
  const Tensor& to_tensor_or_number() const;
  TensorList to_tensors() const;
  DType to_dtype() const;
  MemoryFormat to_memory_format(MemoryFormat fallback) const;
  /// The position of the text among `names`, which are separated by ", ". None gives `fallback`, if there is one.
  int to_choice(std::string_view names, int fallback = -1) const;
  /// The one of `values` that stands where the text does among `names`.
  template <class Enum, size_t kCount>
  Enum to_enum(std::string_view names, const Enum (&values)[kCount]) const {
    return values[to_choice(names)];
  }

  [[noreturn]] void fail_expected(const char* expected) const;
};

/// Arguments with which one op calls another.
inline Value text_value(std::string_view text) { return {.kind = Value::Kind::Text, .text = text}; }
inline Value number_value(const Scalar& number) { return {.kind = Value::Kind::Number, .number = number}; }

/// What an op returns, for those where the arguments decide it.
struct Results {
  enum class Kind : uint8_t { Tensor, List, False, True, Number };

  Results(const Tensor& only);
  explicit Results(const Tensor* only) : kind(Kind::Tensor), tensors(only, 1) {}
  Results(TensorList list) : kind(Kind::List), tensors(list) {}
  Results(std::span<Tensor> list) : Results(TensorList(list)) {}
  Results(bool answer) : kind(answer ? Kind::True : Kind::False) {}
  Results(double number);
  /// Several results, which the op's declaration may name.
  Results(std::initializer_list<Tensor> results);

  Kind kind;
  TensorList tensors;
};

}  // namespace sw
