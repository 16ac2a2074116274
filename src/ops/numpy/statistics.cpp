#include "ops/numpy/statistics.h"

#include <cmath>

#include "engine/copy/copy.h"
#include "engine/sort/histogram.h"
#include "engine/sort/select.h"
#include "ops/creation/factories.h"
#include "ops/index/gather.h"
#include "ops/numpy/arrays.h"
#include "ops/numpy/sampling.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/reduce/scan.h"
#include "ops/reduce/sum.h"
#include "ops/sort/histogram.h"
#include "ops/sort/sort.h"
#include "ops/view/dim_views.h"
#include "ops/view/reshape.h"

namespace sw::ops {
namespace {

/// For NumPy, an empty list names no axis, and a 0-d array has none.
DimSet axes_or_all(const Tensor& a, DimList axis) {
  if (!axis) return ~DimSet{0};
  if (!axis->empty()) check_min_rank(a, 1);
  return wrap_dims(*axis, a.rank());
}

/// The lines of a reduction.
struct Lines {
  Lines(const Tensor& a, DimList axis, Flag keepdims) {
    const DimSet axes = axes_or_all(a, axis);
    Dims order;
    for (int d = 0; d < a.rank(); ++d) {
      if (!contains(axes, d)) order.push_back(d);
      if (!contains(axes, d) || keepdims == true) result_sizes.push_back(contains(axes, d) ? 1 : a.sizes[d]);
    }
    // Any order will do within a line, and that of memory mostly needs no copy.
    for (const int64_t d : dim_order(a)) {
      if (contains(axes, static_cast<int>(d))) order.push_back(d);
    }
    length = line_length(a, axes);
    rows = reshape(permute(a, order), {{product(result_sizes), length}});
  }

  /// For each rank, a row with the element that a sort would put there in each line, or NaN for a line that has one.
  Tensor elements_at(const Tensor& ranks) const {
    if (is_integer(rows.dtype) && rows.width() == 8 && ranks.dtype == DType::Int64)
      return t(index_select(sort(rows, 1, {}, {}).tensors[0], 1, ranks, {}));
    const DType exact = rows.width() < 4 || rows.dtype == DType::Float32 ? DType::Float32 : DType::Float64;
    const Tensor fractions = div(as_dtype(ranks, DType::Float64), number_tensor(std::max<int64_t>(length - 1, 1)));
    Tensor result = new_tensor({ranks.numel(), rows.sizes[0]}, exact);
    if (result.empty()) return result;
    select_quantiles(result, as_dtype(rows, exact), {fractions.data<double>(), static_cast<size_t>(ranks.numel())},
                     Interpolation::Nearest, false);
    return result;
  }

