// The arguments that place a filter's window.
#pragma once

#include "engine/filter/bordered_rows.h"
#include "ops/common/picture.h"

namespace sw::ops {

constexpr int kLongestKernel = 32767;

/// Refuses a longer side than kLongestKernel.
void check_kernel_size(int64_t width, int64_t height);

/// A window of this size around its `anchor`, which is `[x, y]`. None and -1 mean the middle.
Reach to_reach(Size size, const Value& anchor);

}  // namespace sw::ops
