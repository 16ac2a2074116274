// Histograms whose bins lie between edges.
#pragma once

#include "ops/common/reduction.h"
#include "ops/common/value.h"

namespace sw::ops {

Results histogram(const Tensor& input, const Value& bins, const Tensor* weight, Flag density, const Value& range);

/// The ends of `count` even bins: `range`, or else those of the input. Equal ends are moved apart.
std::pair<double, double> histogram_range(const Tensor& input, int64_t count, const Value& range);

}  // namespace sw::ops
