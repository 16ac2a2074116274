// Every pointwise functor, as kernels for the dtypes that it is compiled in.
#pragma once

#include <iterator>

#include "core/dtype.h"
#include "kernels/pointwise/dense.h"

namespace sw::math {

/// Other dtypes are computed in the next of these that holds them.
constexpr DType kKernelDTypes[] = {DType::Bool,    DType::UInt8,   DType::Int32,  DType::Int64,
                                   DType::Float16, DType::Float32, DType::Float64};

/// The position of the first of those that holds `dtype`.
constexpr size_t narrowest_kernel(DType dtype) {
  switch (dtype) {
    case DType::Bool: return 0;
    case DType::UInt8: return 1;
    case DType::Int8:
    case DType::Int16:
    case DType::UInt16:
    case DType::Int32:
    case DType::UInt32: return 2;
    case DType::Int64:
    case DType::UInt64: return 3;
    case DType::Float16: return 4;
    case DType::BFloat16:
    case DType::Float32: return 5;
    case DType::Float64: return 6;
    case DType::Complex64:
    case DType::Complex128: return std::size(kKernelDTypes);
  }
}

constexpr int kMaxNumbers = 3;

/// A kernel's `params`.
struct Arguments {
  /// What the functor takes after its inputs, each in every lane.
  Vec numbers[kMaxNumbers];
  /// See Mapping::scalar_inputs.
  unsigned scalar_inputs;
};

struct Functor {
  /// In the order of kKernelDTypes, and null where there is none.
  DenseKernel kernels[std::size(kKernelDTypes)];
  /// The Work for one element.
  uint8_t cost;
  bool gives_bool;
};

// Numbers follow a semicolon in the comments.
extern const Functor kAdd, kSub, kMul, kNeg, kAbs, kSign, kSquare, kCube, kSqrt, kRsqrt, kReciprocal, kInverseSquare;
extern const Functor kAddScaled;  // a, b; alpha
extern const Functor kLerp;       // start, end, weight
extern const Functor kFloor, kCeil, kTrunc, kRound;
extern const Functor kRoundScaled;  // x; multiplier, divisor
extern const Functor kDiv, kTruncDivide, kFloorDivide, kRemainder, kFmod, kPow;
extern const Functor kSettleQuotient;  // a, b, their rounded-down quotient with rounding errors

extern const Functor kEq, kNe, kLt, kLe, kIsInf, kIsFinite, kMaximum, kMinimum, kRelu;
extern const Functor kIsClose, kIsCloseFloat16, kIsCloseBFloat16;  // a, b; rtol, atol, equal_nan
extern const Functor kClamp;                                       // x, min, max
extern const Functor kBetween;                                     // x; min, max, neither of them NaN
extern const Functor kNanToNum;                                    // x; nan, posinf, neginf
extern const Functor kAnd, kOr, kXor, kShiftLeft, kShiftRight;
extern const Functor kShiftLeftBy, kShiftRightBy;  // x; count

extern const Functor kExp, kExpm1, kLog, kLog2, kLog10, kLog1p, kSinh, kCosh, kTanh, kAsinh, kAcosh, kAtanh, kErf;
extern const Functor kLogit, kLogitInput;  // x; min, max
extern const Functor kSin, kCos, kTan, kAsin, kAcos, kAtan, kAtan2;
extern const Functor kSigmoid, kSilu, kGelu, kGeluTanh;
extern const Functor kLeakyRelu;  // x; slope
extern const Functor kElu;        // x; alpha, the scale of positive values, that of negative inputs

/// Whether any of `count` bytes is 0.
bool has_zero_byte(const char* bytes, size_t count);

}  // namespace sw::math
