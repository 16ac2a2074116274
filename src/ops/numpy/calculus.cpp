#include "ops/numpy/calculus.h"

#include "engine/copy/copy.h"
#include "ops/common/pointwise.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/reduce/scan.h"
#include "ops/reduce/sum.h"
#include "ops/sort/sort.h"
#include "ops/view/dim_views.h"

namespace sw::ops {
namespace {

/// All but the first `front` and the last `back` entries of a dim. Out of line, it keeps the download small.
[[gnu::noinline]] Tensor inner(const Tensor& tensor, int dim, int front, int back) {
  return slice(tensor, dim, front, back == 0 ? kMaxSize : -back, 1);
}

Tensor steps_of(const Tensor& tensor, int dim) { return sub(inner(tensor, dim, 1, 0), inner(tensor, dim, 0, 1)); }

/// A view of one coordinate for each entry of a dim of `samples`, which broadcasts with it.
Tensor lined_up(const Tensor& coordinates, const Tensor& samples, int dim) {
  if (coordinates.rank() != 1 || coordinates.sizes[0] != samples.sizes[dim])
    fail(Error::Shape, "coordinates of shape {} do not match dim {} of shape {}", coordinates.sizes, dim,
         samples.sizes);
  Tensor view = coordinates;
  for (int d = 0; d < samples.rank(); ++d) {
    if (d != dim) unsqueeze_in_place(view, d);
  }
  return view;
}

int checked_dim(const Tensor& y, const Tensor* x, bool has_dx, OptionalInt dim) {
  check_numeric(y.dtype);
  if (x != nullptr && has_dx) fail(Error::Argument, "give only one of x and dx");
  return existing_dim(y, dim.value_or(-1));
}

/// Twice the area of each trapezoid, or without `x` the sum of its sides.
Tensor double_areas(const Tensor& y, const Tensor* x, int dim) {
  Tensor sides = add(inner(y, dim, 0, 1), inner(y, dim, 1, 0));
  if (x == nullptr) return sides;
  return mul(sides, steps_of(x->rank() == 1 ? lined_up(*x, y, dim) : with_min_rank(*x, y.rank()), dim));
}

Tensor derivative(const Tensor& input, int dim, const Value& spacing, int64_t edge_order) {
  if (input.sizes[dim] <= edge_order)
    fail(Error::Shape, "dim {} of shape {} needs at least {} samples", dim, input.sizes, edge_order + 1);
  const bool is_even = !spacing.is_tensor() || spacing.tensor->rank() == 0;
  const Tensor places =
      is_even ? number_tensor(spacing.is_none() ? 1 : spacing.to_double()) : lined_up(*spacing.tensor, input, dim);
  const DType dtype = common_dtype(rule::kToFloat, {{&input, &places}});
  const Tensor f = as_dtype(input, accumulate_dtype(dtype));
  const Tensor widths = is_even ? places : steps_of(as_dtype(places, f.dtype), dim);
  const Tensor result = new_tensor_like(f, f.dtype);
  const Tensor middle = inner(result, dim, 1, 1);
  const Out in_middle(&middle, true, false);
  if (is_even) {
    sub(inner(f, dim, 2, 0), inner(f, dim, 0, 2), {}, in_middle);
    div(middle, number_tensor(2 * first_element(widths).real), in_middle);
  } else {
    // The parabola through three samples has a slope between those of its two chords.
    const Tensor slopes = div(steps_of(f, dim), widths);
    const Tensor before = inner(widths, dim, 0, 1);
    lerp(inner(slopes, dim, 0, 1), inner(slopes, dim, 1, 0), {div(before, add(before, inner(widths, dim, 1, 0)))},
         in_middle);
  }
  for (const int end : {0, -1}) {
    const Tensor slope = div(steps_of(narrow(f, dim, 2 * end, 2), dim), is_even ? widths : narrow(widths, dim, end, 1));
    // A chord's slope is the mean of a parabola's at its two ends.
    copy_elements(narrow(result, dim, end, 1),
                  edge_order == 1 ? slope : sub(add(slope, slope), narrow(middle, dim, end, 1)));
  }
  return as_dtype(result, dtype);
}

}  // namespace

Tensor trapezoid(const Tensor& y, const Tensor* x, std::optional<double> dx, OptionalInt dim, const Out& out) {
  const int d = checked_dim(y, x, dx.has_value(), dim);
  const int64_t along[] = {d};
  if (y.sizes[d] == 0) return sum(y, along, {}, y.dtype, out);
  const Tensor half = number_tensor(0.5);
  if (x != nullptr) return mul(sum(double_areas(y, x, d), along), half, out);
  const Tensor ends = mul(add(select(y, d, 0), select(y, d, -1)), half);
  return mul(sub(sum(y, along), ends), number_tensor(dx.value_or(1)), out);
}

Tensor cumulative_trapezoid(const Tensor& y, const Tensor* x, std::optional<double> dx, OptionalInt dim,
                            const Out& out) {
  const int d = checked_dim(y, x, dx.has_value(), dim);
  return cumsum(mul(double_areas(y, x, d), number_tensor(dx.value_or(1) / 2)), d, {}, out);
}

Results gradient(const Tensor& input, const Value& spacing, DimList dim, OptionalInt edge_order) {
  check_numeric(input.dtype);
  const int64_t order = edge_order.value_or(1);
  if (order != 1 && order != 2) fail(Error::Argument, "edgeOrder must be 1 or 2, not {}", order);
  if (dim) wrap_dims(*dim, input.rank());
  const auto results = new_tensor_list(dim ? dim->size() : input.rank());
  if (spacing.is_list() && spacing.item_count != results.size())
    fail(Error::Argument, "spacing has {} entries for {} dims", spacing.item_count, results.size());
  for (size_t i = 0; i < results.size(); ++i)
    results[i] = derivative(input, existing_dim(input, dim ? (*dim)[i] : i),
                            spacing.is_list() ? spacing.items()[i] : spacing, order);
  return results;
}

}  // namespace sw::ops
