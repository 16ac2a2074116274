#include "engine/creation/ranges.h"

#include <algorithm>

#include "kernels/creation/arange.h"
#include "kernels/creation/linspace.h"
#include "runtime/parallel.h"

namespace sw {
namespace {

constexpr Work kElementCost = 8;

}  // namespace

void fill_arange(const Tensor& result, const Scalar& start, const Scalar& step) {
  const auto count = static_cast<size_t>(result.sizes[0]);
  parallel_for(count, kElementCost * count, [&](size_t begin, size_t end) {
    char* target = result.data() + begin * result.width();
    if (is_floating(result.dtype)) {
      write_arange(target, result.dtype, begin, end, start.real, step.real);
    } else {
      write_arange(target, result.dtype, begin, end, start.integer, step.integer);
    }
  });
}

// Each half counts from its own end, so that both ends are exact.
void fill_linspace(const Tensor& result, double first, double last) {
  const DType dtype = result.dtype;
  const auto count = static_cast<size_t>(result.sizes[0]);
  const double step = linspace_step(first, last, count, dtype);
  parallel_for(count, kElementCost * count, [&](size_t begin, size_t end) {
    const size_t middle = std::clamp(count / 2, begin, end);
    write_linspace(result.data() + begin * result.width(), dtype, middle - begin, first, step, begin);
    write_linspace(result.data() + middle * result.width(), dtype, end - middle, last, step, middle - (count - 1.0));
  });
}

}  // namespace sw
