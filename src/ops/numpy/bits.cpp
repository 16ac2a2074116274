#include "ops/numpy/bits.h"

#include "core/division.h"
#include "engine/copy/copy.h"
#include "engine/pointwise/map.h"
#include "kernels/numpy/bits.h"
#include "ops/join/pad.h"
#include "ops/view/dim_views.h"

namespace sw::ops {
namespace {

void check_whole(DType dtype) {
  if (is_floating(dtype))
    fail(Error::DType, "takes bools or integers, not {}; compare it first, as with .gt(0)", dtype);
}

/// The lines along `axis` in the last dim, or all elements as one line.
Tensor lines_of(const Tensor& a, OptionalInt axis) {
  return axis && a.rank() != 0 ? transpose(a, *axis, -1) : flattened(a);
}

Tensor put_back(const Tensor& lines, OptionalInt axis) {
  return as_contiguous(transpose(lines, axis.value_or(0), -1), DType::UInt8);
}

/// A contiguous tensor as a vector of another dtype, wherever it starts.
Tensor elements_as(const Tensor& tensor, DType dtype) {
  const size_t bytes = tensor.numel() * tensor.width();
  return {
      .storage = tensor.data(), .capacity = bytes, .dtype = dtype, .sizes = {bytes / width_of(dtype)}, .strides = {1}};
}

Tensor with_length(const Tensor& lines, int64_t length) {
  return length == lines.sizes.back() ? lines : constant_pad_nd(lines, {{0, length - lines.sizes.back()}}, {}, {});
}

}  // namespace

Tensor numpy_packbits(const Tensor& a, OptionalInt axis, const Value& bitorder) {
  check_whole(a.dtype);
  const bool is_big = bitorder.to_choice("big, little", 0) == 0;
  const Tensor lines = lines_of(a.width() == 1 ? a : as_dtype(a, DType::Bool), axis);
  Dims sizes = lines.sizes;
  sizes.back() = ceil_div(sizes.back(), int64_t{8});
  const Tensor packed = new_tensor(sizes, DType::UInt8);
  const Tensor octets = elements_as(as_contiguous(with_length(lines, 8 * sizes.back()), lines.dtype), DType::Int64);
  map(flattened(packed), {{&octets}},
      {.kernel = pack_bits, .result = DType::UInt8, .inputs = {DType::Int64}, .params = &is_big});
  return put_back(packed, axis);
}

Tensor numpy_unpackbits(const Tensor& a, OptionalInt axis, OptionalInt count, const Value& bitorder) {
  if (a.dtype != DType::UInt8) fail(Error::DType, "takes uint8, not {}; convert it with .byte()", a.dtype);
  const bool is_big = bitorder.to_choice("big, little", 0) == 0;
  const Tensor lines = lines_of(a, axis);
  Dims sizes = lines.sizes;
  const int64_t length = sizes.back() = checked_mul(sizes.back(), 8);
  const int64_t kept = count.value_or(length);
  if (kept < -length) fail(Error::Argument, "count is {}, but there are only {} bits to drop", kept, length);
  const Tensor bits = new_tensor(sizes, DType::UInt8);
  const Tensor bytes = flattened(lines);
  map(elements_as(bits, DType::Int64), {{&bytes}},
      {.kernel = unpack_bits, .result = DType::Int64, .inputs = {DType::UInt8}, .params = &is_big});
  return put_back(with_length(bits, kept < 0 ? length + kept : kept), axis);
}

Tensor numpy_bitwise_count(const Tensor& x) {
  check_whole(x.dtype);
  const bool is_signed = traits_of(x.dtype).is_signed;
  const DType wide = x.width() == 8 ? x.dtype : DType::Int64;
  Tensor result = new_tensor_like(x, DType::UInt8);
  map(result, {{&x}},
      {.kernel = x.width() == 1 ? count_bits_of_bytes : count_bits_of_words,
       .result = DType::UInt8,
       .inputs = {x.width() == 1 ? (is_signed ? DType::Int8 : DType::UInt8) : wide},
       .params = &is_signed});
  return result;
}

}  // namespace sw::ops
