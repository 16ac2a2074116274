#include "ops/join/repeat.h"

#include <algorithm>

#include "engine/copy/copy.h"
#include "kernels/index/offsets.h"
#include "ops/creation/factories.h"
#include "ops/index/gather.h"
#include "ops/view/dim_views.h"

namespace sw::ops {
namespace {

void check_repeats(int64_t repeats) {
  if (repeats < 0) fail(Error::Argument, "repeats must not be negative, but one is {}", repeats);
}

/// Repeats each dim as a whole, or with `interleaves` each of its entries, by one copy from a broadcast view.
void repeat_into(const Tensor& result, const Tensor& input, const Dims& repeats, bool interleaves) {
  Tensor to = result;
  int rank = 0;
  for (int d = 0; d < input.rank(); ++d) rank += (repeats[d] > 1 ? 1 : 0) + (input.sizes[d] > 1 ? 1 : 0);
  if (rank > kMaxRank) {
    // The view would have too many dims, so one dim's repeats are made one by one.
    Dims others = repeats;
    const auto dim = static_cast<int>(std::ranges::max_element(others) - others.begin());
    others[dim] = 1;
    if (interleaves) to.strides[dim] *= repeats[dim];
    for (int64_t i = 0; i < repeats[dim];
         ++i, to.offset += result.strides[dim] * (interleaves ? 1 : input.sizes[dim])) {
      repeat_into(to, input, others, interleaves);
    }
    return;
  }
  Tensor from = input;
  to.sizes = to.strides = from.strides = {};
  const auto add_dim = [&](int64_t size, int64_t to_stride, int64_t from_stride) {
    if (size == 1) return;
    to.insert_dim(to.rank(), size, to_stride);
    from.strides.push_back(from_stride);
  };
  for (int d = 0; d < input.rank(); ++d) {
    const int64_t stride = result.strides[d];
    add_dim(repeats[d], interleaves ? stride : stride * input.sizes[d], 0);
    add_dim(input.sizes[d], interleaves ? stride * repeats[d] : stride, input.strides[d]);
  }
  from.sizes = to.sizes;
  copy_elements(to, from);
}

Tensor repeated(const Tensor& input, const Dims& repeats, bool interleaves, const Out& out) {
  Dims sizes = input.sizes;
  for (int d = 0; d < input.rank(); ++d) {
    check_repeats(repeats[d]);
    sizes[d] = checked_mul(sizes[d], repeats[d]);
  }
  Tensor result = out.strided(sizes, input.dtype);
  if (result.empty()) return result;
  const bool spreads_rows = interleaves && repeats.back() > 1;
  repeat_into(result, spreads_rows ? packed_for(input, result.numel()) : input, repeats, interleaves);
  return result;
}

void check_output_size(OptionalInt given, int64_t size) {
  if (given.value_or(size) != size) fail(Error::Shape, "outputSize is {}, but the repeats add up to {}", *given, size);
}

Tensor repeat_each(const Tensor& input, int dim, const Tensor& repeats, OptionalInt output_size, const Out& out) {
  if (repeats.rank() != 1 || repeats.sizes[0] != input.sizes[dim]) {
    fail(Error::Shape, "repeats of shape {} do not match dim {} with size {}", repeats.sizes, dim, input.sizes[dim]);
  }
  const IntList counts(as_contiguous(repeats, DType::Int64).data<int64_t>(), repeats.sizes[0]);
  int64_t total = 0;
  uint64_t bits = 0;
  for (const int64_t count : counts) {
    total += count;
    bits |= count;
  }
  if (bits > UINT32_MAX) {
    total = 0;
    for (const int64_t count : counts) {
      check_repeats(count);
      total = checked_add(total, count);
    }
  }
  check_output_size(output_size, total);
  Tensor result = out.strided(shape_of_slices(input, dim, {{total}}), input.dtype);
  if (result.empty()) return result;
  Tensor table = temporary_tensor({total + kRepeatSlack}, DType::Int32);
  table.sizes[0] = total;
  const Tensor source = dim < input.rank() - 1 ? packed_for(input, result.numel()) : input;
  repeat_offsets(table.data<Step>(), counts.data(), counts.size(), source.step(dim));
  Dims strides = source.strides;
  strides[dim] = 0;
  Selection selection(source, result.sizes, strides);
  selection.add_offsets(table, input.rank() - 1 - dim);
  selection.gather(result);
  return result;
}

}  // namespace

Tensor repeat(const Tensor& input, IntList repeats, const Out& out) {
  const Dims counts = repeats;
  if (counts.size() < input.rank()) fail(Error::Shape, "repeats {} are too few for shape {}", repeats, input.sizes);
  return repeated(with_min_rank(input, counts.size()), counts, false, out);
}

Tensor tile(const Tensor& input, IntList dims, const Out& out) {
  Dims counts = dims;
  while (counts.size() < input.rank()) counts.insert(0, 1);
  return repeat(input, counts, out);
}

Tensor repeat_interleave(const Tensor& input, const Value& repeats, OptionalInt dim, OptionalInt output_size,
                         const Out& out) {
  if (repeats.is_none() && !dim) {
    check_index_vector(input, true);
    return repeat_each(arange(input.numel(), {}, {}, input.dtype, {}), 0, input, output_size, out);
  }
  const Tensor source = dim ? input : flattened(input);
  const int d = existing_dim(source, dim.value_or(0));
  if (repeats.is_tensor()) {
    if (!is_integer(repeats.tensor->dtype) || repeats.tensor->rank() > 1) repeats.fail_expected("a vector of integers");
    if (repeats.tensor->numel() != 1) return repeat_each(source, d, *repeats.tensor, output_size, out);
  }
  Dims counts(source.rank(), 1);
  counts[d] = repeats.to_int();
  check_output_size(output_size, checked_mul(counts[d], source.sizes[d]));
  return repeated(source, counts, true, out);
}

}  // namespace sw::ops
