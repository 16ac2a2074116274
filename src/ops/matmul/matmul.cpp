#include "ops/matmul/matmul.h"

#include <cmath>

#include "engine/copy/copy.h"
#include "engine/fusion/slabs.h"
#include "engine/matmul/matmul.h"
#include "kernels/copy/convert.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/view/views.h"

namespace sw::ops {
namespace {

void check_ranks(const Tensor& a, const Tensor& b, int least, int most) {
  if (std::min(a.rank(), b.rank()) >= least && std::max(a.rank(), b.rank()) <= most) return;
  fail(Error::Shape, "needs two tensors of {}{} dims, not shapes {} and {}", least, least == most ? "" : " or more",
       a.sizes, b.sizes);
}

void check_batches(const Tensor& a, const Tensor& b) {
  check_ranks(a, b, 3, 3);
  if (a.sizes[0] != b.sizes[0])
    fail(Error::Shape, "shapes {} and {} have different batch sizes, which only matmul broadcasts", a.sizes, b.sizes);
}

/// The shape of the product of two batches of matrices. Messages show the operands as the caller gave them.
Dims product_shape(const Tensor& a, const Tensor& b, const Tensor& given_a, const Tensor& given_b) {
  check_same_dtype(a, b);
  if (a.dtype == DType::Bool) fail(Error::DType, "cannot multiply matrices of bool; convert them with .float()");
  check_arithmetic(a.dtype);
  Dims shape = a.sizes.range(0, a.rank() - 2);
  const int64_t depth = b.sizes[b.rank() - 2];
  if (a.sizes.back() != depth) {
    fail(Error::Shape, "shapes {} and {} do not match: one has {} terms for each result, and the other {}",
         given_a.sizes, given_b.sizes, a.sizes.back(), depth);
  }
  if (b.rank() > 2) shape = broadcast_shapes(shape, b.sizes.range(0, b.rank() - 2));
  shape.push_back(a.sizes[a.rank() - 2]);
  shape.push_back(b.sizes.back());
  check_visitable(a.sizes);
  check_visitable(b.sizes);
  return shape;
}

/// Stores a factor of addmm in the dtype of the sums, and returns whether it is other than 0 there.
bool store_scale(char* target, const Scalar& scale, DType dtype) {
  const DType accumulator = gemm_dtype(dtype);
  const Tensor value = scalar_tensor(scale, is_half(dtype) ? accumulator : dtype);
  convert(target, accumulator, value.data(), value.dtype, 1);
  return first_element(value).real != 0;
}

Tensor add_product(const Tensor& input, const Tensor& mat1, const Tensor& mat2, const std::optional<Scalar>& beta,
                   const std::optional<Scalar>& alpha, const Out& out) {
  check_same_dtype(input, mat2);
  const Dims shape = product_shape(mat1, mat2, mat1, mat2);
  check_broadcasts_to(input.sizes, shape);
  const Tensor addend = expand(input, shape);
  alignas(16) char scales[16 + kReadSlack];
  Tensor a = mat1;
  if (!store_scale(scales, alpha.value_or(1), a.dtype) || a.empty()) {
    store_scale(scales, 0, a.dtype);
    a.sizes.back() = 0;
  }
  const bool adds = store_scale(scales + width_of(gemm_dtype(a.dtype)), beta.value_or(1), a.dtype);
  const bool is_scaled = alpha.value_or(1).real != 1 || beta.value_or(1).real != 1;
  const Tensor result = out.strided(shape, a.dtype);
  multiply_matrices(result, a, mat2, {.scales = is_scaled ? scales : nullptr, .addend = adds ? &addend : nullptr});
  return result;
}

Term term_of_norm(double p) {
  if (p == 0) return Term::Nonzero;
  if (p == 1) return Term::Magnitude;
  if (p == 2) return Term::Square;
  return std::isinf(p) ? Term::Largest : Term::Power;
}

/// The squared length of each row, as a column.
Tensor squared_lengths(const Tensor& rows) {
  Tensor lengths = matmul(unsqueeze(rows, -2), unsqueeze(rows, -1));
  lengths.erase_dim(lengths.rank() - 1);
  return lengths;
}

/// Squared distances as |a|^2 + |b|^2 - 2 a.b, which takes half the time and loses precision between close points.
void expand_squares(const Tensor& result, const Tensor& x1, const Tensor& x2) {
  const Tensor first = squared_lengths(x1);
  const Tensor second = transpose(squared_lengths(x2), -1, -2);
  const Out in_place(&result, true, false);
  multiply_matrices(result, x1, transpose(x2, -1, -2));
  add(first, result, Scalar(-2), in_place);
  add(result, second, {}, in_place);
  // Rounding can leave a small negative number, whose size is as good an estimate as 0.
  abs(result, in_place);
}

}  // namespace

Tensor matmul(const Tensor& input, const Tensor& other, const Out& out) {
  check_ranks(input, other, 1, kMaxRank);
  const bool is_row = input.rank() == 1;
  const bool is_column = other.rank() == 1;
  Tensor a = input;
  Tensor b = other;
  if (is_row) a.insert_dim(0, 1, 0);
  if (is_column) b.insert_dim(1, 1, 0);
  Dims shape = product_shape(a, b, input, other);
  const int batch_rank = shape.size() - 2;
  if (is_column) shape.erase(batch_rank + 1);
  if (is_row) shape.erase(batch_rank);
  const Tensor result = out.strided(shape, a.dtype);
  Tensor matrices = result;
  if (is_row) matrices.insert_dim(batch_rank, 1, 0);
  if (is_column) matrices.insert_dim(batch_rank + 1, 1, 0);
  fusion::multiply_matrices(matrices, a, b);
  return result;
}

Tensor mm(const Tensor& input, const Tensor& mat2, const Out& out) {
  check_ranks(input, mat2, 2, 2);
  return matmul(input, mat2, out);
}

Tensor bmm(const Tensor& input, const Tensor& mat2, const Out& out) {
  check_batches(input, mat2);
  return matmul(input, mat2, out);
}

Tensor dot(const Tensor& input, const Tensor& tensor, const Out& out) {
  check_ranks(input, tensor, 1, 1);
  return matmul(input, tensor, out);
}

Tensor addmm(const Tensor& input, const Tensor& mat1, const Tensor& mat2, std::optional<Scalar> beta,
             std::optional<Scalar> alpha, const Out& out) {
  check_ranks(mat1, mat2, 2, 2);
  return add_product(input, mat1, mat2, beta, alpha, out);
}

Tensor baddbmm(const Tensor& input, const Tensor& batch1, const Tensor& batch2, std::optional<Scalar> beta,
               std::optional<Scalar> alpha, const Out& out) {
  check_batches(batch1, batch2);
  return add_product(input, batch1, batch2, beta, alpha, out);
}

Tensor mv(const Tensor& input, const Tensor& vec, const Out& out) {
  if (input.rank() != 2 || vec.rank() != 1)
    fail(Error::Shape, "needs a matrix and a vector, not shapes {} and {}", input.sizes, vec.sizes);
  return matmul(input, vec, out);
}

Tensor outer(const Tensor& input, const Tensor& vec2, const Out& out) {
  check_ranks(input, vec2, 1, 1);
  return mul(unsqueeze(input, 1), vec2, out);
}

Tensor cdist(const Tensor& x1, const Tensor& x2, std::optional<double> p, const Value& compute_mode, const Out& out) {
  enum : uint8_t { kIfLarge, kAlways, kNever };
  const int mode = compute_mode.to_choice(
      "use_mm_for_euclid_dist_if_necessary, use_mm_for_euclid_dist, donot_use_mm_for_euclid_dist", kIfLarge);
  const double norm = p.value_or(2);
  if (norm < 0 || std::isnan(norm)) fail(Error::Argument, "p must be at least 0, not {}", norm);
  check_ranks(x1, x2, 2, kMaxRank);
  if (!is_floating(x1.dtype))
    fail(Error::DType, "needs floating-point tensors, not {}; convert them with .float()", x1.dtype);
  const Dims shape = product_shape(x1, transpose(x2, -1, -2), x1, x2);
  const auto [fewer, more] = std::minmax({shape[shape.size() - 2], shape.back()});
  const bool may_expand = norm == 2 && (mode == kAlways || (mode == kIfLarge && more > 25));
  if (is_half(x1.dtype) && !may_expand && fewer != 0 && x1.sizes.back() != 0)
    fail(Error::DType, "takes {} only for p = 2 through a matrix product", x1.dtype);

  const DType dtype = gemm_dtype(x1.dtype);
  const Tensor result = out.strided(shape, x1.dtype);
  if (result.empty()) return result;
  const Tensor sums = dtype == result.dtype && result.origin == Tensor::kFresh ? result : new_tensor(shape, dtype);
  const Tensor a = as_dtype(x1, dtype);
  const Tensor b = as_dtype(x2, dtype);
  const Term term = term_of_norm(norm);
  // With few points or few coordinates, differences are as fast as the product.
  if (may_expand && fewer >= 16 && a.sizes.back() >= 16 && shape.size() < kMaxRank) {
    expand_squares(sums, a, b);
  } else {
    multiply_matrices(sums, a, transpose(b, -1, -2), {term, norm});
  }
  if (term == Term::Square || term == Term::Power) pow(sums, number_tensor(1 / norm), Out(&sums, true, false));
  assign(result, sums);
  return result;
}

}  // namespace sw::ops
