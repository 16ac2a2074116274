// Gives an op the elements of a deferred tensor a part at a time, so that they never leave the cache.
#pragma once

#include "engine/fusion/evaluate.h"

namespace sw::fusion {

/// How many times over a view has the elements of its storage.
float share_of(const Tensor& input);

/// Whether `input` is deferred, and an op that reads it once should not have it stored.
bool is_worth_feeding(const Tensor& input);

/// The expression of such an input, which holds until anything is computed. It is null if the input is not deferred.
const Expression* take_feed(const Tensor& input);

inline const Expression* offer_feed(const Tensor& input) {
  return is_worth_feeding(input) ? take_feed(input) : nullptr;
}

/// One thread's way to compute parts of an expression somewhere other than its target.
class Feed {
 public:
  explicit Feed(const Expression& expression);

  /// Computes the `count` elements that the target would hold from `first` on.
  void fill(char* dst, const char* first, size_t count);

 private:
  const Expression& expression_;
  Schedule schedule_;
  Evaluator evaluator_;
};

}  // namespace sw::fusion
