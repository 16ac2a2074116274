#include "ops/index/gather.h"

#include "engine/copy/copy.h"
#include "engine/row_major.h"
#include "ops/view/dim_views.h"

namespace sw::ops {
namespace {

/// A 0-d tensor counts as a vector of one element.
IntList sizes_as_vector(const Tensor& tensor) {
  static constexpr int64_t kOne = 1;
  return tensor.rank() == 0 ? IntList(&kOne, 1) : IntList(tensor.sizes);
}

Dims spliced(const Dims& whole, int dim, IntList block) {
  Dims result = whole.range(0, dim);
  result.append(block);
  if (!whole.empty()) result.append(whole.range(dim + 1, whole.size()));
  return result;
}

Tensor gather_elements(const Tensor& input, int dim, const Tensor& index, bool cycles, const Out& out) {
  Tensor result = out.strided(index.sizes, input.dtype);
  select_elements(input, dim, index, checking_for(result), cycles).gather(result);
  return result;
}

Tensor gather_positions(const Tensor& input, const Tensor& index, bool wraps, const Out& out) {
  Tensor result = out.strided(index.sizes, input.dtype);
  select_positions(input, index, wraps, checking_for(result)).gather(result);
  return result;
}

}  // namespace

void check_index_dtype(const Tensor& index, bool allows_int32) {
  if (index.dtype == DType::Int64 || (allows_int32 && index.dtype == DType::Int32)) return;
  fail(Error::DType, "indices must be {}, not {}; {}", allows_int32 ? "int64 or int32" : "int64", index.dtype,
       kHowToMakeIndices);
}

void check_index_vector(const Tensor& index, bool allows_int32) {
  if (index.rank() > 1) fail(Error::Index, "index must have at most one dim, but has shape {}", index.sizes);
  check_index_dtype(index, allows_int32);
}

void check_index_fits(const Tensor& index, const Tensor& tensor, const char* name, int free_dim) {
  const IntList wanted = sizes_as_vector(index);
  const IntList room = sizes_as_vector(tensor);
  bool fits = wanted.size() == room.size();
  for (size_t d = 0; fits && d < room.size(); ++d) fits = static_cast<int>(d) == free_dim || wanted[d] <= room[d];
  if (!fits)
    fail(Error::Shape, "an index of shape {} does not fit into {} of shape {}", index.sizes, name, tensor.sizes);
}

Dims shape_of_slices(const Tensor& input, int dim, IntList index_sizes) {
  return spliced(input.sizes, dim, index_sizes);
}

Selection select_slices(const Tensor& input, int dim, const Tensor& index, bool wraps, Checking checking) {
  Selection selection(input, shape_of_slices(input, dim, index.sizes),
                      spliced(input.strides, dim, Dims(index.rank(), 0)), checking);
  selection.add_indices(index, selection.sizes().size() - dim - index.rank(), dim, indexed_dim(input, dim, wraps));
  return selection;
}

Selection select_elements(const Tensor& input, int dim, const Tensor& index, Checking checking, bool cycles) {
  if (index.empty()) return {input, {0}, {0}, checking};
  Dims strides = index.sizes;
  for (int d = 0; d < index.rank(); ++d) strides[d] = d == dim ? 0 : input.strides[d];
  Selection selection(input, index.sizes, strides, checking);
  IndexedDim into = indexed_dim(input, dim, cycles);
  into.cycles = cycles;
  selection.add_indices(index, 0, dim, into);
  return selection;
}

Selection select_positions(const Tensor& input, const Tensor& index, bool wraps, Checking checking) {
  Selection selection(input, index.sizes, Dims(index.rank(), 0), checking);
  if (input.is_contiguous()) {
    selection.add_indices(index, 0, 0, {input.numel(), static_cast<Step>(input.width()), wraps});
  } else {
    const Tensor table = checked_offsets(without_broadcast(index), 0, {input.numel(), 1, wraps});
    RowMajor(input, input.sizes).to_offsets(table.data<uint32_t>(), table.numel());
    selection.add_offsets(table, 0);
  }
  return selection;
}

Tensor gather_slices(const Tensor& input, int dim, const Tensor& index, const Out& out) {
  Tensor result = out.strided(shape_of_slices(input, dim, index.sizes), input.dtype);
  const Tensor source = dim < input.rank() - 1 ? packed_for(input, result.numel()) : input;
  select_slices(source, dim, index, false, checking_for(result)).gather(result);
  return result;
}

Tensor index_select(const Tensor& input, int64_t dim, const Tensor& index, const Out& out) {
  const int d = wrap_dim(dim, input.rank());
  check_index_vector(index, true);
  if (input.rank() > 0) return gather_slices(input, d, with_min_rank(index, 1), out);
  if (index.numel() != 1) fail(Error::Index, "a 0-d tensor takes one index, not {}", index.numel());
  return gather_slices(input, d, squeeze(index, {}), out);
}

Tensor gather(const Tensor& input, int64_t dim, const Tensor& index, const Out& out) {
  const int d = wrap_dim(dim, input.rank());
  if (!index.empty()) {
    check_index_dtype(index, true);
    check_index_fits(index, input, "an input", d);
  }
  return gather_elements(input, d, index, false, out);
}

Tensor take(const Tensor& input, const Tensor& index, const Out& out) {
  check_index_dtype(index, false);
  return gather_positions(input, index, true, out);
}

Tensor take_along_dim(const Tensor& input, const Tensor& indices, OptionalInt dim, const Out& out) {
  check_index_dtype(indices, !dim);
  if (!dim) return gather_positions(input, flattened(indices), false, out);
  const int d = existing_dim(input, *dim);
  Dims sizes = input.sizes;
  if (indices.rank() == input.rank()) sizes[d] = indices.sizes[d];
  if (indices.rank() != input.rank() || !try_broadcast(sizes, indices.sizes)) {
    fail(Error::Shape, "indices of shape {} do not match shape {} outside dim {}", indices.sizes, input.sizes, d);
  }
  const Tensor index = expand(indices, sizes);
  sizes[d] = input.sizes[d];
  return gather_elements(expand(input, sizes), d, index, true, out);
}

}  // namespace sw::ops
