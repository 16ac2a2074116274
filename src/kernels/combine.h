#pragma once

#include "core/dtype.h"
#include "kernels/indexed.h"

namespace sw {

/// How a scattered value meets the one in its place. Min and Max propagate NaN.
enum class Combine : uint8_t { Replace, Add, Multiply, Min, Max };

/// The scatter that combines, for a dtype that has arithmetic. A run's width may be any number of elements.
IndexedKernel combine_kernel(Combine combine, DType dtype);

}  // namespace sw
