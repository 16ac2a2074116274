#include "ops/linalg/least_squares.h"

#include <algorithm>

#include "engine/copy/copy.h"
#include "ops/join/cat.h"
#include "ops/join/triangular.h"
#include "ops/linalg/decompose.h"
#include "ops/linalg/matrices.h"
#include "ops/linalg/norms.h"
#include "ops/linalg/solve.h"
#include "ops/matmul/matmul.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/pointwise/comparison.h"
#include "ops/reduce/min_max.h"
#include "ops/reduce/sum.h"
#include "ops/view/dim_views.h"
#include "ops/view/reshape.h"
#include "ops/view/views.h"

namespace sw::ops {
namespace {

constexpr int64_t kMatrixDims[] = {-2, -1};
constexpr IntList kRows(kMatrixDims, 1);
constexpr IntList kLast(kMatrixDims + 1, 1);

double epsilon_of(const Tensor& a) { return a.dtype == DType::Float32 ? FLT_EPSILON : DBL_EPSILON; }
double default_rtol(const Tensor& a) { return epsilon_of(a) * static_cast<double>(std::max(rows_of(a), cols_of(a))); }

/// A decomposition, and which of its values are above the tolerances.
struct Truncated : Factors {
  Truncated(const Tensor& a, Vectors vectors, Flag hermitian, const Tensor* atol, const Tensor* rtol)
      : Factors(hermitian == true ? symmetric_factors(a, vectors) : singular_factors(a, vectors)), kept(abs(middle)) {
    if (kept.sizes.back() == 0) return;
    const auto column = [](const Tensor& tolerance) { return unsqueeze(as_dtype(tolerance, DType::Float64), -1); };
    Tensor limit = column(rtol != nullptr ? *rtol : number_tensor(default_rtol(a)));
    if (atol != nullptr && rtol == nullptr) limit = mul(limit, le(column(*atol), number_tensor(0)));
    limit = mul(limit, amax(kept, kLast, true));
    kept = gt(kept, atol != nullptr ? maximum(column(*atol), limit) : limit);
  }

  Tensor rank() const { return sum(kept, kLast, {}, DType::Int64); }

  /// The pseudoinverse is this times `left.mT`.
  Tensor scaled_right() const {
    // The values that are dropped become 0 / 1.
    const Tensor inverses = div(kept, add(mul(middle, kept), eq(kept, number_tensor(0))));
    return mul(right, unsqueeze(inverses, -2));
  }

  Tensor kept;
};

void check_one_form(const Tensor* old, const Tensor* atol, const Tensor* rtol) {
  if (old != nullptr && (atol != nullptr || rtol != nullptr))
    fail(Error::Argument, "give {} or else atol and rtol, not both", Parameter{1});
}

bool is_all(const Tensor& mask) { return first_element(sum(mask)).integer == mask.numel(); }

/// Solves by QR if that shows every condition number to be below `1 / rcond`, which spares an SVD.
bool try_full_rank(const Tensor& a, const Tensor& b, double rcond, Tensor& x) {
  const bool is_wide = cols_of(a) > rows_of(a);
  const int64_t n = std::min(rows_of(a), cols_of(a));
  // A few right sides are reflected along with `a`, so that Q is never formed.
  const bool appends = !is_wide && 4 * (cols_of(b) - 1) <= n && std::ranges::equal(batch_of(a), batch_of(b));
  const Factors qr = appends ? qr_factors(cat({{a, b}}, -1, {}), Vectors::None)
                             : qr_factors(is_wide ? matrix_transpose(a) : a, Vectors::Reduced);
  const Tensor top = narrow(qr.middle, -2, 0, n);
  const Tensor r = narrow(top, -1, 0, n);
  const Tensor inverse = linalg_solve_triangular(r, eye(cols_of(r), {}, r.dtype, {}), true);
  const auto size_of = [](const Tensor& matrices) {
    return linalg_vector_norm(matrices, {}, kMatrixDims, {}, DType::Float64);
  };
  if (!is_all(lt(mul(size_of(r), size_of(inverse)), number_tensor(1 / rcond)))) return false;
  // There, a NaN in one right side would reach the others.
  if (appends && !is_all(isfinite(top))) return false;
  x = is_wide ? matmul(qr.left, linalg_solve_triangular(matrix_transpose(r), b, false))
              : linalg_solve_triangular(
                    r, appends ? narrow(top, -1, n, cols_of(b)) : matmul(matrix_transpose(qr.left), b), true);
  return true;
}

}  // namespace

Tensor linalg_pinv(const Tensor& a, const Operand* rcond, Flag hermitian, const Operand* atol, const Operand* rtol) {
  check_one_form(rcond, atol, rtol);
  const Truncated factors(a, Vectors::Reduced, hermitian, atol, rcond != nullptr ? rcond : rtol);
  return matmul(factors.scaled_right(), matrix_transpose(factors.left));
}

Tensor linalg_matrix_rank(const Tensor& a, const Operand* tol, Flag hermitian, const Operand* atol,
                          const Operand* rtol) {
  check_one_form(tol, atol, rtol);
  const Tensor zero = number_tensor(0);
  return Truncated(a, Vectors::None, hermitian, tol != nullptr ? tol : atol, tol != nullptr ? &zero : rtol).rank();
}

Results linalg_lstsq(const Tensor& a, const Tensor& b, std::optional<double> rcond, const Value& driver) {
  enum : uint8_t { kGels, kGelsy };
  const int method = driver.to_choice("gels, gelsy, gelsd, gelss", kGelsy);
  check_matrices(a);
  check_same_dtype(a, b);
  const bool is_vector = is_vectors_for(a, b);
  const Tensor sides = is_vector ? unsqueeze(b, -1) : b;
  if (sides.rank() != a.rank() || rows_of(sides) != rows_of(a))
    fail(Error::Shape, "shapes {} and {} do not fit {} = B", a.sizes, b.sizes, "A @ X");
  double cutoff = method == kGels ? 0 : rcond.value_or(default_rtol(a));
  if (cutoff < 0) cutoff = epsilon_of(a) / 2;

  Tensor x;
  Tensor residuals = new_tensor({0}, a.dtype);
  Tensor values = new_tensor({0}, a.dtype);
  Tensor rank = new_tensor(method == kGels ? Dims{0} : Dims(batch_of(a)), DType::Int64);
  const int64_t full_rank = std::min(rows_of(a), cols_of(a));
  fill(rank, full_rank);
  if (method > kGelsy || !try_full_rank(a, sides, cutoff, x)) {
    const Tensor rtol = number_tensor(cutoff);
    const Truncated factors(a, Vectors::Reduced, false, nullptr, &rtol);
    x = matmul(factors.scaled_right(), matmul(matrix_transpose(factors.left), sides));
    if (method > kGelsy) values = factors.middle;
    if (method != kGels) {
      rank = factors.rank();
    } else {
      const Tensor worst = argmin(factors.rank());
      if (!is_all(factors.kept))
        fail_at(a, first_element(worst).integer, "{}{} does not have full rank, which the driver 'gels' needs");
    }
  }
  if (rows_of(a) > cols_of(a) && method != kGelsy && is_all(eq(rank, number_tensor(full_rank))))
    residuals = sum(square(sub(matmul(a, x), sides)), kRows);
  if (is_vector) x.erase_dim(x.rank() - 1);
  return {x, residuals, rank, values};
}

}  // namespace sw::ops
