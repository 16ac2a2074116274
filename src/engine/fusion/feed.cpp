#include "engine/fusion/feed.h"

#include <algorithm>
#include <cstdlib>

#include "engine/copy/tuning.h"
#include "engine/fusion/deferred.h"
#include "engine/fusion/tuning.h"

namespace sw::fusion {

const Expression* offer_feed(const Tensor& input) {
  Deferred* source = find_deferred(input.storage);
  if (source == nullptr || input.numel() / tuning::fusion::kFedTimes < state.min_elements) return nullptr;
  const Expression& expression = source->expression;
  const float share = static_cast<float>(input.numel() * input.width()) / static_cast<float>(input.capacity);
  if (input.dtype != expression.target.dtype || source->is_overused(share)) return nullptr;
  // Parts come in the order of the target, which must not make tiny blocks, nor run across a load.
  if (expression.rank > 2 && expression.sizes[0] * expression.sizes[1] < tuning::fusion::kFedRun) return nullptr;
  for (const Term& term : expression.used()) {
    if (term.reads_memory() && static_cast<size_t>(std::abs(term.place.steps[0])) >= tuning::copy::kWideElement)
      return nullptr;
  }
  source->uses += share;
  return &expression;
}

Feed::Feed(const Expression& expression)
    : expression_(expression), whole_(first_block()), evaluator_(expression, whole_, expression.target.dtype) {}

Block Feed::first_block() {
  Block block{expression_.rank > 1 ? expression_.sizes[1] : 1, expression_.sizes[0]};
  const auto add = [&](const Place& place) {
    block.planes[count_] = {place.data, place.steps[0], place.steps[1]};
    places_[count_++] = &place;
  };
  add(expression_.target);
  for (const Term& term : expression_.used()) {
    if (term.reads_memory()) add(term.place);
  }
  return block;
}

void Feed::fill(char* dst, const char* first, size_t count) {
  const size_t width = width_of(expression_.target.dtype);
  Block block = whole_;
  for (size_t at = (first - expression_.target.data) / width; count != 0;) {
    size_t index[kMostDims] = {};
    for (int i = 1; i < count_; ++i) block.planes[i].data = places_[i]->data;
    for (size_t d = 0, rest = at; rest != 0; rest /= expression_.sizes[d++]) {
      index[d] = rest % expression_.sizes[d];
      for (int i = 1; i < count_; ++i) block.planes[i].data += times(index[d], places_[i]->steps[d]);
    }
    block.planes[0].data = dst;
    const size_t most = std::min(count, evaluator_.room());
    block.cols = std::min(most, whole_.cols - index[0]);
    block.rows = block.cols == whole_.cols ? std::min(most / block.cols, whole_.rows - index[1]) : 1;
    evaluator_.run(block);
    const size_t done = block.rows * block.cols;
    dst += done * width;
    at += done;
    count -= done;
  }
}

}  // namespace sw::fusion
