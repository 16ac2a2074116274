#include "engine/fusion/feed.h"

#include <algorithm>
#include <cstdlib>

#include "engine/copy/tuning.h"
#include "engine/fusion/deferred.h"
#include "engine/fusion/tuning.h"

namespace sw::fusion {

float share_of(const Tensor& input) {
  return static_cast<float>(input.numel() * input.width()) / static_cast<float>(input.capacity);
}

bool is_worth_feeding(const Tensor& input) {
  const Deferred* source = find_deferred(input.storage);
  if (source == nullptr || input.numel() / tuning::fusion::kFedTimes < state.min_elements) return false;
  const Expression& expression = source->expression;
  if (input.dtype != expression.target.dtype || source->is_overused(share_of(input))) return false;
  // Parts come in the order of the target, which must not make tiny blocks, nor run across a load.
  if (expression.rank > 2 && expression.sizes[0] * expression.sizes[1] < tuning::fusion::kFedRun) return false;
  return std::ranges::none_of(expression.used(), [](const Term& term) {
    // A long formula is stored, since that costs little beside it, and its values are often needed again.
    if (!term.reads_memory()) return term.cost > tuning::fusion::kMostFedWork;
    return static_cast<size_t>(std::abs(term.place.steps[0])) >= tuning::copy::kWideElement;
  });
}

const Expression* take_feed(const Tensor& input) {
  Deferred* source = find_deferred(input.storage);
  if (source == nullptr) return nullptr;
  source->uses += share_of(input);
  // Threads find the loops that this compiles.
  const Schedule schedule(source->expression, source->expression.block_at(0), input.numel());
  return &source->expression;
}

Feed::Feed(const Expression& expression)
    : expression_(expression), schedule_(expression, expression.block_at(0), 0), evaluator_(schedule_) {}

void Feed::fill(char* dst, const char* first, size_t count) {
  const size_t width = width_of(expression_.target.dtype);
  for (size_t at = (first - expression_.target.data) / width; count != 0;) {
    Block block = expression_.block_at(at);
    block.rows = std::min(block.rows, std::max<size_t>(count / block.cols, 1));
    block.cols = std::min(block.cols, count);
    block.planes[0].data = dst;
    evaluator_.run(block);
    const size_t done = block.rows * block.cols;
    dst += done * width;
    at += done;
    count -= done;
  }
}

}  // namespace sw::fusion
