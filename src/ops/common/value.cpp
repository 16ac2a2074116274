#include "ops/common/value.h"

#include <new>

#include <algorithm>
#include "engine/copy/copy.h"

namespace sw {

void Value::fail_expected(const char* expected) const {
  const Parameter name{position};
  switch (kind) {
    case Kind::None: fail(Error::Argument, "{} must be {}, but is missing", name, expected);
    case Kind::Text: fail(Error::Argument, "{} must be {}, not '{}'", name, expected, text);
    case Kind::Generator: fail(Error::Argument, "{} must be {}, not a Generator: pass { generator }", name, expected);
    case Kind::Tensor:
      fail(Error::Argument, "{} must be {}, not a {} tensor of shape {}", name, expected, tensor->dtype, tensor->sizes);
    default:
      if (is_number() && !is_bool()) fail(Error::Argument, "{} must be {}, not {}", name, expected, number);
      fail(Error::Argument, "{} must be {}, not {}", name, expected,
           is_bool() ? "a boolean" : (is_list() ? "an array" : "a slice"));
  }
}

bool Value::to_bool() const {
  if (!is_bool()) fail_expected("a boolean");
  return number.integer != 0;
}

int64_t Value::to_int() const {
  if (is_number() && number.category == Category::Int && !number.exceeds_int64()) return number.integer;
  if (is_tensor() && is_integer(tensor->dtype) && tensor->numel() == 1) return first_element(*tensor).integer;
  if (is_tensor() && is_floating(tensor->dtype) && tensor->numel() == 1) {
    fail(Error::Argument, "{} must be an integer, not a {} tensor; {}", Parameter{position}, tensor->dtype,
         kHowToMakeIndices);
  }
  fail_expected("an integer");
}

double Value::to_double() const { return to_scalar().real; }

Scalar Value::to_scalar() const {
  if (is_number()) return number;
  if (!is_tensor() || tensor->numel() != 1) fail_expected("a number");
  Scalar element = first_element(*tensor);
  element.is_bigint = is_integer(tensor->dtype);
  return element;
}

IntList Value::to_ints() const {
  if (is_none() || is_text()) fail_expected("an array of integers");
  const auto list = is_list() ? items() : std::span(this, 1);
  const auto ints = temporary<int64_t>(list.size());
  for (size_t i = 0; i < list.size(); ++i) ints[i] = list[i].to_int();
  return ints;
}

std::span<const Value> Value::to_list() const {
  if (!is_list()) fail_expected("an array");
  return items();
}

const Tensor& Value::to_tensor() const {
  if (!is_tensor()) fail_expected("a tensor");
  return *tensor;
}

const Operand& Value::to_operand() const {
  if (!is_tensor() && !is_number()) fail_expected("a tensor or a number");
  auto* operand = temporary<Operand>(1).data();
  // Built in place, because copying a tensor is a tenth of a small call.
  Tensor* const base = operand;
  if (is_tensor()) {
    *base = *tensor;
  } else {
    (new (base) Tensor(number_tensor(number)))->may_be_float = number.may_be_float();
  }
  return *operand;
}

[[gnu::noinline]] const Tensor& Value::to_tensor_or_number() const { return is_tensor() ? *tensor : to_operand(); }

TensorList Value::to_tensors() const {
  const auto list = to_list();
  const auto tensors = new_tensor_list(list.size());
  for (size_t i = 0; i < list.size(); ++i) {
    if (!list[i].is_tensor())
      fail(Error::Argument, "{}[{}] must be a tensor; make one with tensor(...)", Parameter{position}, i);
    tensors[i] = *list[i].tensor;
  }
  return tensors;
}

DType Value::to_dtype() const {
  for (int i = 0; i < kDTypeCount && is_text(); ++i) {
    if (text == name_of(static_cast<DType>(i))) return static_cast<DType>(i);
  }
  fail_expected("the name of a dtype, such as 'float32'");
}

MemoryFormat Value::to_memory_format(MemoryFormat fallback) const {
  using enum MemoryFormat;
  return is_none() ? fallback : to_enum("contiguous, channelsLast, preserve", {Contiguous, ChannelsLast, Preserve});
}

int Value::to_choice(std::string_view names, int fallback) const {
  if (is_none() && fallback >= 0) return fallback;
  if (!is_text()) fail_expected("a string");
  int choice = 0;
  for (size_t begin = 0, end = 0; end <= names.size(); ++end) {
    if (end < names.size() && names[end] != ',') continue;
    if (text == std::string_view(names.data() + begin, end - begin)) return choice;
    begin = end + 2;
    ++choice;
  }
  fail(Error::Argument, "{} must be one of {}, not '{}'", Parameter{position}, names, text);
}

// The op may have written to `out` by now, so this must not allocate, which could fail.
Results::Results(double number) : Results(number_tensor(number)) { kind = Kind::Number; }

Results::Results(const Tensor& only) : kind(Kind::Tensor) {
  static Tensor latest;
  latest = only;
  tensors = {&latest, 1};
}

Results::Results(std::initializer_list<Tensor> results) : kind(Kind::List) {
  const auto list = new_tensor_list(results.size());
  std::ranges::copy(results, list.begin());
  tensors = list;
}

}  // namespace sw
