// Pointwise kernels that take or give complex numbers.
#pragma once

#include "kernels/pointwise/dense.h"

namespace sw::math {

/// A kernel's `params`.
struct ComplexArguments {
  /// What the functor takes after its inputs.
  double number;
  /// See Mapping::scalar_inputs.
  unsigned scalar_inputs;
};

struct ComplexFunctor {
  enum class Kind : uint8_t { Complex, Real, Bool };

  /// For parts of float32, and of float64.
  DenseKernel kernels[2];
  Kind takes[2];
  Kind gives;
  /// The Work for one element.
  uint8_t cost;
};

// The number follows a semicolon in the comments.
extern const ComplexFunctor kComplexAdd;  // a, b; alpha
extern const ComplexFunctor kComplexMul, kComplexDiv, kComplexExp, kComplexSqrt, kComplexAbs, kComplexIsFinite;
extern const ComplexFunctor kComplexMulReal;  // z, a real factor
extern const ComplexFunctor kComplexNeg;      // z; 0 to negate only the imaginary part, or -0 for both
extern const ComplexFunctor kComplexEq;       // a, b; the answer for equal numbers, 1 or 0
extern const ComplexFunctor kComplex, kPolar;

}  // namespace sw::math
