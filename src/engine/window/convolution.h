// Convolutions of any strides and dtype. `input` is [batch, group, channel, depth, height, width], and `result` is
// [batch, group, filter, depth, height, width], is not empty, and lies apart from the other tensors. `weight` is
// [group, filter, channel, depth, height, width], and `bias` is [group, filter]. No bias is a number_tensor of 0.
#pragma once

#include "engine/window/window.h"

namespace sw {

void convolve(const Tensor& result, const Tensor& input, const Tensor& weight, const Tensor& bias,
              const SlidingWindow& window);

/// Here the window slides over the result, and each element of the input is added to the taps of one window.
/// `is_finite` promises that all weights are, which allows the quicker way of multiplying some by zeros.
void convolve_transposed(const Tensor& result, const Tensor& input, const Tensor& weight, const Tensor& bias,
                         const SlidingWindow& window, bool is_finite);

}  // namespace sw
