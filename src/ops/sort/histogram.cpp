#include "ops/sort/histogram.h"

#include <cmath>

#include "engine/copy/copy.h"
#include "engine/sort/histogram.h"
#include "ops/creation/linspace.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/reduce/min_max.h"
#include "ops/reduce/scan.h"
#include "ops/reduce/sum.h"

namespace sw::ops {

std::pair<double, double> histogram_range(const Tensor& input, int64_t count, const Value& range) {
  if (count < 1 || count > INT32_MAX) fail(Error::Argument, "bins must be from 1 to 2^31 - 1, not {}", count);
  double low = 0;
  double high = 1;
  if (!range.is_none()) {
    if (range.to_list().size() != 2) fail(Error::Argument, "range must be [low, high]");
    low = range.items()[0].to_double();
    high = range.items()[1].to_double();
  } else if (!input.empty()) {
    const Tensor values = is_storage_only(input.dtype) ? as_dtype(input, DType::Float64) : input;
    low = first_element(amin(values)).real;
    high = first_element(amax(values)).real;
  }
  if (!(low <= high && std::isfinite(high - low)))
    fail(Error::Argument, "the range from {} to {} must be finite and rising; give range", low, high);
  const double margin = low == high ? 0.5 : 0;
  return {low - margin, high + margin};
}

Results histogram(const Tensor& input, const Value& bins, const Tensor* weight, Flag density, const Value& range) {
  check_floating(input.dtype);
  if (weight != nullptr) {
    check_same_dtype(input, *weight);
    if (weight->numel() != input.numel())
      fail(Error::Shape, "weight has shape {}, but input has {}", weight->sizes, input.sizes);
  }
  Tensor edges;
  if (bins.is_tensor() && bins.tensor->rank() != 0) {
    if (!range.is_none()) fail(Error::Argument, "takes no range beside the edges of the bins");
    check_same_dtype(input, *bins.tensor);
    if (bins.tensor->rank() != 1 || bins.tensor->numel() < 2) bins.fail_expected("a vector of at least 2 edges");
    edges = copy_of(*bins.tensor, input.dtype);
  } else {
    const int64_t count = bins.is_none() ? 100 : bins.to_int();
    const auto [low, high] = histogram_range(input, count, range);
    edges = linspace({number_tensor(low)}, {number_tensor(high)}, count + 1, input.dtype, {});
  }
  Tensor totals = bin_totals(input, edges, weight);
  if (density == true)
    totals = div(div(as_dtype(totals, DType::Float64), sum(totals)), diff(edges, {}, {}, nullptr, nullptr, {}));
  return {as_dtype(totals, input.dtype), edges};
}

}  // namespace sw::ops
