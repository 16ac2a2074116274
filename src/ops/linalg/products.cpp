#include "ops/linalg/products.h"

#include <algorithm>

#include "core/promotion.h"
#include "engine/copy/copy.h"
#include "engine/linalg/cross.h"
#include "engine/linalg/tuning.h"
#include "ops/index/gather.h"
#include "ops/matmul/matmul.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/pointwise/comparison.h"
#include "ops/reduce/min_max.h"
#include "ops/reduce/sum.h"
#include "ops/view/dim_views.h"
#include "ops/view/reshape.h"

namespace sw::ops {
namespace {

void check_not_bool(const Tensor& input) {
  if (input.dtype == DType::Bool) fail(Error::DType, "does not take bool; convert it with .float()");
}

/// A matrix whose columns run over `dims`, and whose rows over the others, whose sizes are added to `shape`.
Tensor as_matrix(const Tensor& input, IntList dims, Dims& shape) {
  const DimSet summed = wrap_dims(dims, input.rank());
  Dims order;
  Dims sizes{1, 1};
  for (int d = 0; d < input.rank(); ++d) {
    sizes[contains(summed, d) ? 1 : 0] *= input.sizes[d];
    if (contains(summed, d)) continue;
    order.push_back(d);
    shape.push_back(input.sizes[d]);
  }
  order.append(dims);
  return reshape(permute(input, order), sizes);
}

Tensor contract(const Tensor& a, const Tensor& b, IntList dims_a, IntList dims_b, bool broadcasts) {
  if (dims_a.size() != dims_b.size()) fail(Error::Argument, "dims {} and {} must be equally many", dims_a, dims_b);
  Tensor left = a;
  Tensor right = b;
  for (size_t i = 0; i < dims_a.size(); ++i) {
    const int64_t size_a = a.sizes[existing_dim(a, dims_a[i])];
    const int64_t size_b = b.sizes[existing_dim(b, dims_b[i])];
    if (size_a == size_b) continue;
    if (!broadcasts || (size_a != 1 && size_b != 1))
      fail(Error::Shape, "dim {} of shape {} does not match dim {} of shape {}", dims_a[i], a.sizes, dims_b[i],
           b.sizes);
    Tensor& longer = size_b == 1 ? left : right;
    longer = sum(longer, (size_b == 1 ? dims_a : dims_b).subspan(i, 1), true, longer.dtype);
  }
  Dims shape;
  left = as_matrix(left, dims_a, shape);
  right = as_matrix(right, dims_b, shape);
  return view_shape(matmul(left, t(right)), shape);
}

/// Makes the factors of a Kronecker product broadcast to its size along `dim`. The first repeats each of its slices,
/// and the second all of them.
void repeat_to_product(std::span<Tensor, 2> factors, int dim) {
  const int64_t outer = factors[0].sizes[dim];
  const int64_t inner = factors[1].sizes[dim];
  if (outer == 1 || inner == 1) return;
  const Tensor index = temporary_tensor({outer * inner}, DType::Int64);
  for (const int side : {0, 1}) {
    for (int64_t i = 0; i < outer * inner; ++i) index.data<int64_t>()[i] = side == 0 ? i / inner : i % inner;
    factors[side] = index_select(factors[side], dim, index, {});
  }
}

double total_of(const Tensor& input) { return first_element(sum(input)).real; }

void check_weights(const Tensor* weights, int position, int64_t count) {
  if (weights == nullptr) return;
  const Parameter name{position};
  const bool are_counts = position == 2;
  if (weights->rank() > 1 || weights->numel() != count)
    fail(Error::Shape, "{} must be a vector of {}, one for each observation, not {}", name, count, weights->sizes);
  if (!(are_counts ? is_integer(weights->dtype) : is_floating(weights->dtype)))
    fail(Error::DType, "{} must be {}, not {}", name, are_counts ? "integers" : "floats", weights->dtype);
  if (count != 0 && !(first_element(amin(*weights)).real >= 0)) fail(Error::Argument, "{} must not be negative", name);
}

}  // namespace

Tensor tensordot(const Tensor& a, const Tensor& b, const Value& dims) {
  if (dims.is_list() && dims.item_count == 2)
    return contract(a, b, dims.items()[0].to_ints(), dims.items()[1].to_ints(), true);
  if (dims.is_list()) dims.fail_expected("a count, or two lists of dims");
  const int64_t count = dims.is_none() ? 2 : dims.to_int();
  if (count < 0 || count > std::min(a.rank(), b.rank()))
    fail(Error::Argument, "cannot sum over {} dims of shapes {} and {}", count, a.sizes, b.sizes);
  Dims last;
  Dims first;
  for (int64_t d = 0; d < count; ++d) {
    last.push_back(d - count);
    first.push_back(d);
  }
  return contract(a, b, last, first, true);
}

Tensor inner(const Tensor& input, const Tensor& other) {
  if (input.rank() == 0 || other.rank() == 0) return mul(input, other);
  const int64_t last[] = {-1};
  return contract(input, other, last, last, false);
}

Tensor kron(const Tensor& input, const Tensor& other) {
  const int rank = std::max(input.rank(), other.rank());
  Tensor given[] = {with_min_rank(input, rank), with_min_rank(other, rank)};
  Dims shape;
  for (int d = 0; d < rank; ++d) shape.push_back(checked_mul(given[0].sizes[d], given[1].sizes[d]));
  Tensor result = new_tensor(shape, promote_types(input.dtype, other.dtype));
  if (result.empty()) return result;
  // The dims of the two take turns. Those of size 1 are left out, and the first few are shared if the rest would not
  // fit.
  int shared = 0;
  for (; 2 * rank - shared > kMaxRank; ++shared) repeat_to_product(given, shared);
  Tensor factors[] = {given[0], given[1]};
  for (Tensor& factor : factors) {
    factor.sizes = factor.sizes.range(0, shared);
    factor.strides = factor.strides.range(0, shared);
  }
  for (int d = shared; d < rank; ++d) {
    for (const int side : {0, 1}) {
      if (given[side].sizes[d] == 1) continue;
      factors[side].insert_dim(factors[side].rank(), given[side].sizes[d], given[side].strides[d]);
      factors[1 - side].insert_dim(factors[1 - side].rank(), 1, 0);
    }
  }
  Dims sizes = broadcast_shapes(factors[0].sizes, factors[1].sizes);
  // Short rows are made long, by repeating both factors along the last two dims, if that is little beside the result.
  if (const int last = sizes.size() - 1; last >= 3 && sizes[last] < tuning::linalg::kShortKronRow) {
    const int64_t most = check_shape(sizes) / 4;
    if (std::max(input.numel(), other.numel()) <= most / std::max<int64_t>({sizes[last - 1], sizes[last], 1})) {
      for (Tensor& factor : factors) {
        Dims repeated = factor.sizes.range(0, last - 1);
        repeated.append(sizes.range(last - 1, last + 1));
        factor = copy_of(expand(factor, repeated), factor.dtype);
      }
    }
  }
  const Tensor products = view_shape(result, sizes);
  mul(factors[0], factors[1], Out(&products, false, false));
  return result;
}

Tensor trace(const Tensor& input) {
  if (input.rank() != 2) fail(Error::Shape, "needs a matrix, not shape {}", input.sizes);
  check_not_bool(input);
  return sum(diagonal(input, {}, {}, {}));
}

Tensor linalg_cross(const Tensor& input, const Tensor& other, OptionalInt dim) {
  const int along = existing_dim(input, dim.value_or(-1));
  if (input.rank() != other.rank() || input.sizes[along] != 3 || other.sizes[along] != 3) {
    fail(Error::Shape, "shapes {} and {} must have equally many dims, and size 3 in dim {}", input.sizes, other.sizes,
         along);
  }
  check_same_dtype(input, other);
  check_arithmetic(input.dtype);
  check_not_bool(input);
  const Dims shape = broadcast_shapes(input.sizes, other.sizes);
  const DType dtype = accumulate_dtype(input.dtype);
  const Tensor a = as_contiguous(expand(input, shape), dtype);
  const Tensor b = as_contiguous(expand(other, shape), dtype);
  const Tensor result = new_tensor(shape, dtype);
  cross_along(result, a, b, along);
  return as_dtype(result, input.dtype);
}

Tensor cross(const Tensor& input, const Tensor& other, OptionalInt dim) {
  const int64_t first = std::ranges::find(input.sizes, 3) - input.sizes.begin();
  if (!dim && first == input.rank()) fail(Error::Shape, "shape {} has no dim of size 3", input.sizes);
  return linalg_cross(input, other, dim.value_or(first));
}

Tensor cov(const Tensor& input, OptionalInt correction, const Tensor* fweights, const Tensor* aweights) {
  if (input.rank() > 2) fail(Error::Shape, "needs at most 2 dims, not shape {}", input.sizes);
  check_not_bool(input);
  const Tensor rows = with_min_rank(input, 2);
  const int64_t count = rows.sizes[1];
  check_weights(fweights, 2, count);
  check_weights(aweights, 3, count);
  const Tensor* const given = fweights != nullptr ? fweights : aweights;
  const bool has_both = fweights != nullptr && aweights != nullptr;
  const Tensor weights = has_both ? mul(*fweights, *aweights) : (given != nullptr ? *given : rows);
  const auto weighted = [&](const Tensor& values) { return given != nullptr ? mul(values, weights) : values; };
  const double total = given != nullptr ? total_of(weights) : static_cast<double>(count);
  if (given != nullptr && total == 0) fail(Error::Argument, "the weights sum to 0");
  // What is known exactly for a single observation is not left to rounding.
  const bool is_single = count == 1 && given != nullptr && !has_both;
  double lost = 1;
  if (aweights != nullptr) lost = is_single ? total : total_of(weighted(*aweights)) / total;
  const double freedom = std::max(total - static_cast<double>(correction.value_or(1)) * lost, 0.0);

  const int64_t observations[] = {1};
  const Tensor centred = sub(rows, div(sum(weighted(rows), observations, true), number_tensor(total)));
  if (is_single) fill(centred, 0);
  return squeeze(div(matmul(centred, t(weighted(centred))), number_tensor(freedom)), {});
}

Tensor corrcoef(const Tensor& input) {
  const Tensor covariances = cov(input, {}, nullptr, nullptr);
  if (covariances.rank() == 0) return div(covariances, covariances);
  const Tensor deviations = sqrt(diagonal(covariances, {}, {}, {}));
  return clamp_between(covariances.dtype, div(div(covariances, unsqueeze(deviations, 1)), deviations), -1, 1, {});
}

}  // namespace sw::ops
