// The instructions of the short functions in lifted.cpp, which emitted loops are spliced from. scripts/lift.mjs writes
// these tables when the package is built.
#pragma once

#include <span>

#include "kernels/pointwise/functors.h"

namespace sw::fusion {

/// A function of vectors. The formulas of functors follow those that are named here.
enum class Piece : uint8_t {
  None,
  // These widen the lower half of a vector, and the piece after each widens the upper half.
  FromInt8 = 1,
  FromInt16 = 3,
  FromInt32 = 5,
  FromUInt8 = 7,
  FromUInt16 = 9,
  FromFloat16 = 11,
  FromBFloat16 = 13,
  Float32ToFloat64 = 15,
  Int32ToFloat64 = 17,
  // These narrow two vectors into one. Integers saturate, except that those of 64 bits wrap.
  ToInt8 = 19,
  ToInt16,
  ToInt32,
  ToUInt8,
  ToUInt16,
  ToFloat16,
  ToBFloat16,
  Float64ToFloat32,
  Float64ToInt32,
  // These keep the width of a lane.
  Int32ToFloat32,
  Float32ToInt32,
  RoundToFloat16,
  RoundToBFloat16,
  LowByteOfInt16,
  LowByteOfInt32,
  LowHalfOfInt32,
  Zero,
  MaskToUInt8,
  MaskToFloat32,
  Select,
};

/// The most vectors that a piece takes.
constexpr int kMostArguments = 5;

/// A piece's code is a series of: a length, so many bytes to copy, and a byte that stands for a local. That byte counts
/// from one of these.
namespace local {
constexpr uint8_t kArguments = 0;
constexpr uint8_t kVectors = 8;
constexpr uint8_t kIntegers = 48;
/// Positions in kPieceConstants.
constexpr uint8_t kConstants = 56;
constexpr uint8_t kEnd = 255;
}  // namespace local

extern const uint8_t kPieceCode[];
extern const uint16_t kPieceStarts[];
/// Each fills both halves of a vector.
extern const uint64_t kPieceConstants[];

struct LiftedFunctor {
  const math::Functor* functor;
  /// In the order of its kernels.
  uint8_t pieces[std::size(math::kKernelDTypes)];
};

extern const std::span<const LiftedFunctor> kLiftedFunctors;

}  // namespace sw::fusion
