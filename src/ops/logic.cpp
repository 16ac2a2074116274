#include "ops/logic.h"

#include "engine/copy.h"
#include "engine/pointwise.h"
#include "ops/comparison.h"

namespace sw::ops {

using namespace kernels;
using namespace rule;

namespace {

Tensor shift(const Functor& by_each, const Functor& by_one, const Tensor& input, const Tensor& counts, const Out& out) {
  if (counts.rank() != 0) return binary(by_each, kIntegers, input, counts, out);
  const DType common = common_dtype(kIntegers, {{&input, &counts}});
  return pointwise(by_one, kRoundsNumbers, common, {{&input}}, out, {{first_element(counts)}});
}

}  // namespace

Tensor logical_and(const Tensor& input, const Tensor& other, const Out& out) {
  return binary(kAnd, kAll | kToBool, input, other, out);
}

Tensor logical_or(const Tensor& input, const Tensor& other, const Out& out) {
  return binary(kOr, kAll | kToBool, input, other, out);
}

Tensor logical_xor(const Tensor& input, const Tensor& other, const Out& out) {
  return binary(kXor, kAll | kToBool, input, other, out);
}

Tensor logical_not(const Tensor& input, const Out& out) {
  check_arithmetic(input.dtype);
  return eq(input, number_tensor(false), out);
}

Tensor bitwise_and(const Tensor& input, const Tensor& other, const Out& out) {
  return binary(kAnd, kBools | kIntegers | kStorageOnly, input, other, out);
}

Tensor bitwise_or(const Tensor& input, const Tensor& other, const Out& out) {
  return binary(kOr, kBools | kIntegers | kStorageOnly, input, other, out);
}

Tensor bitwise_xor(const Tensor& input, const Tensor& other, const Out& out) {
  return binary(kXor, kBools | kIntegers | kStorageOnly, input, other, out);
}

Tensor bitwise_not(const Tensor& input, const Out& out) {
  const Tensor ones = number_tensor(input.dtype == DType::Bool ? Scalar(true) : Scalar(-1));
  return binary(kXor, kBools | kIntegers | kNoCast, input, ones, out);
}

Tensor bitwise_left_shift(const Tensor& input, const Tensor& other, const Out& out) {
  return shift(kShiftLeft, kShiftLeftBy, input, other, out);
}

Tensor bitwise_right_shift(const Tensor& input, const Tensor& other, const Out& out) {
  return shift(kShiftRight, kShiftRightBy, input, other, out);
}

}  // namespace sw::ops
