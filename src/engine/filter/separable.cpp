#include "engine/filter/separable.h"

#include <bit>
#include <optional>

#include "engine/copy/copy.h"
#include "engine/filter/bordered_rows.h"
#include "kernels/filter/symmetric.h"

namespace sw {
namespace {

constexpr int kFractionBits = 8;
constexpr uint32_t kBothHalves = 0x10001;

/// The fewest bits of fraction that hold the weights.
int bits_of(std::span<const double> kernel) {
  uint32_t all = 1 << kFractionBits;
  for (const double weight : kernel) all |= static_cast<uint32_t>(weight * (1 << kFractionBits));
  return kFractionBits - std::countr_zero(all);
}

/// Without `bits` they are floats.
SymmetricWeights weights_of(std::span<const double> kernel, std::optional<int> bits, uint32_t start) {
  const auto values = temporary<uint32_t>(kernel.size());
  for (size_t i = 0; i < values.size(); ++i) {
    values[i] = bits ? static_cast<uint32_t>(kernel[i] * (1 << *bits)) * kBothHalves
                     : std::bit_cast<uint32_t>(static_cast<float>(kernel[i]));
  }
  return {values.data(), start};
}

struct Passes {
  SymmetricKernel weigh_down, weigh_across;
  SymmetricWeights down, across;
  /// What stands for 0 in a line.
  int zero = 0;
};

Passes passes_for(DType dtype, std::span<const double> across, std::span<const double> down) {
  if (dtype == DType::Float32) return {weigh_floats, weigh_floats, weights_of(down, {}, 0), weights_of(across, {}, 0)};
  if (const int bits = bits_of(down); bits + bits_of(across) <= kFractionBits) {
    return {weigh_bytes, weigh_shorts, weights_of(down, bits, 0),
            weights_of(across, kFractionBits - bits, 128 * kBothHalves)};
  }
  // Wide products take signed lanes, so lines are stored 2^15 lower, which the sums then make up for.
  constexpr uint32_t kHalf = 1 << 15;
  return {weigh_bytes, weigh_shorts_wide, weights_of(down, kFractionBits, kHalf * kBothHalves),
          weights_of(across, kFractionBits, kHalf + (kHalf << kFractionBits)), INT16_MIN};
}

}  // namespace

void filter_separable(const Tensor& result, const Tensor& picture, std::span<const double> across,
                      std::span<const double> down, Border border) {
  const Passes passes = passes_for(picture.dtype, across, down);
  const BorderedRows source(picture, Reach::around(across.size() - 1, down.size() - 1), border,
                            scalar_tensor(0, picture.dtype),
                            scalar_tensor(passes.zero, is_floating(picture.dtype) ? DType::Float32 : DType::Int16));
  source.run(result, 1, 3 * (across.size() + down.size()), 0, [&](const FilterRow& row) {
    passes.weigh_down(row.lines, source.rows(row.y), passes.down, source.count);
    source.extend(row.lines);
    passes.weigh_across(row.out, source.columns(row.lines), passes.across, source.count);
  });
}

}  // namespace sw
