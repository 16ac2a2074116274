// The inner loops of matrix products, and of distances, which are products with another term.
#pragma once

#include "core/dtype.h"
#include "kernels/copy/strided_copy.h"

namespace sw {

/// What a pair of elements adds to a result. All but Product are of their difference, and for floats only.
enum class Term : uint8_t { Product, Square, Magnitude, Largest, Nonzero, Power };

/// What a sum does to the value that is in its place.
enum class Update : uint8_t { Assign, Add, Subtract };

/// `c[i][j]` is updated with the sum over `p` of the terms of `a[i][p]` and `b[p][j]`. Rows of `c` are contiguous.
struct Panels {
  Plane c;
  Plane a;
  Plane b;
  size_t m;
  size_t n;
  size_t k;
  Update update;
  /// The exponent of Term::Power.
  double exponent;
};

using GemmKernel = void (*)(const Panels& panels);

/// Products that follow each other at fixed distances.
struct BatchAxis {
  size_t size;
  Step c, a, b, addend;
};

/// The distance between the rows of `a` that the tile kernel expects. Being fixed, it spares three pointers.
constexpr Step kTilePitch = 512;

constexpr size_t kNarrowSide = 4;

struct GemmKernels {
  /// One row of `c` at a time, from contiguous rows of `b`.
  GemmKernel rows;
  /// Dot products of contiguous rows of `a` and contiguous columns of `b`. It may be null.
  GemmKernel dots;
  /// As `rows`, but four at a time, from contiguous rows of `a` that are kTilePitch apart. It may be null.
  GemmKernel tiles;
  /// Assigns what `rows` would, for a batch of small matrices. It may be null.
  void (*batch)(const Panels& first, const BatchAxis& axis);
  /// Assigns what `rows` would, where `n` and `k` are from 2 to kNarrowSide, the rows of `a` are contiguous and those
  /// of `c` follow each other. It may be null.
  GemmKernel narrow;
};

/// `dtype` is int16, int32, int64, float32 or float64.
GemmKernels gemm_kernels(DType dtype, Term term);

}  // namespace sw
