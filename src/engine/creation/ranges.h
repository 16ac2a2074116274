#pragma once

#include "core/scalar.h"
#include "core/tensor.h"

namespace sw {

/// Fills a contiguous vector with `start + i * step`, which is computed in integers for an integer dtype.
void fill_arange(const Tensor& result, const Scalar& start, const Scalar& step);

/// Fills a contiguous vector of two or more elements with evenly spaced values, from `first` to `last`.
void fill_linspace(const Tensor& result, double first, double last);

}  // namespace sw
