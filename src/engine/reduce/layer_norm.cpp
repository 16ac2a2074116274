#include "engine/reduce/layer_norm.h"

#include "runtime/parallel.h"

namespace sw {

void normalize_each_row(const Tensor& result, const Tensor& input, const LayerNorm& norm) {
  constexpr Work kElementCost = 10;
  parallel_for(input.numel() / norm.length, input.numel() * kElementCost,
               [&](size_t begin, size_t end) { normalize_rows(result.data(), input.data(), begin, end, norm); });
}

}  // namespace sw
