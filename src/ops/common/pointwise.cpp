#include "ops/common/pointwise.h"

#include <new>

#include "core/promotion.h"
#include "engine/copy/copy.h"
#include "engine/fusion/fusion.h"
#include "kernels/copy/convert.h"

namespace sw {
namespace {

/// The position in kKernelDTypes of the narrowest kernel that can compute in `dtype`.
size_t find_kernel(const math::Functor& functor, DType dtype) {
  for (size_t position = math::narrowest_kernel(dtype); position < std::size(math::kKernelDTypes); ++position) {
    if (functor.kernels[position] != nullptr) return position;
  }
  fail(Error::DType, "does not take {}", dtype);
}

/// Whether converting to the common dtype could change values in a way that converting for the kernel would not.
bool loses_in_promotion(const Tensor& input, DType common, DType computed) {
  if (input.dtype == common || common == computed || input.dtype == DType::Bool) return false;
  return input.rank() == 0 || (is_half(common) && is_floating(computed) && input.width() > 1);
}

const Tensor* promoted(const Tensor& input, DType common) {
  auto* result = new (temporary<Tensor>(1).data())
      Tensor(input.rank() == 0 ? temporary_tensor(input.sizes, common) : as_dtype(input, common));
  if (input.rank() == 0) convert(result->data(), common, input.data(), input.dtype, 1);
  return result;
}

Tensor destination(Rule rule, const Dims& sizes, DType dtype, Operands inputs, const Out& out) {
  const bool refuses = (rule & rule::kNoCast) != 0 && out.dtype_or(dtype) != dtype;
  return refuses ? out.fitted(sizes, dtype) : out.pointwise(sizes, dtype, inputs);
}

}  // namespace

DType common_dtype(Rule rule, Operands inputs) {
  const DType dtype = result_type(inputs);
  if ((rule & rule::kToFloat) != 0) return is_floating(dtype) ? dtype : DType::Float32;
  if ((rule & (1U << static_cast<int>(category_of(dtype)))) == 0) {
    const bool takes_integers = (rule & rule::kIntegers) != 0;
    fail(Error::DType, "takes {} dtypes, not {}; convert it with {}",
         (rule & rule::kFloats) == 0 ? "integer" : (takes_integers ? "integer and floating-point" : "floating-point"),
         dtype, takes_integers ? ".long()" : ".float()");
  }
  if ((rule & rule::kStorageOnly) == 0) check_arithmetic(dtype);
  return dtype;
}

Tensor pointwise(const math::Functor& functor, Rule rule, DType common, Operands inputs, const Out& out,
                 std::span<const Scalar> numbers) {
  const DType logical = (rule & rule::kToBool) != 0 ? DType::Bool : common;
  const DType dtype = functor.gives_bool ? DType::Bool : logical;
  const size_t position = find_kernel(functor, logical);
  const DType computed = math::kKernelDTypes[position];
  Dims sizes = inputs[0]->sizes;
  for (const Tensor* input : inputs.subspan(1)) {
    if (input->rank() != 0 && !(input->sizes == sizes)) sizes = broadcast_shapes(sizes, input->sizes);
  }
  Tensor result = destination(rule, sizes, dtype, inputs, out);
  if (result.empty()) return result;

  const Tensor* ready[kMaxInputs];
  for (size_t i = 0; i < inputs.size(); ++i) {
    const Tensor& input = *inputs[i];
    const bool is_precise =
        i + 1 == inputs.size() && (rule & rule::kPreciseScalar) != 0 && is_half(common) && input.numel() == 1;
    ready[i] = loses_in_promotion(input, common, computed) && !is_precise ? promoted(input, common) : &input;
  }
  if ((rule & rule::kDivides) != 0 && !is_floating(common) &&
      !all_nonzero(ready[1]->rank() == 0 ? *promoted(*ready[1], common) : *ready[1])) {
    fail(Error::Argument, "integer division by zero: as {}, the divisor has a 0", common);
  }
  if ((rule & rule::kSwapped) != 0) std::swap(ready[0], ready[1]);

  math::Arguments arguments;
  for (size_t i = 0; i < numbers.size(); ++i) {
    const Tensor number = number_tensor(numbers[i]);
    const Tensor& value = (rule & rule::kRoundsNumbers) != 0 && common != computed ? *promoted(number, common) : number;
    arguments.numbers[i] = splat_element(computed, value.data(), value.dtype);
  }
  Mapping mapping{.kernel = functor.kernels[position],
                  .result = functor.gives_bool ? DType::Bool : computed,
                  .inputs = {computed, computed, computed},
                  .params = &arguments,
                  .cost = functor.cost,
                  .scalar_inputs = &arguments.scalar_inputs,
                  .functor = &functor,
                  .numbers = numbers.size()};
  // A bool kernel takes any nonzero byte as true.
  for (size_t i = 0; i < inputs.size() && computed == DType::Bool; ++i) {
    if (ready[i]->width() == 1) mapping.inputs[i] = ready[i]->dtype;
  }
  if (result.dtype == dtype || mapping.result == dtype) {
    map(result, {ready, inputs.size()}, mapping);
  } else {
    // The values must be rounded to the result's own dtype on their way to another.
    const Tensor rounded = new_tensor_like(result, dtype);
    map(rounded, {ready, inputs.size()}, mapping);
    assign(result, rounded);
  }
  return result;
}

Tensor unary(const math::Functor& functor, Rule rule, const Tensor& input, const Out& out,
             std::span<const Scalar> numbers) {
  const Tensor* const inputs[] = {&input};
  return pointwise(functor, rule, common_dtype(rule, inputs), inputs, out, numbers);
}

Tensor binary(const math::Functor& functor, Rule rule, const Tensor& input, const Tensor& other, const Out& out) {
  const Tensor* const inputs[] = {&input, &other};
  return pointwise(functor, rule, common_dtype(rule, inputs), inputs, out);
}

Tensor unchanged(Rule rule, const Tensor& input, const Out& out) {
  const Tensor* const inputs[] = {&input};
  Tensor result = destination(rule, input.sizes, common_dtype(rule, inputs), inputs, out);
  assign(result, input);
  return result;
}

bool all_nonzero(const Tensor& tensor) {
  if (tensor.numel() == 1) return first_element(tensor).real != 0;
  const Tensor flags = as_contiguous(without_broadcast(tensor), tensor.width() == 1 ? tensor.dtype : DType::Bool);
  fusion::settle(flags.storage);
  return !math::has_zero_byte(flags.data(), flags.numel());
}

}  // namespace sw
