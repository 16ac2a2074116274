// The steps of linear filters. They work in scratch memory, and may round `count` up to a multiple of kFilterStep.
#pragma once

#include "core/dtype.h"

namespace sw::audio {

constexpr size_t kFilterStep = 16;
/// So many results of a recursion are computed at once.
constexpr size_t kLookahead = 8;

/// `dst[i]` is the sum of `weights[k] * src[i + k]`.
void correlate(DType dtype, char* dst, const char* src, const char* weights, size_t taps, size_t count);

/// `dst[i] = src[i] - a[order] * dst[i - order] - ... - a[1] * dst[i - 1]`, rounded at each step. Earlier results lie
/// before `dst`. Returns whether all results are far from overflowing.
bool recur(DType dtype, char* dst, const char* src, const char* a, size_t order, size_t count);

/// The same for float32, without the wait for each result. It works in float64, in `wide`, which has room for
/// `order + count`. `responses` has kLookahead results for each cause: an input of 1, whose row starts with a further
/// 0, and then a past result of 1, from the oldest on.
bool recur_ahead(float* dst, const float* src, const double* responses, size_t order, size_t count, double* wide);

/// Limits samples to -1 and 1. NaN stays.
void clamp_samples(DType dtype, char* dst, const char* src, size_t count);

}  // namespace sw::audio
