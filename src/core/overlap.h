#pragma once

#include "core/tensor.h"

namespace sw {

/// False only where the two are known to share no byte.
bool may_overlap(const Tensor& a, const Tensor& b);

/// Whether each element of `a` lies exactly where the same element of `b` does.
bool same_elements(const Tensor& a, const Tensor& b);

/// False only where all elements are known to lie apart.
bool may_overlap_itself(const Tensor& tensor);

/// Refuses a broadcast view as the destination of a write.
void check_writable(const Tensor& tensor);

}  // namespace sw
