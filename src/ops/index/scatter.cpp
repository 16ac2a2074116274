#include "ops/index/scatter.h"

#include <algorithm>
#include <cmath>

#include "engine/copy/copy.h"
#include "engine/pointwise/map.h"
#include "ops/copy/copy.h"
#include "ops/index/gather.h"
#include "ops/index/index.h"
#include "ops/sort/searchsorted.h"
#include "ops/view/complex_views.h"
#include "ops/view/dim_views.h"
#include "ops/view/reshape.h"

namespace sw::ops {
namespace {

/// What it costs to sort one index, and to gather and scatter one element, in conversions of an element and back.
constexpr int64_t kSortCost = 64;
constexpr int64_t kGatherCost = 4;

/// The checked arguments of a scatter: where it writes, and values in the shape of the index that lie apart from that.
struct Scatter {
  Scatter(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& src, const Out& out)
      : dim(wrap_dim(dim, input.rank())), result(row_major_result(input.sizes, input.dtype, out)), values(src) {
    const bool is_number = src.number != Category::None;
    if (!is_number) check_values_dtype(input, src);
    if (index.empty()) return;
    check_index_dtype(index, true);
    check_index_fits(index, input, "an input", this->dim);
    if (is_number) {
      values = fill_value({src}, input.dtype);
      return;
    }
    check_index_fits(index, src, "a src", -1);
    values = with_min_rank(src, 1);
    values.sizes = index.sizes;
    if (index.rank() == 0) values.strides = {};
    values = apart_from(values, result);
  }

