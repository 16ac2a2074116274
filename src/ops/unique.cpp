#include "ops/unique.h"

#include <algorithm>

#include "engine/copy.h"
#include "engine/map.h"
#include "engine/order.h"
#include "kernels/keys.h"
#include "kernels/mask.h"
#include "kernels/tally.h"
#include "ops/comparison.h"
#include "ops/extremes.h"
#include "ops/indexing.h"

namespace sw::ops {
namespace {

Tensor with_dim_moved(Tensor tensor, int from, int to) {
  const int64_t size = tensor.sizes[from];
  const int64_t stride = tensor.strides[from];
  tensor.erase_dim(from);
  tensor.insert_dim(to, size, stride);
  return tensor;
}

Tensor pick_slices(const Tensor& slices, const Tensor& mask_or_indices) {
  return read_indexed(slices, {{&mask_or_indices}, 1}, {});
}

/// The slices along dim 0 in lexicographic order. Sets `order` to where each came from, if that is needed.
Tensor sort_slices(const Tensor& slices, bool needs_order, Tensor& order) {
  const auto count = static_cast<size_t>(slices.sizes[0]);
  if (needs_order || slices.rank() > 1) order = temporary_tensor({slices.sizes[0]}, DType::Int64);
  if (slices.rank() == 1) {
    const Tensor sorted = temporary_tensor(slices.sizes, slices.dtype);
    order_lines(&sorted, needs_order ? &order : nullptr, slices, 0, {{0, count}});
    return sorted;
  }
  const Tensor elements = as_vector(slices);
  const auto size = static_cast<size_t>(elements.numel());
  const size_t width = key_width(slices.dtype);
  char* keys = allocate_temporary((uint64_t{size} + 8) * width);
  make_all_keys(keys, elements.data(), slices.dtype, size, false);
  sort_rows(order.data<int64_t>(), temporary<int64_t>(count).data(), keys, width, count, size / count);
  return pick_slices(slices, order);
}

/// A bool vector that is true at each slice that differs from the one before.
Tensor run_starts(Tensor slices) {
  // These have no comparison of their own, and equal bits are equal values.
  if (is_storage_only(slices.dtype)) {
    slices.dtype = slices.width() == 2 ? DType::Int16 : (slices.width() == 4 ? DType::Int32 : DType::Int64);
  }
  const int64_t count = slices.sizes[0];
  const Tensor starts = temporary_tensor({count}, DType::Bool);
  *starts.data() = 1;
  Tensor later_starts = starts;
  Tensor later = slices;
  later_starts.narrow_dim(0, 1, count - 1);
  later.narrow_dim(0, 1, count - 1);
  slices.narrow_dim(0, 0, count - 1);
  if (slices.rank() == 1) {
    ne(later, slices, Out(&later_starts, false, false));
  } else {
    Tensor differences = as_contiguous(ne(later, slices), DType::Bool);
    differences.sizes = {count - 1, product(slices.sizes.range(1, slices.rank()))};
    differences.strides = contiguous_strides(differences.sizes);
    const int64_t within_slice = 1;
    any(differences, IntList(&within_slice, 1), {}, Out(&later_starts, false, false));
  }
  return starts;
}

Results find_runs(const Tensor& input, bool sorts, Flag return_inverse, Flag return_counts, OptionalInt dim) {
  const int along = dim ? existing_dim(input, *dim) : 0;
  Tensor slices = dim ? with_dim_moved(input, along, 0) : as_vector(input);
  if (product(slices.sizes.range(1, slices.rank())) == 0) {
    fail(Error::Shape, "the slices along dim {} of shape {} are empty", along, input.sizes);
  }
  check_visitable(input.sizes);
  const auto count = static_cast<size_t>(slices.sizes[0]);
  const bool has_inverse = return_inverse.value_or(false);
  Tensor order;
  if (sorts && count != 0) slices = sort_slices(slices, has_inverse, order);
  const Tensor starts = count != 0 ? run_starts(slices) : temporary_tensor({0}, DType::Bool);

  const auto results = new_tensor_list(3);
  size_t made = 0;
  results[made++] = with_dim_moved(pick_slices(slices, starts), 0, along);
  if (has_inverse) {
    const Tensor& inverse = results[made++] = new_tensor(dim ? Dims{slices.sizes[0]} : input.sizes, DType::Int64);
    number_runs(inverse.data<int64_t>(), starts.data(), sorts ? order.data<int64_t>() : nullptr, count);
  }
  if (return_counts.value_or(false)) {
    const auto runs = static_cast<size_t>(results[0].sizes[along]);
    auto* counts = (results[made++] = new_tensor({runs}, DType::Int64)).data<int64_t>();
    uint32_t* firsts = temporary<uint32_t>(uint64_t{runs} + 1).data();
    compact_positions(firsts, runs, starts.data(), count, 0);
    firsts[runs] = count;
    for (size_t run = 0; run < runs; ++run) counts[run] = firsts[run + 1] - firsts[run];
  }
  return made == 1 ? Results(results.data()) : Results(results.first(made));
}

}  // namespace

Results unique(const Tensor& input, Flag /*sorted*/, Flag return_inverse, Flag return_counts, OptionalInt dim) {
  return find_runs(input, true, return_inverse, return_counts, dim);
}

Results unique_consecutive(const Tensor& input, Flag return_inverse, Flag return_counts, OptionalInt dim) {
  return find_runs(input, false, return_inverse, return_counts, dim);
}

Tensor bincount(const Tensor& input, const Tensor* weights, OptionalInt minlength, const Out& out) {
  check_arithmetic(input.dtype);
  if (!is_integer(input.dtype)) fail(Error::DType, "input must hold integers, not {}", input.dtype);
  if (input.rank() != 1) fail(Error::Shape, "input must have 1 dim, but has shape {}", input.sizes);
  int64_t bins = minlength.value_or(0);
  if (bins < 0) fail(Error::Argument, "minlength must not be negative, but is {}", bins);
  const size_t count = check_visitable(input.sizes);
  DType dtype = DType::Int64;
  if (count != 0) {
    if (weights != nullptr && weights->sizes != input.sizes) {
      fail(Error::Shape, "weights must have shape {}, not {}", input.sizes, weights->sizes);
    }
    if (weights != nullptr) dtype = weights->dtype == DType::Float32 ? DType::Float32 : DType::Float64;
    const int64_t lowest = input.dtype == DType::UInt8 ? 0 : first_element(amin(input)).integer;
    if (lowest < 0) fail(Error::Index, "input must not be negative, but holds {}", lowest);
    bins = std::max(bins, checked_add(first_element(amax(input)).integer, 1));
  }
  const Tensor result = out.contiguous({bins}, dtype);
  fill(result, 0);

  constexpr size_t kChunk = 1024;
  alignas(16) char staged[2][kChunk * 8 + kReadSlack];
  for (size_t first = 0, size = 0; first < count; first += size) {
    size = std::min(kChunk, count - first);
    const auto stage = [&](char* buffer, DType to, const Tensor& vector) {
      read_plane(buffer, to, Plane{vector.data(), vector.step(0), 0}.from(0, first), vector.dtype, 1, size);
    };
    stage(staged[0], DType::Int32, input);
    if (weights != nullptr) stage(staged[1], dtype, *weights);
    tally(result.data(), dtype, reinterpret_cast<uint32_t*>(staged[0]), staged[1], size);
  }
  return result;
}

}  // namespace sw::ops
