#include "engine/reduce/cummax.h"

#include "kernels/reduce/cummax.h"
#include "runtime/parallel.h"

namespace sw {

void scan_extremes(const Tensor& values, const Tensor& indices, const Tensor& input, int dim, bool smallest) {
  constexpr Work kElementCost = 32;
  const auto count = static_cast<size_t>(input.numel());
  const size_t length = input.rank() == 0 ? 1 : input.sizes[dim];
  const size_t lines = input.rank() == 0 ? 1 : values.strides[dim];
  parallel_for(count / length / lines, kElementCost * count, [&](size_t begin, size_t end) {
    const size_t first = begin * length * lines;
    const size_t offset = first * input.width();
    running_extremes({input.data() + offset, values.data() + offset, indices.data<int64_t>() + first, end - begin,
                      length, lines, smallest},
                     input.dtype);
  });
}

}  // namespace sw