  Tensor rows;
  int64_t length;
  Dims result_sizes;
};

using Spread = decltype(&var);

Tensor spread(Spread op, const Tensor& a, DimList axis, std::optional<DType> dtype, std::optional<double> ddof,
              Flag keepdims) {
  const DType type = dtype.value_or(inexact_dtype(a.dtype));
  check_floating(type);
  const DimSet axes = axes_or_all(a, axis);
  // PyTorch takes an empty list for all dims, so then an extra dim of size 1 is reduced.
  const bool has_no_axis = axes == 0;
  const Tensor values = as_dtype(has_no_axis ? unsqueeze(a, -1) : a, type);
  Value dims[kMaxRank];
  size_t count = 0;
  for (int d = 0; d < values.rank(); ++d) {
    if (contains(axes, d) || d == a.rank()) dims[count++] = number_value(d);
  }
  const Value list{.kind = Value::Kind::List, .first_item = dims, .item_count = count};
  return op(values, list, {}, keepdims == true && !has_no_axis, ddof.value_or(0), {});
}

Tensor even_edges(const Tensor& a, int64_t count, const Value& range) {
  const auto [low, high] = histogram_range(a, count, range);
  const DType dtype = inexact_dtype(a.dtype);
  // The ends of the data keep its precision, and given ones are float64.
  const DType precision = range.is_none() && !a.empty() ? dtype : DType::Float64;
  return as_dtype(evenly_spaced(scalar_tensor(low, precision), scalar_tensor(high, precision), count + 1, true), dtype);
}

void check_rising(const Tensor& edges, bool is_strict) {
  const auto* values = as_contiguous(edges, DType::Float64).data<double>();
  for (int64_t i = 1, count = edges.numel(); i < count; ++i) {
    if (values[i] < values[i - 1] || (is_strict && values[i] == values[i - 1]))
      fail(Error::Argument, "the edges of the bins must rise, but {} follows {}", values[i], values[i - 1]);
  }
}

}  // namespace

Tensor numpy_median(const Tensor& a, DimList axis, Flag keepdims) {
  const Lines lines(a, axis, keepdims);
  const DType dtype = inexact_dtype(a.dtype);
  if (lines.length == 0) return full(lines.result_sizes, double{NAN}, dtype, {});
  const Tensor ranks = arange((lines.length - 1) / 2, lines.length / 2 + 1, {}, DType::Float64, {});
  const Tensor middles = lines.elements_at(ranks);
  return view_shape(as_dtype(mean(middles, {{{0}}}, {}, accumulate_dtype(dtype), {}), dtype), lines.result_sizes);
}

Tensor numpy_percentile(const Tensor& a, const Value& q, DimList axis, const Value& method, Flag keepdims) {
  using enum Interpolation;
  const auto chosen = static_cast<Interpolation>(method.to_choice("linear, lower, higher, midpoint, nearest", 0));
  const bool blends = chosen == Linear || chosen == Midpoint;
  const Tensor percents = as_array(q);
  const Lines lines(a, axis, keepdims);
  if (lines.length == 0) fail(Error::Shape, "shape {} has an empty axis, which has no percentile", a.sizes);
  Dims sizes = percents.sizes;
  sizes.append(lines.result_sizes);

  const int64_t count = percents.numel();
  const Tensor weights = view_shape(copy_of(percents, DType::Float64), {{count, 1}});
  const Tensor ranks = new_tensor({blends ? 2 * count : count}, DType::Float64);
  const auto last = static_cast<double>(lines.length - 1);
  for (int64_t i = 0; i < count; ++i) {
    double& weight = weights.data<double>()[i];
    if (!(weight >= 0 && weight <= 100)) fail(Error::Argument, "q must be from 0 to 100, not {}", weight);
    const double place = weight / 100 * last;
    const double rank =
        chosen == Higher ? std::ceil(place) : (chosen == Nearest ? std::rint(place) : std::floor(place));
    weight = chosen == Midpoint && place != rank ? 0.5 : place - rank;
    ranks.data<double>()[i] = rank;
    if (blends) ranks.data<double>()[count + i] = std::min(rank + 1, last);
  }
  if (!blends) return reshape(as_contiguous(lines.elements_at(as_dtype(ranks, DType::Int64)), a.dtype), sizes);

  const DType dtype = q.is_number() ? inexact_dtype(a.dtype) : promote_as_numpy(a.dtype, inexact_dtype(percents.dtype));
  const Tensor ends = as_dtype(lines.elements_at(ranks), accumulate_dtype(dtype));
  const Tensor blend = lerp(narrow(ends, 0, 0, count), narrow(ends, 0, count, count), {as_dtype(weights, ends.dtype)});
  return reshape(as_dtype(blend, dtype), sizes);
}

Tensor numpy_var(const Tensor& a, DimList axis, std::optional<DType> dtype, std::optional<double> ddof, Flag keepdims) {
  return spread(var, a, axis, dtype, ddof, keepdims);
}

Tensor numpy_std(const Tensor& a, DimList axis, std::optional<DType> dtype, std::optional<double> ddof, Flag keepdims) {
  return spread(std_dev, a, axis, dtype, ddof, keepdims);
}

Results numpy_histogram(const Tensor& a, const Value& bins, const Value& range, Flag density, const Tensor* weights) {
  if (weights != nullptr && weights->sizes != a.sizes)
    fail(Error::Shape, "weights has shape {}, but a has {}", weights->sizes, a.sizes);
  const bool has_edges = bins.is_list() || (bins.is_tensor() && bins.tensor->rank() != 0);
  Tensor edges = has_edges ? as_vector(bins) : even_edges(a, bins.is_none() ? 10 : bins.to_int(), range);
  if (edges.origin >= 0) edges = copy_of(edges, edges.dtype);
  check_rising(edges, !has_edges);
  const Tensor totals = bin_totals(a, edges, weights);
  if (density != true) return {as_dtype(totals, weights != nullptr ? weights->dtype : DType::Int64), edges};
  const Tensor widths = diff(as_dtype(edges, inexact_dtype(edges.dtype)), {}, {}, nullptr, nullptr, {});
  return {div(div(as_dtype(totals, DType::Float64), widths), sum(totals)), edges};
}

}  // namespace sw::ops
