#include "ops/unique.h"

#include <algorithm>
#include <new>

#include "engine/copy.h"
#include "engine/map.h"
#include "engine/order.h"
#include "kernels/keys.h"
#include "kernels/mask.h"
#include "kernels/tally.h"
#include "ops/comparison.h"
#include "ops/dim_views.h"
#include "ops/extremes.h"
#include "ops/indexing.h"

namespace sw::ops {
namespace {

Tensor with_dim_moved(const Tensor& tensor, int64_t from, int64_t to) { return movedim(tensor, {&from, 1}, {&to, 1}); }

Tensor pick_slices(const Tensor& slices, const Tensor& mask_or_indices) {
  Indices indices;
  indices.entries[indices.count++] = &mask_or_indices;
  return read_indexed(slices, indices, {});
}

/// The slices along dim 0 in lexicographic order. `order` receives where each came from, if that is needed.
Tensor sort_slices(const Tensor& slices, bool needs_order, const Tensor& order) {
  const auto count = static_cast<size_t>(slices.sizes[0]);
  if (slices.rank() == 1) {
    Tensor sorted = temporary_tensor(slices.sizes, slices.dtype);
    order_lines(&sorted, needs_order ? &order : nullptr, slices, 0, {{0, count}});
    return sorted;
  }
  const auto size = static_cast<size_t>(slices.numel());
  const size_t width = key_width(slices.dtype);
  char* keys = allocate_temporary((uint64_t{size} + 8) * width);
  make_all_keys(keys, as_contiguous(slices, slices.dtype).data(), slices.dtype, size, false);
  if (count != 0) sort_rows(order.data<int64_t>(), temporary<int64_t>(count).data(), keys, width, count, size / count);
  return pick_slices(slices, order);
}

/// Sets a bool vector to whether each slice differs from the one before.
void mark_run_starts(const Tensor& starts, const Tensor& slices) {
  *starts.data() = 1;
  const int64_t pairs = slices.sizes[0] - 1;
  // The dtypes without arithmetic are compared as the signed ones of their width.
  const DType signed_twin = slices.width() == 2 ? DType::Int16 : (slices.width() == 4 ? DType::Int32 : DType::Int64);
  Tensor earlier = narrow(slices, 0, 0, pairs);
  Tensor later = narrow(slices, 0, 1, pairs);
  if (is_storage_only(slices.dtype)) earlier.dtype = later.dtype = signed_twin;
  const Tensor differs = narrow(starts, 0, 1, pairs);
  if (slices.rank() == 1) {
    ne(later, earlier, Out(&differs, false, false));
  } else {
    test_lines(ne(later, earlier), (DimSet{1} << slices.rank()) - 2, false, differs);
  }
}

void count_runs(int64_t* counts, size_t runs, const char* starts, size_t length) {
  uint32_t* firsts = temporary<uint32_t>(uint64_t{runs} + 1).data();
  compact_positions(firsts, runs, starts, length, 0);
  firsts[runs] = length;
  for (size_t run = 0; run < runs; ++run) counts[run] = firsts[run + 1] - firsts[run];
}

Results find_runs(const Tensor& input, bool sorts, bool has_inverse, bool has_counts, OptionalInt dim) {
  const int along = dim ? existing_dim(input, *dim) : 0;
  check_visitable(input.sizes);
  const Tensor given = dim ? with_dim_moved(input, along, 0) : flattened(input);
  if (product(given.sizes.range(1, given.rank())) == 0) {
    fail(Error::Shape, "the slices along dim {} of shape {} are empty", along, input.sizes);
  }
  const Dims one_each = given.sizes.range(0, 1);
  const auto count = static_cast<size_t>(one_each[0]);
  const bool has_order = sorts && (has_inverse || given.rank() > 1);
  const Tensor order = temporary_tensor({has_order ? one_each[0] : 0}, DType::Int64);
  const Tensor slices = sorts ? sort_slices(given, has_inverse, order) : given;
  const Tensor starts = temporary_tensor(one_each, DType::Bool);
  if (count != 0) mark_run_starts(starts, slices);

  const auto results = new_tensor_list(3);
  size_t made = 0;
  const auto add_result = [&](const Dims& sizes) {
    return (new (&results[made++]) Tensor(new_tensor(sizes, DType::Int64)))->data<int64_t>();
  };
  const Tensor* values = new (&results[made++]) Tensor(with_dim_moved(pick_slices(slices, starts), 0, along));
  if (has_inverse) {
    number_runs(add_result(dim ? one_each : input.sizes), starts.data(), sorts ? order.data<int64_t>() : nullptr,
                count);
  }
  if (has_counts) count_runs(add_result({values->sizes[along]}), values->sizes[along], starts.data(), count);
  return made == 1 ? Results(values) : Results(results.first(made));
}

}  // namespace

Results unique(const Tensor& input, Flag /*sorted*/, Flag return_inverse, Flag return_counts, OptionalInt dim) {
  return find_runs(input, true, return_inverse.value_or(false), return_counts.value_or(false), dim);
}

Results unique_consecutive(const Tensor& input, Flag return_inverse, Flag return_counts, OptionalInt dim) {
  return find_runs(input, false, return_inverse.value_or(false), return_counts.value_or(false), dim);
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
