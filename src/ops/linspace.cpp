#include "ops/linspace.h"

#include <algorithm>

#include "engine/copy.h"
#include "engine/parallel.h"
#include "kernels/convert.h"
#include "kernels/simd.h"
#include "ops/copying.h"

namespace sw::ops {
namespace {

/// Writes `origin + step * i` for `count` values of i from `first` on.
void write_spaced(char* dst, DType dtype, size_t count, double origin, double step, double first) {
  constexpr size_t kChunk = 512;
  alignas(16) double values[kChunk + kReadSlack / sizeof(double)];
  // PyTorch fuses the product and the sum, which decides how integers truncate. A step split into two halves of 26
  // bits makes both products exact.
  const auto high = __builtin_bit_cast(double, __builtin_bit_cast(uint64_t, step) >> 27 << 27);
  const Vec highs = wasm_f64x2_splat(high);
  const Vec lows = wasm_f64x2_splat(high == step ? 0 : step - high);
  const Vec two = constant<2.0>();
  Vec positions = wasm_f64x2_make(first, first + 1);
  for (size_t length = 0; count != 0; count -= length, dst += length * width_of(dtype)) {
    length = std::min(kChunk, count);
    for (size_t i = 0; i < length; i += 2, positions = wasm_f64x2_add(positions, two)) {
      const Vec coarse = wasm_f64x2_add(wasm_f64x2_splat(origin), wasm_f64x2_mul(positions, highs));
      store(values + i, wasm_f64x2_add(coarse, wasm_f64x2_mul(positions, lows)));
    }
    convert(dst, dtype, reinterpret_cast<const char*>(values), DType::Float64, length);
  }
}

}  // namespace

Tensor linspace(const Operand& start, const Operand& end, int64_t steps, OptionalDType dtype, const Out& out) {
  if (steps < 0) fail(Error::Argument, "steps must not be negative, but is {}", steps);
  const DType type = dtype.value_or(out.dtype_or(DType::Float32));
  if (type == DType::Bool && steps > 1) fail(Error::DType, "cannot count in bool");
  Tensor result = out.contiguous({steps}, type);
  if (steps == 0) return result;
  const Tensor only = fill_value(start, type);
  if (steps == 1) {
    copy_elements(result, only);
    return result;
  }
  const double first = first_element(only).real;
  const double last = first_element(fill_value(end, type)).real;
  double step = (last - first) / static_cast<double>(steps - 1);
  if (type == DType::Float32) step = static_cast<float>(last - first) / static_cast<float>(steps - 1);
  // Each half counts from its own end, so that both ends are exact.
  const auto count = static_cast<size_t>(steps);
  parallel_for(count, Work{8} * count, [&](size_t begin, size_t stop) {
    const size_t middle = std::clamp(count / 2, begin, stop);
    write_spaced(result.data() + begin * result.width(), type, middle - begin, first, step, begin);
    write_spaced(result.data() + middle * result.width(), type, stop - middle, last, step, middle - (count - 1.0));
  });
  return result;
}

}  // namespace sw::ops
