#include "engine/filter/separable.h"

#include <bit>

#include "engine/copy/copy.h"
#include "engine/filter/bordered_rows.h"
#include "kernels/filter/symmetric.h"

namespace sw {
namespace {

constexpr int kFractionBits = 8;
constexpr uint32_t kBothHalves = 0x10001;

/// For bytes, its `shift` is the fewest bits of fraction that hold the weights.
SymmetricWeights weights_of(std::span<const double> kernel, bool is_float) {
  const auto values = temporary<uint32_t>(kernel.size());
  uint32_t all_bits = 1 << kFractionBits;
  for (size_t i = 0; i < values.size(); ++i) {
    values[i] = is_float ? std::bit_cast<uint32_t>(static_cast<float>(kernel[i]))
                         : static_cast<uint32_t>(kernel[i] * (1 << kFractionBits));
    all_bits |= values[i];
  }
  if (is_float) return {values.data()};
  const int unused = std::countr_zero(all_bits);
  for (uint32_t& value : values) value = (value >> unused) * kBothHalves;
  return {values.data(), 0, kFractionBits - unused};
}

}  // namespace

void filter_separable(const Tensor& result, const Tensor& picture, std::span<const double> across,
                      std::span<const double> down, Border border) {
  const bool is_float = picture.dtype == DType::Float32;
  SymmetricWeights first = weights_of(down, is_float);
  SymmetricWeights second = weights_of(across, is_float);
  const SymmetricKernel weigh_down = is_float ? weigh_floats : weigh_bytes;
  SymmetricKernel weigh_across = is_float ? weigh_floats : weigh_shorts;
  const int shift = first.shift + second.shift;
  const uint32_t half = (1U << shift) / 2;
  int line_zero = 0;
  if (shift <= kFractionBits) {
    second.start = half * kBothHalves;
  } else {
    // Wide products take signed lanes, so lines are stored 2^15 lower, which the sum then makes up for.
    weigh_across = weigh_shorts_wide;
    line_zero = INT16_MIN;
    first.start = (1U << 15) * kBothHalves;
    second.start = half + (1U << (15 + second.shift));
  }
  second.shift = shift;
  const BorderedRows source(picture, Reach::around(across.size() - 1, down.size() - 1), border,
                            scalar_tensor(0, picture.dtype),
                            scalar_tensor(line_zero, is_float ? DType::Float32 : DType::Int16));
  source.run(result, 1, 3 * (across.size() + down.size()), 0, [&](const FilterRow& row) {
    weigh_down(row.lines, source.rows(row.y), first, source.count);
    source.extend(row.lines);
    weigh_across(row.out, source.columns(row.lines), second, source.count);
  });
}

}  // namespace sw
