#include "ops/copy/copy.h"

#include <algorithm>

#include "engine/copy/copy.h"
#include "ops/common/whole_numbers.h"
#include "ops/view/views.h"

namespace sw::ops {
namespace {

Tensor copy_in_format(const Tensor& input, DType dtype, MemoryFormat format, const Out& out) {
  const Dims strides = strides_in_format(input, format);
  Tensor result = out.strided(input.sizes, dtype);
  if (result.origin == Tensor::kFresh) result.strides = strides;
  copy_elements(result, input);
  return result;
}

}  // namespace

Tensor copy(const Tensor& input, const Tensor& src, std::optional<bool> non_blocking, const Out& out) {
  if (non_blocking.value_or(false)) fail(Error::Argument, "nonBlocking must be false: every op is synchronous");
  check_broadcasts_to(src.sizes, input.sizes);
  Tensor result = out.to_update(input);
  assign(result, src);
  return result;
}

Tensor clone(const Tensor& input, const Value& memory_format, const Out& out) {
  return copy_in_format(input, input.dtype, memory_format.to_memory_format(MemoryFormat::Preserve), out);
}

Tensor contiguous(const Tensor& input, const Value& memory_format, const Out& out) {
  const MemoryFormat format = memory_format.to_memory_format(MemoryFormat::Contiguous);
  if (format == MemoryFormat::Preserve && !input.is_contiguous())
    memory_format.fail_expected("contiguous or channelsLast");
  return has_format(input, format) ? input : copy_in_format(input, input.dtype, format, out);
}

Tensor to_dtype(const Tensor& input, DType dtype, const Value& memory_format, const Out& out, bool always_copy) {
  const MemoryFormat format = memory_format.to_memory_format(MemoryFormat::Preserve);
  // PyTorch asks only which format the strides resemble, so a view with gaps can be kept.
  const bool is_kept =
      !always_copy && dtype == input.dtype && (format == MemoryFormat::Preserve || format == nearest_format(input));
  return is_kept ? input : copy_in_format(input, dtype, format, out);
}

Tensor to(const Tensor& input, const Value& dtype, std::optional<bool> copy, const Value& memory_format,
          const Out& out) {
  const Tensor& model = dtype.is_tensor() ? *dtype.tensor : input;
  const DType type = dtype.is_none() || dtype.is_tensor() ? model.dtype : dtype.to_dtype();
  return to_dtype(input, type, memory_format, out, copy.value_or(false));
}

Tensor converted_value(const Operand& value, DType dtype) {
  if (value.rank() != 0) fail(Error::Shape, "value must be a number or a 0-d tensor, but has shape {}", value.sizes);
  if (is_complex(value.dtype)) return copy_of(value, dtype);
  if (value.dtype == DType::Float64) {
    // A float, or the integer -0, which only a float can hold.
    return scalar_tensor(*value.data<double>(), dtype);
  }
  return scalar_tensor(value.dtype == DType::Int64 ? *value.data<int64_t>() : first_element(value), dtype);
}

Tensor fill_value(const Operand& value, DType dtype) {
  if (value.number == Category::Float) check_no_fraction(*value.data<double>(), dtype);
  return converted_value(value, dtype);
}

Tensor fill_with(const Tensor& input, const Operand& value, const Out& out) {
  // A tensor's value is converted as copy_ does it, with no check of its range.
  const bool is_tensor = value.number == Category::None && value.rank() == 0;
  const Tensor source = is_tensor ? copy_of(value, input.dtype) : fill_value(value, input.dtype);
  Tensor result = out.is_in_place() ? input : out.to_update(input);
  copy_elements(without_broadcast(result), source);
  return result;
}

Tensor zero(const Tensor& input) {
  fill(input, 0);
  return input;
}

Tensor materialize(const Tensor& view, const Out& out) {
  Tensor result = out.strided(view.sizes, view.dtype);
  copy_elements(result, view);
  return result;
}

Tensor with_part_replaced(const Tensor& input, const Tensor& src, FunctionRef<Tensor(const Tensor&)> take_part,
                          const Out& out) {
  if (const Tensor part = take_part(input); part.sizes != src.sizes) {
    fail(Error::Shape, "src has shape {}, but the part that it replaces has {}", src.sizes, part.sizes);
  }
  Tensor result = out.to_update(input);
  copy_elements(result, input);
  copy_elements(take_part(result), src);
  return result;
}

Tensor select_copy(const Tensor& input, int64_t dim, int64_t index, const Out& out) {
  return materialize(select(input, dim, index), out);
}

Tensor select_scatter(const Tensor& input, const Tensor& src, int64_t dim, int64_t index, const Out& out) {
  const auto slice_of = [&](const Tensor& whole) { return select(whole, dim, index); };
  const int d = existing_dim(input, dim);
  // Where the slice is made of long runs, copying around it saves writing it twice.
  constexpr Step kLongRun = 1024;
  if (input.step(d) < kLongRun || slice_of(input).sizes != src.sizes)
    return with_part_replaced(input, src, slice_of, out);
  Tensor result = out.to_update(input);
  const int64_t position = wrap_index(index, d, input.sizes[d]);
  copy_elements(narrow(result, d, 0, position), narrow(input, d, 0, position));
  copy_elements(slice_of(result), src);
  copy_elements(slice(result, d, position + 1, {}, 1), slice(input, d, position + 1, {}, 1));
  return result;
}

Tensor packed(const Tensor& input, DType dtype) { return as_contiguous(input, dtype); }

Tensor dim_order_of(const Tensor& input) {
  Tensor result = new_tensor({input.rank()}, DType::Int32);
  std::ranges::copy(dim_order(input), result.data<int32_t>());
  return result;
}

bool is_contiguous(const Tensor& input, const Value& memory_format) {
  const MemoryFormat format = memory_format.to_memory_format(MemoryFormat::Contiguous);
  if (format != MemoryFormat::ChannelsLast) return input.is_contiguous();
  return input.rank() == 4 && has_format(input, format);
}

}  // namespace sw::ops
