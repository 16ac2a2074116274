#pragma once

#include "core/dtype.h"
#include "kernels/indexed.h"

namespace sw {

/// How a scattered value meets the one in its place. Min and Max propagate NaN.
enum class Combine : uint8_t { Replace, Add, Multiply, Min, Max };

/// The scatter for runs of this width, which may be any number of elements. All but Replace need a dtype that has
/// arithmetic, and serve every width. Min and Max do not take the half dtypes.
IndexedKernel combine_kernel(Combine combine, DType dtype, size_t width);

}  // namespace sw
