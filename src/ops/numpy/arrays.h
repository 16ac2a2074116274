// NumPy's rules for dtypes and arguments. They are inline, since earlier parts use them too.
#pragma once

#include <algorithm>

#include "core/promotion.h"
#include "ops/common/value.h"

namespace sw::ops {

/// The dtype in which NumPy takes a mean.
constexpr DType inexact_dtype(DType dtype) { return is_floating(dtype) ? dtype : DType::Float64; }

/// Unlike PyTorch, NumPy widens a float until it holds the integer that it meets.
inline DType promote_as_numpy(DType a, DType b) {
  if (is_floating(a) == is_floating(b)) return promote_types(a, b);
  const auto [whole, real] = is_floating(a) ? std::pair(b, a) : std::pair(a, b);
  if (width_of(whole) < width_of(real)) return real;
  return width_of(whole) == 2 ? DType::Float32 : DType::Float64;
}

/// A tensor, or else a number or a list of them as int64 if all are whole, and otherwise as float64.
inline Tensor as_array(const Value& value) {
  if (value.is_tensor()) return *value.tensor;
  if (!value.is_list() && !value.is_number()) value.fail_expected("a tensor or numbers");
  const auto items = value.is_list() ? value.items() : std::span(&value, 1);
  const bool has_fraction = std::ranges::any_of(items, [](const Value& item) { return item.to_scalar().is_float(); });
  Tensor array = new_tensor(Dims(value.is_list() ? 1 : 0, items.size()), has_fraction ? DType::Float64 : DType::Int64);
  for (size_t i = 0; i < items.size(); ++i) {
    const Scalar number = items[i].to_scalar();
    if (has_fraction) {
      array.data<double>()[i] = number.real;
    } else {
      array.data<int64_t>()[i] = number.integer;
    }
  }
  return array;
}

inline Tensor as_vector(const Value& value, bool takes_number = false) {
  Tensor array = as_array(value);
  if (takes_number && array.rank() == 0) array.insert_dim(0, 1, 1);
  if (array.rank() != 1 || array.empty())
    fail(Error::Shape, "{} must be a vector that is not empty, but has shape {}", Parameter{value.position},
         array.sizes);
  return array;
}

}  // namespace sw::ops
