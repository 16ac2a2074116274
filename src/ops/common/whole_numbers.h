// The host cannot tell 2 from 2.0. Such a number acts as Python's int where that gives the true value, and is refused
// as ambiguous elsewhere: if it does not fit the integer dtype that it meets, or if some element would wrap. In uint8,
// int8 and int16, everyday data wraps, so there the refusal depends on the dtype and never on the elements.
#pragma once

#include <optional>

#include "kernels/pointwise/bounded.h"
#include "ops/common/pointwise.h"

namespace sw::ops {

/// Refuses an operand that may be a float and does not fit `common`, if that is an integer dtype.
/// In place, or with an integer `out`, the number is an int.
void check_whole_numbers_fit(DType common, Operands operands, const Out& out = {});

/// Refuses to cut a fraction off a number that is stored in an integer dtype. A whole number may have made that
/// tensor, where Python had floats.
void check_no_fraction(const Scalar& value, DType dtype);

/// The integers from `low` to `high`.
struct Interval {
  __int128 low;
  __int128 high;
};

/// Integer arithmetic between a tensor and a number that may be a float. Each check works out the interval of elements
/// that give the true value, and then tests the tensor against it.
class WholeNumber {
 public:
  /// Nothing if the operands are of any other kind, or if `out` settles that the number is an int.
  static std::optional<WholeNumber> among(Rule rule, const Tensor& input, const Tensor& other, const Out& out) {
    if (!(input.may_be_float || other.may_be_float) || is_float(input) || is_float(other)) return {};
    if (is_integer(out.dtype_or(DType::Float32))) return {};
    return WholeNumber(rule, input, other);
  }

  /// These two compute the result as they check.
  Tensor add(int64_t alpha, const Out& out) const;
  Tensor mul(const Out& out) const;

  /// Gives the result where it comes with the check.
  std::optional<Tensor> check_pow(const Out& out) const;
  void check_quotient() const;

 private:
  WholeNumber(Rule rule, const Tensor& input, const Tensor& other);

  static bool is_float(const Tensor& operand) { return !operand.may_be_float && is_floating(operand.dtype); }

  void check_wide() const;
  Tensor affine(int64_t scale, __int128 shift, const Out& out) const;
  Tensor compute(math::BoundedOp op, int64_t scale, uint64_t shift, const Interval& safe, const Out& out) const;
  bool is_within(const Interval& safe) const;
  void set_range(math::BoundedArguments& arguments, const Interval& safe) const;
  [[noreturn]] void refuse(const char* outcome) const;

  const Tensor* tensor_;
  int64_t value_;
  /// Whether the number is the left operand.
  bool is_first_;
  DType dtype_;
};

}  // namespace sw::ops
