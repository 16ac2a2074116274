// Random tensors. Each call that succeeds uses up one stream of the seed, whatever its size.
#pragma once

#include "ops/creation.h"

namespace sw {

/// Supplied by the host: bits that differ from run to run.
uint64_t host_entropy();

namespace ops {

/// Returns true.
bool manual_seed(const Value& seed);

Tensor rand(IntList sizes, OptionalDType dtype, const Out& out);
Tensor randn(IntList sizes, OptionalDType dtype, const Out& out);
/// Given two arguments, they are `high` and `sizes`.
Tensor randint(const Value& low, const Value& high, const Value& sizes, OptionalDType dtype, const Out& out);
Tensor randperm(int64_t n, OptionalDType dtype, const Out& out);
Tensor multinomial(const Tensor& input, int64_t samples, std::optional<bool> replacement, const Out& out);

}  // namespace ops
}  // namespace sw
