// Which input positions make each output position of a resize, and with what weights.
#pragma once

#include "core/tensor.h"
#include "kernels/resize/resample.h"

namespace sw::ops {

enum class Library : uint8_t { PyTorch, Pillow, OpenCV };

enum class FilterKind : uint8_t {
  Nearest,
  NearestExact,
  /// PyTorch's mean of all the pixels that an output touches.
  Area,
  /// OpenCV's INTER_AREA: pixels weigh as much as an output covers of them, when it shrinks and when it grows.
  Coverage,
  GrowingCoverage,
  Box,
  Hamming,
  Linear,
  /// With weights of 8 bits.
  LinearExact,
  Cubic,
  Lanczos,
  Lanczos4,
};

constexpr bool is_nearest(FilterKind kind) { return kind <= FilterKind::NearestExact; }

/// How one dim is resized.
struct Resizing {
  FilterKind kind;
  bool align_corners;
  bool antialias;
  /// Whether positions are rounded to float32, as PyTorch does for most dtypes. It shows in long dims.
  bool is_single;
  uint32_t inputs;
  uint32_t outputs;
  /// The factor that positions follow, or 0 for the ratio of the sizes.
  double factor;
  Library library;
  /// For Pillow, the part of the input that is resized.
  float start;
  float length;
};

/// Whether every output is the input at its own position.
bool is_identity(const Resizing& resizing, DType dtype);

/// For the nearest kinds: for each output, its input position times `step`.
void nearest_offsets(const Resizing& resizing, Step step, Step* offsets);

/// The weights of the pixels around a point that is `fraction` past one of them, for a filter that is not stretched.
void neighbour_weights(FilterKind kind, double fraction, double* weights);

/// The most positions that a window may have.
uint32_t longest_window(const Resizing& resizing);

/// For the other kinds. `dtype` is float32, float64 or uint8. The weights of uint8 get `shift` bits of fraction or,
/// for 0, as many as fit an int16.
Filter make_filter(const Resizing& resizing, DType dtype, int shift = 0);

}  // namespace sw::ops
