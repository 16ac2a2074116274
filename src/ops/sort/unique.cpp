#include "ops/sort/unique.h"

#include <algorithm>
#include <new>

#include "engine/copy/copy.h"
#include "engine/pointwise/map.h"
#include "engine/sort/sort.h"
#include "kernels/creation/arange.h"
#include "kernels/index/mask.h"
#include "kernels/sort/histogram.h"
#include "kernels/sort/keys.h"
#include "ops/index/index.h"
#include "ops/pointwise/comparison.h"
#include "ops/reduce/min_max.h"
#include "ops/view/dim_views.h"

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
    sort_along_dim(&sorted, needs_order ? &order : nullptr, slices, 0, {{0, count}});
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
    any_or_all(ne(later, earlier), (DimSet{1} << slices.rank()) - 2, false, differs);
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
  if (sorts && given.rank() == 1)
    check_room(one_each[0] * (input.width() + (has_order ? 8 : 0)) + bytes_to_sort(one_each[0], input.dtype));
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

/// No element of a tensor of integers is less.
int64_t lower_bound_of(const Tensor& input) { return is_mask(input.dtype) ? 0 : first_element(amin(input)).integer; }

/// Sets `totals` to the count, or the weight, of each integer in a vector from `lowest` on. Weights start at 0.
void fill_bins(const Tensor& totals, const Tensor& input, int64_t lowest, const Tensor* weights) {
  fill(totals, 0);
  constexpr size_t kChunk = 1024;
  alignas(16) uint32_t bins[kChunk + kReadSlack / 4];
  alignas(16) char staged_weights[kChunk * 8 + kReadSlack];
  const auto count = static_cast<size_t>(input.sizes[0]);
  if (input.dtype == DType::UInt8 && input.strides[0] == 1 && weights == nullptr && count > kChunk)
    return count_bytes(totals.data<int64_t>(), input.data(), count);
  for (size_t first = 0, size = 0; first < count; first += size) {
    size = std::min(kChunk, count - first);
    const auto stage = [&](char* buffer, DType to, const Tensor& vector) {
      read_plane(buffer, to, Plane{vector.data(), vector.step(0), 0}.from(0, first), vector.dtype, 1, size);
    };
    stage(reinterpret_cast<char*>(bins), DType::Int32, input);
    if (weights == nullptr) {
      count_bins(totals.data<int64_t>(), bins, lowest, size);
    } else {
      stage(staged_weights, totals.dtype, *weights);
      add_weights(totals.data(), totals.dtype, bins, staged_weights, size);
    }
  }
}

/// Labels and pixels lie in a range that is shorter than they are many, and are then counted and not sorted.
std::optional<Results> unique_by_counting(const Tensor& input, bool has_counts) {
  constexpr size_t kFewest = 512;
  const size_t count = check_visitable(input.sizes);
  if (count < kFewest || is_floating(input.dtype) || is_storage_only(input.dtype)) return {};
  const int64_t lowest = lower_bound_of(input);
  const uint64_t range = first_element(amax(input)).integer - lowest;
  if (range >= count) return {};
  const Tensor totals = temporary_tensor({static_cast<int64_t>(range + 1)}, DType::Int64);
  fill_bins(totals, flattened(input), lowest, nullptr);
  const Tensor occurs = as_dtype(totals, DType::Bool);
  const Tensor candidates = temporary_tensor(totals.sizes, input.dtype);
  write_arange(candidates.data(), input.dtype, 0, range + 1, lowest, int64_t{1});
  const auto results = new_tensor_list(2);
  new (results.data()) Tensor(pick_slices(candidates, occurs));
  new (&results[1]) Tensor(pick_slices(totals, occurs));
  return has_counts ? Results(results) : Results(results.data());
}

}  // namespace

Results unique(const Tensor& input, Flag /*sorted*/, Flag return_inverse, Flag return_counts, OptionalInt dim) {
  if (!dim && !return_inverse.value_or(false)) {
    if (const auto counted = unique_by_counting(input, return_counts.value_or(false))) return *counted;
  }
  return find_runs(input, true, return_inverse.value_or(false), return_counts.value_or(false), dim);
}

Results unique_consecutive(const Tensor& input, Flag return_inverse, Flag return_counts, OptionalInt dim) {
  return find_runs(input, false, return_inverse.value_or(false), return_counts.value_or(false), dim);
}

Tensor bincount(const Tensor& input, const Tensor* weights, OptionalInt minlength, const Out& out) {
  check_arithmetic(input.dtype);
  if (!is_integer(input.dtype))
    fail(Error::DType, "input must hold integers, not {}; {}", input.dtype, kHowToMakeIndices);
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
    const int64_t lowest = lower_bound_of(input);
    if (lowest < 0) fail(Error::Index, "input must not be negative, but holds {}", lowest);
    bins = std::max(bins, checked_add(first_element(amax(input)).integer, 1));
  }
  const Tensor result = out.contiguous({bins}, dtype);
  fill_bins(result, input, 0, weights);
  return result;
}

}  // namespace sw::ops
