#include "ops/common/whole_numbers.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "engine/copy/copy.h"
#include "engine/fusion/fusion.h"
#include "kernels/simd/math.h"
#include "ops/pointwise/comparison.h"

namespace sw::ops {
namespace {

using math::BoundedOp;

constexpr const char* kWraps = "makes some results wrap around in";

Interval limits_of(DType dtype) {
  const uint64_t all_bits = UINT64_MAX >> (64 - 8 * width_of(dtype));
  if (!is_signed_integer(dtype)) return {0, all_bits};
  return {~static_cast<int64_t>(all_bits >> 1), all_bits >> 1};
}

/// -0 is held as a float.
int64_t value_of(const Tensor& number) { return number.dtype == DType::Int64 ? *number.data<int64_t>() : 0; }

uint64_t magnitude(__int128 value) { return static_cast<uint64_t>(value < 0 ? -value : value); }

DType kernel_dtype(DType dtype) { return width_of(dtype) == 8 ? DType::Int64 : DType::Int32; }

[[noreturn]] void refuse_ambiguous(int64_t value, const char* outcome, DType dtype) {
  fail(Error::DType,
       "{} is ambiguous: as Python's int it {} {}. Write {}n for the int, or convert the tensor with .float() first "
       "for Python's {}.0",
       value, outcome, dtype, value, value);
}

/// The largest exponent that keeps a power of `base`, which is at least 2, within `limit`.
int64_t floor_log(uint64_t limit, uint64_t base) {
  int64_t exponent = 0;
  for (uint64_t power = 1, last = limit / base; power <= last; power *= base) ++exponent;
  return exponent;
}

/// The largest base that keeps a power within `limit`. The exponent is at least 2.
uint64_t floor_root(uint64_t limit, int64_t exponent) {
  const auto real = static_cast<double>(limit);
  auto base = static_cast<uint64_t>(
      std::ceil(exponent == 2 ? std::sqrt(real) : math::pow(real, 1 / static_cast<double>(exponent))));
  while (base > 1 && floor_log(limit, base) < exponent) --base;
  return base;
}

/// The x for which `scale * x + shift` stays within `limits`. Unless the scale is 1, the shift lies within them.
Interval affine_domain(int64_t scale, __int128 shift, const Interval& limits) {
  if (scale == 0) return limits;
  Interval scaled{limits.low - shift, limits.high - shift};
  if (scale < 0) scaled = {-scaled.high, -scaled.low};
  const uint64_t divisor = magnitude(scale);
  if (divisor == 1) return scaled;
  return {-__int128{magnitude(scaled.low) / divisor}, magnitude(scaled.high) / divisor};
}

Interval base_domain(int64_t exponent, const Interval& limits) {
  const uint64_t highest = floor_root(magnitude(limits.high), exponent);
  return {-__int128{exponent % 2 == 0 ? highest : floor_root(magnitude(limits.low), exponent)}, highest};
}

Interval exponent_domain(int64_t base, const Interval& limits) {
  if (base == 0) return {0, limits.high};
  const int64_t highest = floor_log(magnitude(limits.high), magnitude(base));
  // A signed dtype reaches one further below 0, as (-2)^7 does in int8.
  const bool has_next = base < 0 && highest % 2 == 0 && floor_log(magnitude(limits.low), magnitude(base)) > highest;
  return {0, highest + (has_next ? 1 : 0)};
}

}  // namespace

void check_whole_numbers_fit(DType common, Operands operands, const Out& out) {
  if (!is_integer(common) || is_integer(out.dtype_or(DType::Float32))) return;
  for (const Tensor* operand : operands) {
    if (!operand->may_be_float) continue;
    const int64_t value = value_of(*operand);
    if (value >= 0 && value <= INT8_MAX) continue;
    const Interval limits = limits_of(common);
    if (value < limits.low || value > limits.high) refuse_ambiguous(value, "does not fit in", common);
  }
}

void check_no_fraction(const Scalar& value, DType dtype) {
  if (!value.is_float() || !is_integer(dtype)) return;
  check_fits(value, dtype);
  if (value.real == std::trunc(value.real)) return;
  fail(Error::DType, "{} would lose its fraction in {}. Convert the tensor with .float() first, or write {} to cut it",
       value, dtype, value.integer);
}

WholeNumber::WholeNumber(Rule rule, const Tensor& input, const Tensor& other)
    : tensor_(other.may_be_float ? &input : &other),
      value_(value_of(other.may_be_float ? other : input)),
      is_first_(!other.may_be_float),
      dtype_(common_dtype(rule, {{&input, &other}})) {
  check_whole_numbers_fit(dtype_, {{&input, &other}});
}

Tensor WholeNumber::add(int64_t alpha, const Out& out) const {
  return is_first_ ? affine(alpha, value_, out) : affine(1, __int128{alpha} * value_, out);
}

Tensor WholeNumber::mul(const Out& out) const { return affine(value_, 0, out); }

std::optional<Tensor> WholeNumber::check_pow(const Out& out) const {
  check_wide();
  const Interval limits = limits_of(dtype_);
  // Most elements lie within bounds that counting bits gives, which spares a small call the exact ones.
  const int bits = std::bit_width(magnitude(limits.high));
  if (is_first_) {
    const uint64_t base = magnitude(value_);
    if (base != 1 && !is_within({0, bits / std::bit_width(base | 1)}) && !is_within(exponent_domain(value_, limits)))
      refuse("makes some powers wrap around or truncate in");
  } else if (value_ < 0) {
    refuse("is negative, and so cannot be an exponent of");
  } else if (value_ == 2) {
    return compute(BoundedOp::Square, 0, 0, base_domain(2, limits), out);
  } else if (value_ > 2) {
    const int64_t small = (int64_t{1} << (bits / value_)) - 1;
    return compute(BoundedOp::Power, value_, 0, {-small, small}, out);
  }
  return {};
}

// Only the lowest value of a signed dtype, divided by -1, wraps.
void WholeNumber::check_quotient() const {
  const Interval limits = limits_of(dtype_);
  if (value_ >= 0 || value_ != (is_first_ ? limits.low : -1)) return;
  check_wide();
  if (!(is_first_ ? all_nonzero(ne(*tensor_, number_tensor(-1))) : is_within(affine_domain(-1, 0, limits))))
    refuse(kWraps);
}

void WholeNumber::check_wide() const {
  if (dtype_ == DType::UInt8 || dtype_ == DType::Int8 || dtype_ == DType::Int16) refuse("lets results wrap around in");
}

Tensor WholeNumber::affine(int64_t scale, __int128 shift, const Out& out) const {
  check_wide();
  return compute(magnitude(scale) == 1 ? BoundedOp::Add : BoundedOp::MultiplyAdd, scale, static_cast<uint64_t>(shift),
                 affine_domain(scale, shift, limits_of(dtype_)), out);
}

Tensor WholeNumber::compute(BoundedOp op, int64_t scale, uint64_t shift, const Interval& safe, const Out& out) const {
  // A new tensor takes the values, so that a refusal leaves `out` as it was.
  Tensor result = Out().pointwise(tensor_->sizes, dtype_, {&tensor_, 1});
  math::BoundedArguments arguments{static_cast<uint64_t>(scale), shift};
  set_range(arguments, safe);
  const DType computed = kernel_dtype(dtype_);
  map_apart(result, {&tensor_, 1}, {math::bounded_kernel(op, computed), computed, {computed}, &arguments});
  // A power is first tested against narrower bounds than it has.
  if (arguments.is_outside && !(op == BoundedOp::Power && is_within(base_domain(value_, limits_of(dtype_)))))
    refuse(kWraps);
  if (!out.is_given()) return result;
  Tensor destination = out.pointwise(result.sizes, dtype_, {&tensor_, 1});
  assign(destination, result);
  return destination;
}

bool WholeNumber::is_within(const Interval& safe) const {
  if (tensor_->dtype == DType::Bool && safe.low <= 0 && safe.high >= 1) return true;
  math::BoundedArguments arguments{};
  set_range(arguments, safe);
  const DType tested = kernel_dtype(dtype_);
  const auto test = [&](const Tensor& values) {
    fusion::settle(values.storage);
    const char* data = values.data();
    math::bounded_kernel(BoundedOp::TestOnly, tested)(values.data(), &data, values.numel(), &arguments);
    return !arguments.is_outside;
  };
  if (tensor_->dtype == tested && tensor_->is_contiguous()) return test(*tensor_);
  const AllocationScope scope;
  return test(as_contiguous(without_broadcast(*tensor_), tested));
}

void WholeNumber::set_range(math::BoundedArguments& arguments, const Interval& safe) const {
  const Interval limits = limits_of(dtype_);
  const __int128 low = std::max(safe.low, limits.low);
  const __int128 high = std::min(safe.high, limits.high);
  arguments.low = static_cast<uint64_t>(low);
  arguments.span = static_cast<uint64_t>(high - low);
  if (low > high && !tensor_->empty()) refuse(kWraps);
}

void WholeNumber::refuse(const char* outcome) const { refuse_ambiguous(value_, outcome, dtype_); }

}  // namespace sw::ops
