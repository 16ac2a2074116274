// The float32 vectors of a band whose values are known in float64. One step of inverse iteration finds each of them,
// which takes n^2 operations in all, where accumulating rotations takes n^3.
#pragma once

#include "engine/linalg/householder.h"

namespace sw {

/// How many numbers find_vectors needs as scratch, for each row of the band.
constexpr size_t kInverseIterationScratch = 10;

/// Writes the vector of each of the sorted `values` as a row of `left`. With `right`, the band is upper bidiagonal.
/// Returns false if some values are too close for their vectors to be told apart.
bool find_vectors(const Band& band, const double* values, const Matrix& left, const Matrix* right, double* scratch);

}  // namespace sw
