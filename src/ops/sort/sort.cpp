#include "ops/sort/sort.h"

#include "engine/copy/copy.h"
#include "engine/sort/sort.h"

namespace sw::ops {
namespace {

/// A 0-d tensor counts as one line of one element.
size_t size_along(const Tensor& input, int dim) { return input.rank() == 0 ? 1 : input.sizes[dim]; }

/// Refuses a sort that cannot fit beside results of so many bytes for each element.
void check_room_to_sort(const Tensor& input, int dim, size_t width) {
  if (!input.empty()) check_room(input.numel() * width + bytes_to_sort(size_along(input, dim), input.dtype));
}

void order(const Tensor* values, const Tensor& indices, const Tensor& input, int dim, const SortOptions& ordering) {
  if (input.rank() != 0) return sort_along_dim(values, &indices, input, dim, ordering);
  if (values != nullptr) copy_elements(*values, input);
  *indices.data<int64_t>() = 0;
}

}  // namespace

void check_numeric(DType dtype) {
  check_arithmetic(dtype);
  if (dtype == DType::Bool) fail(Error::DType, "needs numbers, not bool; convert it with .byte()");
}

Results sort(const Tensor& input, OptionalInt dim, Flag descending, Flag /*stable*/) {
  const int along = wrap_dim(dim.value_or(-1), input.rank());
  check_room_to_sort(input, along, input.width() + sizeof(int64_t));
  const Tensor values = new_tensor_like(input, input.dtype);
  const Tensor indices = new_tensor_like(input, DType::Int64);
  order(&values, indices, input, along, {{0, size_along(input, along)}, descending.value_or(false)});
  return {values, indices};
}

Tensor argsort(const Tensor& input, OptionalInt dim, Flag descending, Flag /*stable*/, const Out& out) {
  const int along = wrap_dim(dim.value_or(-1), input.rank());
  check_room_to_sort(input, along, out.is_given() ? 0 : sizeof(int64_t));
  const Tensor indices = out.strided(input.sizes, DType::Int64, {{&input}});
  order(nullptr, indices, input, along, {{0, size_along(input, along)}, descending.value_or(false)});
  return indices;
}

Tensor msort(const Tensor& input, const Out& out) {
  if (input.rank() == 0) return copy_of(input, input.dtype);
  Tensor values = out.strided(input.sizes, input.dtype, {{&input}});
  sort_along_dim(&values, nullptr, input, 0, {{0, size_along(input, 0)}});
  return values;
}

Results topk(const Tensor& input, int64_t k, OptionalInt dim, Flag largest, Flag /*sorted*/) {
  const int along = wrap_dim(dim.value_or(-1), input.rank());
  const int64_t length = input.rank() == 0 ? 1 : input.sizes[along];
  if (k < 0 || k > length)
    fail(Error::Argument, "k must be from 0 to {}, the size of dim {}, not {}", length, along, k);
  check_numeric(input.dtype);
  check_visitable({k});
  Dims sizes = input.sizes;
  if (!sizes.empty()) sizes[along] = k;
  const Tensor values = new_tensor(sizes, input.dtype);
  const Tensor indices = new_tensor(sizes, DType::Int64);
  order(&values, indices, input, along, {{0, static_cast<size_t>(k)}, largest.value_or(true)});
  return {values, indices};
}

}  // namespace sw::ops
