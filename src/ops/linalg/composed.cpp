#include "ops/linalg/composed.h"

#include <cmath>

#include "engine/copy/copy.h"
#include "engine/linalg/elimination.h"
#include "ops/creation/factories.h"
#include "ops/index/index.h"
#include "ops/join/triangular.h"
#include "ops/linalg/decompose.h"
#include "ops/linalg/least_squares.h"
#include "ops/linalg/matrices.h"
#include "ops/linalg/norms.h"
#include "ops/linalg/solve.h"
#include "ops/matmul/complex_matmul.h"
#include "ops/matmul/matmul.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/pointwise/comparison.h"
#include "ops/pointwise/complex.h"
#include "ops/reduce/complex_sum.h"
#include "ops/reduce/sum.h"
#include "ops/view/dim_views.h"

namespace sw::ops {
namespace {

/// The cheapest order of a chain of products, by dynamic programming. Its time is cubic in the length.
class Chain {
 public:
  static constexpr size_t kLongest = 128;

  explicit Chain(TensorList factors) : factors_(factors), best_(temporary<Cut>(factors.size() * factors.size())) {
    for (size_t first = factors.size(); first-- > 0;) {
      best(first, first) = {0, first};
      for (size_t last = first + 1; last < factors.size(); ++last) {
        best(first, last) = {HUGE_VAL, first};
        const double results = static_cast<double>(factors[first].sizes[0]) * factors[last].sizes[1];
        for (size_t cut = first; cut < last; ++cut) {
          const double cost = best(first, cut).cost + best(cut + 1, last).cost + results * factors[cut].sizes[1];
          if (cost < best(first, last).cost) best(first, last) = {cost, cut};
        }
      }
    }
  }

  Tensor product(size_t first, size_t last) const {
    if (first == last) return factors_[first];
    const size_t cut = best(first, last).after;
    return multiply_parts(mm, product(first, cut), product(cut + 1, last), {});
  }

 private:
  struct Cut {
    double cost;
    size_t after;
  };

  Cut& best(size_t first, size_t last) const { return best_[first * factors_.size() + last]; }

  TensorList factors_;
  std::span<Cut> best_;
};

/// The inverses, with infinities for the singular matrices.
Tensor inverses_or_infinity(const Tensor& a) {
  Tensor x = new_matrices(a, cols_of(a), cols_of(a));
  if (solve_systems(Batch(x), Batch(a), {}).detail == 0) return x;
  const Tensor is_singular = unsqueeze(unsqueeze(eq(linalg_slogdet(a).tensors[0], number_tensor(0)), -1), -1);
  select_into(x, is_singular, eye(cols_of(a), {}, a.dtype, {}), a);
  select_into(x, is_singular, number_tensor(HUGE_VAL), linalg_inv(x));
  return x;
}

}  // namespace

Tensor pinverse(const Tensor& input, std::optional<double> rcond) {
  const Operand tolerance{number_tensor(rcond.value_or(1e-15))};
  return linalg_pinv(input, &tolerance, {}, nullptr, nullptr);
}

Tensor linalg_cond(const Tensor& input, const Value& p) {
  check_matrices(input);
  const bool is_nuclear = p.is_text() && p.to_choice("fro, nuc") == 1;
  const double order = p.is_text() ? 1 : (p.is_none() ? 2 : p.to_double());
  if (input.empty()) return zeros(batch_of(input), input.dtype, {});
  if (std::abs(order) == 2) {
    const Tensor values = linalg_svdvals(input);
    return div(select(values, -1, order > 0 ? 0 : -1), select(values, -1, order > 0 ? -1 : 0));
  }
  check_square(input);
  if (is_nuclear) {
    const Tensor values = linalg_svdvals(input);
    return mul(sum(values, {{{-1}}}), sum(reciprocal(values), {{{-1}}}));
  }
  const Tensor size = linalg_matrix_norm(input, p, {}, {}, {});
  return nan_to_num(mul(size, linalg_matrix_norm(inverses_or_infinity(input), p, {}, {}, {})), HUGE_VAL, HUGE_VAL, {});
}

Tensor linalg_multi_dot(TensorList tensors) {
  const size_t count = tensors.size();
  if (count < 2 || count > Chain::kLongest)
    fail(Error::Argument, "takes from 2 to {} tensors, not {}", Chain::kLongest, count);
  const auto factors = new_tensor_list(count);
  for (size_t i = 0; i < count; ++i) {
    Tensor& factor = factors[i] = tensors[i];
    if (factor.rank() == 1 && (i == 0 || i == count - 1)) unsqueeze_in_place(factor, i == 0 ? 0 : 1);
    if (factor.rank() != 2 || (i != 0 && factor.sizes[0] != factors[i - 1].sizes[1]))
      fail(Error::Shape, "tensors[{}], with shape {}, is not a matrix that fits into the chain", i, tensors[i].sizes);
  }
  Tensor product = Chain(factors).product(0, count - 1);
  if (tensors.back().rank() == 1) product.erase_dim(1);
  if (tensors.front().rank() == 1) product.erase_dim(0);
  return product;
}

Tensor linalg_vecdot(const Tensor& x, const Tensor& y, OptionalInt dim, const Out& out) {
  check_floating(to_real(x.dtype));
  check_same_dtype(x, y);
  if (x.rank() == 1 && y.rank() == 1 && x.sizes != y.sizes)
    fail(Error::Shape, "the vectors have shapes {} and {}", x.sizes, y.sizes);
  return complex_sum(complex_mul(conj(x), y), {{{dim.value_or(-1)}}}, {}, {}, out);
}

}  // namespace sw::ops
