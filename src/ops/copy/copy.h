// Copying whole tensors, with or without a change of dtype or layout.
#pragma once

#include "core/function_ref.h"
#include "ops/common/out.h"
#include "ops/common/value.h"

namespace sw::ops {

Tensor copy(const Tensor& input, const Tensor& src, std::optional<bool> non_blocking, const Out& out);
Tensor clone(const Tensor& input, const Value& memory_format, const Out& out);
Tensor contiguous(const Tensor& input, const Value& memory_format, const Out& out);
/// `dtype` is the name of one, a tensor that has it, or none.
Tensor to(const Tensor& input, const Value& dtype, std::optional<bool> copy, const Value& memory_format,
          const Out& out);
Tensor to_dtype(const Tensor& input, DType dtype, const Value& memory_format, const Out& out, bool always_copy = false);
Tensor fill_with(const Tensor& input, const Operand& value, const Out& out);
Tensor zero(const Tensor& input);

template <DType kDType>
Tensor cast(const Tensor& input, const Value& memory_format, const Out& out) {
  return to_dtype(input, kDType, memory_format, out);
}

/// A contiguous copy of a view, which makes each `*_copy` op out of its view.
Tensor materialize(const Tensor& view, const Out& out);

/// A copy of `input` in which the part that `take_part` views holds `src`, which makes each `*_scatter` op out of its
/// view.
Tensor with_part_replaced(const Tensor& input, const Tensor& src, FunctionRef<Tensor(const Tensor&)> take_part,
                          const Out& out);

Tensor select_copy(const Tensor& input, int64_t dim, int64_t index, const Out& out);
Tensor select_scatter(const Tensor& input, const Tensor& src, int64_t dim, int64_t index, const Out& out);

/// A 0-d tensor of this dtype for a number or a 0-d tensor. Refuses a value that does not fit.
Tensor converted_value(const Operand& value, DType dtype);

/// The same for a value that is stored in a tensor, which must not lose a fraction if it is a plain number.
Tensor fill_value(const Operand& value, DType dtype);

/// `input` itself if it is contiguous and of this dtype, and else a copy that is.
Tensor packed(const Tensor& input, DType dtype);

/// The dims from outermost to innermost in memory, as an int32 vector.
Tensor dim_order_of(const Tensor& input);
bool is_contiguous(const Tensor& input, const Value& memory_format);

}  // namespace sw::ops
