#include "engine/fusion/sum.h"

#include <algorithm>

#include "engine/fusion/deferred.h"
#include "engine/fusion/feed.h"
#include "kernels/reduce/tile.h"

namespace sw::fusion {
namespace {

/// The length of a line if the engine of reductions adds it up in the order of a loop, and else 0. It takes the terms
/// of a short line in turn, given many lines side by side, and runs vectors along a longer one.
size_t length_of_lines(const Tensor& input, DimSet dims) {
  int64_t length = 1;
  int64_t gap = 0;
  for (int d = input.rank() - 1; d >= 0; --d) {
    if (!contains(dims, d) || input.sizes[d] == 1) continue;
    if (gap == 0) gap = input.strides[d];
    if (input.strides[d] != gap * length) return 0;
    length *= input.sizes[d];
  }
  constexpr auto kMany = static_cast<int64_t>(kStepPixels);
  if (length > static_cast<int64_t>(kMostChannels))
    return gap == 1 && length >= kMany && length <= static_cast<int64_t>(kMostAlong) ? length : 0;
  return gap == 1 || gap >= kMany ? length : 0;
}

/// The result with the shape of the input, and so with a stride of 0 along a line. That makes a line dim 0.
Tensor spread_over(Tensor result, const Tensor& input, DimSet dims) {
  const bool keeps_dims = result.rank() == input.rank();
  for (int d = 0; d < input.rank(); ++d) {
    if (!contains(dims, d)) continue;
    if (keeps_dims) result.erase_dim(d);
    result.insert_dim(d, input.sizes[d], 0);
  }
  return result;
}

}  // namespace

bool try_sum(const Tensor& result, const Tensor& input, DimSet dims) {
  if (state.role == Role::None || input.dtype != DType::Float32 || result.dtype != DType::Float32) return false;
  prepare_write(result.storage);
  if (!is_worth_feeding(input) || input.empty() || !input.is_contiguous() || !result.is_contiguous()) return false;
  const size_t length = length_of_lines(input, dims);
  if (length == 0) return false;
  Deferred& source = *find_deferred(input.storage);
  Expression expression;
  Builder builder(expression, spread_over(result, input, dims));
  builder.inline_view(source.expression, input);
  if (!builder.finish() || expression.rank < 2 || expression.sizes[0] != length || expression.sizes[1] < kStepPixels)
    return false;
  const EmittedLoop loop = Schedule::find_sum(expression, expression.block_at(0), input.numel());
  if (loop == nullptr) return false;
  chosen(Strategy::FusedSum);
  source.uses += share_of(input);

  // Each run of lines is cut into equal parts, so that none is shorter than a step.
  const size_t run = expression.sizes[1];
  const size_t parts = std::max<size_t>(run / std::max(tuning::fusion::kDirectBlock / length, kStepPixels), 1);
  const Work work = (expression.cost() + input.width()) * input.numel();
  parallel_for(result.numel() / run * parts, work, [&](size_t begin, size_t end) {
    for (size_t task = begin; task < end; ++task) {
      const auto start_of = [&](size_t part) { return static_cast<size_t>(uint64_t{run} * part / parts); };
      const size_t first = start_of(task % parts);
      const size_t lines = start_of(task % parts + 1) - first;
      const Block block = expression.block_at((task / parts * run + first) * length);
      Plane operands[1 + kMostTerms];
      const Plane* next_load = block.planes;
      Plane* next = operands;
      *next++ = *next_load++;
      for (const Term& term : expression.used()) {
        if (term.is_leaf()) *next++ = term.reads_memory() ? *next_load++ : term.value_plane();
      }
      length > kMostChannels ? loop(operands, lines, length) : loop(operands, 1, lines);
    }
  });
  return true;
}

}  // namespace sw::fusion
