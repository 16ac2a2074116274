// Sampling at arbitrary points, a tile of them at a time.
#pragma once

#include "core/function_ref.h"
#include "core/tensor.h"
#include "kernels/warp/edges.h"
#include "kernels/warp/grid_sample.h"

namespace sw {

struct Sampling {
  /// As in a Sampler.
  int taps;
  const float* table = nullptr;
  /// As in Surroundings, with a value for every channel.
  Border border = Border::Constant;
  const char* color;
  bool fades = false;
};

/// Gives the points of `count` pixels of the result, from one row and column on. Any thread may call it.
using PointSource = FunctionRef<void(Points& points, size_t row, size_t col, size_t count)>;

/// Fills `dst` with samples of `src`. Both are `[N, H, W, C]` in any layout, uint8 or float32, apart and not empty.
/// The time follows the size of `dst`.
void warp(const Tensor& dst, Tensor src, const Sampling& sampling, PointSource source);

/// Fills a contiguous `[N, C, ...]` with samples of `image` at `points`, which is `[N, P, dims]`.
void warp_by_grid(const Tensor& dst, const Tensor& image, const GridSampler& sampler, const Tensor& points);

}  // namespace sw
