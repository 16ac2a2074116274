// Runs an op, and hands its results to the host.
#pragma once

#include "op.h"

namespace sw::bindings {

/// With Out, one more value follows the arguments.
enum class Form : uint8_t { Plain, Out, InPlace };

/// What a call returned. After anything but one tensor, the host must call end_call() once it has read it.
struct Outcome {
  /// A Results::Kind, as a whole word.
  uint32_t kind;
  const Tensor* tensors;
  size_t count;
  double number = 0;
};

/// From this origin down, a result shares the new storage of an earlier one. The host must adopt that only once.
constexpr int kSharedOrigin = -3;

const Outcome& invoke(const Op& op, Form form, const Value* values);

}  // namespace sw::bindings
