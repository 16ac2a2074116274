#include "engine/linalg/cross.h"

#include "kernels/linalg/cross.h"
#include "runtime/parallel.h"

namespace sw {

void cross_along(const Tensor& result, const Tensor& a, const Tensor& b, int dim) {
  constexpr Work kElementCost = 25;
  parallel_for(result.numel() / 3, result.numel() * kElementCost, [&](size_t begin, size_t end) {
    cross_products(result.dtype, result.data(), a.data(), b.data(), result.strides[dim], begin, end);
  });
}

}  // namespace sw