  int dim;
  Tensor result;
  Tensor values;
};

/// The first place that each entry's value takes when `index` is sorted along `dim`, and the sorted values.
std::pair<Tensor, Tensor> ranks_along(const Tensor& index, int dim) {
  const Tensor lines = transpose(index, dim, -1);
  const Tensor sorted = gather(lines, -1, argsort(lines, -1, {}, {}, {}), {});
  const Tensor ranks = searchsorted(sorted, {lines}, {}, {}, {}, nullptr, {});
  return {transpose(ranks, dim, -1), transpose(sorted, dim, -1)};
}

/// Runs a scatter on float32 copies of half-precision tensors, so that its result is rounded only once. If it touches
/// few elements, only those are copied, and the scatter gets indices into that copy.
Tensor in_float32(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& src, const Out& out,
                  FunctionRef<Tensor(const Tensor& wide, const Tensor& index, const Tensor& values, const Out&)> op) {
  const Scatter plan(input, dim, index, src, out);
  const Tensor values = src.number != Category::None ? src : as_dtype(plan.values, DType::Float32);
  const Tensor distinct = without_broadcast(with_min_rank(index, 1));
  if (distinct.numel() * kSortCost + index.numel() * kGatherCost >= input.numel()) {
    const Tensor wide = copy_of(input, DType::Float32);
    copy_elements(plan.result, op(wide, index, values, Out(&wide, true, true)));
    return plan.result;
  }
  if (index.empty()) {
    assign(plan.result, input);
    return plan.result;
  }
  const Dims sizes = with_min_rank(index, 1).sizes;
  const Selection targets = select_elements(plan.result, plan.dim, with_min_rank(index, 1), Checking::First);
  const auto [ranks, sorted] = ranks_along(distinct, plan.dim);
  const Tensor wide = copy_of(gather(input, dim, expand(sorted, sizes), {}), DType::Float32);
  const Tensor places = expand(ranks, sizes);
  const Tensor totals =
      as_dtype(gather(op(wide, places, values, Out(&wide, true, true)), dim, places, {}), input.dtype);
  assign(plan.result, input);
  targets.scatter(totals);
  return plan.result;
}

Tensor scatter_with(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& src, ReductionType reduction,
                    const Out& out) {
  if (reduction != ReductionType::Replace) check_arithmetic(input.dtype);
  if (reduction != ReductionType::Replace && is_half(input.dtype)) {
    return in_float32(input, dim, index, src, out, [&](auto& wide, auto& places, auto& values, auto& in_place) {
      return scatter_with(wide, dim, places, values, reduction, in_place);
    });
  }
  const Scatter plan(input, dim, index, src, out);
  const Selection selection = select_elements(plan.result, plan.dim, index, checking_for(plan.result));
  assign(plan.result, input);
  selection.scatter(plan.values, reduction);
  return plan.result;
}

/// The value that leaves any other as it is when the two are combined.
Scalar identity_of(ReductionType reduction, DType dtype) {
  if (reduction == ReductionType::Add || reduction == ReductionType::Multiply)
    return reduction == ReductionType::Multiply;
  const bool is_highest = reduction == ReductionType::Min;
  if (dtype == DType::Bool) return is_highest;
  if (is_floating(dtype)) return is_highest ? HUGE_VAL : -HUGE_VAL;
  if (dtype == DType::UInt8) return is_highest ? UINT8_MAX : 0;
  return (is_highest ? INT64_MAX : INT64_MIN) >> (64 - 8 * width_of(dtype));
}

/// Makes `result` a copy of `input` in which slices along `dim` are written. `values` broadcast to them.
Tensor write_slices(const Tensor& input, int dim, const Tensor& index, bool wraps, const Tensor& values,
                    ReductionType reduction, const Tensor* factor, const Tensor& result) {
  const Selection selection = select_slices(result, dim, with_min_rank(index, 1), wraps, checking_for(result));
  const Tensor source = apart_from(values, result);
  assign(result, input);
  selection.scatter(source, reduction, factor);
  return result;
}

void check_slices(const Tensor& input, int dim, const Tensor& index, const Tensor& source) {
  check_values_dtype(input, source);
  if (const Dims sizes = shape_of_slices(input, dim, {{index.numel()}}); with_min_rank(source, 1).sizes != sizes) {
    fail(Error::Shape, "source has shape {}, but the indexed slices have {}", source.sizes, sizes);
  }
}

void check_same_rank(const Tensor& input, const Tensor& source) {
  if (source.rank() != input.rank())
    fail(Error::Shape, "source has shape {}, but input has {}", source.sizes, input.sizes);
}

/// A vector with an index for each slice of `source` along `dim`, as a view with one for each element.
Tensor index_of_each(const Tensor& index, int dim, const Tensor& source) {
  Tensor lined_up = with_min_rank(index, 1);
  while (lined_up.rank() < source.rank() - dim) unsqueeze_in_place(lined_up, 1);
  return expand(lined_up, with_min_rank(source, 1).sizes);
}

}  // namespace

Tensor scatter(const Tensor& input, int64_t dim, const Tensor& index, const Operand& src, const Value& reduce,
               const Out& out) {
  if (reduce.is_none()) return scatter_with(input, dim, index, src, ReductionType::Replace, out);
  const bool adds = reduce.to_choice("add, multiply") == 0;
  return scatter_with(input, dim, index, src, adds ? ReductionType::Add : ReductionType::Multiply, out);
}

Tensor scatter_add(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& src, const Out& out) {
  return scatter_with(input, dim, index, src, ReductionType::Add, out);
}

Tensor scatter_reduce(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& src, const Value& reduce,
                      std::optional<bool> include_self, const Out& out) {
  using enum ReductionType;
  const ReductionType reduction = reduce.to_enum("mean, sum, prod, amin, amax", {Add, Add, Multiply, Min, Max});
  const bool is_mean = reduce.text == "mean";
  if (is_complex(input.dtype) && reduction >= Min) fail(Error::DType, "complex numbers have no {}", reduce.text);
  const bool keeps_self = include_self.value_or(true);
  if (keeps_self && !is_mean) return scatter_with(input, dim, index, src, reduction, out);
  check_arithmetic(input.dtype);
  if (is_mean && input.dtype == DType::Bool) fail(Error::DType, "bool has no mean");
  if (is_half(input.dtype)) {
    return in_float32(input, dim, index, src, out, [&](auto& wide, auto& places, auto& values, auto& in_place) {
      return scatter_reduce(wide, dim, places, values, reduce, include_self, in_place);
    });
  }

  const Scatter plan(input, dim, index, src, out);
  const Tensor& result = plan.result;
  const Selection selection = select_elements(result, plan.dim, index, Checking::First);
  const Tensor identity = scalar_tensor(identity_of(reduction, input.dtype), input.dtype);
  Tensor counts;
  if (is_mean) {
    counts = new_tensor(input.sizes, to_real(input.dtype));
    fill(counts, keeps_self);
    select_elements(counts, plan.dim, index, Checking::OnUse).scatter(scalar_tensor(1, counts.dtype), reduction);
  }
  assign(result, input);
  if (!keeps_self) selection.scatter(identity);
  selection.scatter(plan.values, reduction);
  const auto divide = [&](const Tensor& sums) {
    const DType wide = is_floating(sums.dtype) ? DType::Float64 : DType::Int64;
    map_apart(sums, {{&sums, &counts}}, {scatter_mean_kernel(wide), wide, {wide, wide}});
  };
  if (is_mean) divide(real(result));
  if (is_mean && is_complex(result.dtype)) divide(imag(result));
  return result;
}

Tensor index_add(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& source,
                 std::optional<Scalar> alpha, const Out& out) {
  const int d = wrap_dim(dim, input.rank());
  check_index_vector(index, true);
  check_arithmetic(input.dtype);
  check_slices(input, d, index, source);
  check_same_rank(input, source);
  const bool scales = alpha && alpha->real != 1;
  // These are the calls that PyTorch hands to scatter_add. Its others round at every step.
  const bool is_outer = input.rank() > 1 && (d == 0 || d == input.rank() - 1);
  if (is_half(input.dtype) && is_outer && !scales && index.dtype == DType::Int64 && !source.empty()) {
    return scatter_add(input, d, index_of_each(index, d, source), source, out);
  }
  const Tensor factor = scales ? scalar_tensor(*alpha, input.dtype) : Tensor();
  return write_slices(input, d, index, false, source, ReductionType::Add, scales ? &factor : nullptr,
                      row_major_result(input.sizes, input.dtype, out));
}

Tensor index_reduce(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& source, const Value& reduce,
                    std::optional<bool> include_self, const Out& out) {
  reduce.to_choice("prod, mean, amax, amin");
  const int d = wrap_dim(dim, input.rank());
  check_index_vector(index, true);
  check_slices(input, d, index, source);
  check_same_rank(input, source);
  return scatter_reduce(input, d, index_of_each(index, d, source), source, reduce, include_self, out);
}

Tensor put(const Tensor& input, const Tensor& index, const Tensor& source, std::optional<bool> accumulate,
           const Out& out) {
  check_index_dtype(index, false);
  check_values_dtype(input, source);
  if (source.numel() != index.numel())
    fail(Error::Shape, "source has {} elements, but index has {}", source.numel(), index.numel());
  if (accumulate == true) check_arithmetic(input.dtype);
  Tensor result = out.to_update(input);
  const Selection selection = select_positions(result, index, true, checking_for(result));
  const Tensor values = apart_from(reshape(source, index.sizes), result);
  assign(result, input);
  selection.scatter(values, accumulate == true ? ReductionType::Add : ReductionType::Replace);
  return result;
}

Tensor index_copy(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& source, const Out& out) {
  const int d = wrap_dim(dim, input.rank());
  check_index_vector(index, false);
  check_slices(input, d, index, source);
  return write_slices(input, d, index, false, source, ReductionType::Replace, nullptr,
                      row_major_result(input.sizes, input.dtype, out));
}

Tensor index_fill(const Tensor& input, int64_t dim, const Tensor& index, const Operand& value, const Out& out) {
  const int d = wrap_dim(dim, input.rank());
  check_index_vector(index, false);
  const Tensor checked = input.empty() && input.sizes[d] != 0 ? slice(with_min_rank(index, 1), 0, 0, 0, 1) : index;
  return write_slices(input, d, checked, true, fill_value(value, input.dtype), ReductionType::Replace, nullptr,
                      out.to_update(input));
}

Tensor one_hot(const Tensor& input, OptionalInt num_classes, const Out& out) {
  check_index_dtype(input, false);
  int64_t classes = num_classes.value_or(-1);
  if (classes == -1 && !input.empty()) {
    const Tensor labels = as_contiguous(without_broadcast(input), DType::Int64);
    const int64_t highest = std::ranges::max(IntList(labels.data<int64_t>(), labels.numel()));
    classes = std::clamp<int64_t>(highest, 0, kMaxSize) + 1;
  }
  if (classes <= 0) fail(Error::Argument, "numClasses must be positive, or -1 if there are labels, not {}", classes);
  const Tensor index = unsqueeze(input, -1);
  Tensor result = out.strided(shape_of_slices(index, input.rank(), {{classes}}), DType::Int64);
  const Selection selection = select_elements(result, input.rank(), index, checking_for(result));
  const Tensor one = scalar_tensor(1, DType::Int64);
  fill(result, 0);
  selection.scatter(one);
  return result;
}

}  // namespace sw::ops
