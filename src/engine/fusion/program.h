// What an emitted loop computes. It has no address, size or constant in it, so it is also the key of the cache.
#pragma once

#include "kernels/copy/strided_copy.h"
#include "kernels/fusion/pieces.h"

namespace sw::fusion {

constexpr int kMostTerms = 48;
constexpr size_t kMostChannels = 8;
/// A loop takes this many pixels in a step, or a divisor of it.
constexpr size_t kStepPixels = 16;

enum class Kind : uint8_t {
  Load,
  Constant,
  Convert,
  /// A functor that gives the dtype that it takes.
  Map,
  /// A functor that gives a bool.
  Test,
  /// `where`.
  Select,
};

/// One step of a chain, in the dtypes of its eager kernel.
struct Operation {
  Kind kind;
  DType dtype;
  /// A functor's formula, if that is lifted.
  Piece piece;
  uint8_t arity;
  /// The positions of earlier steps.
  uint8_t inputs[kMostArguments];

  bool is_leaf() const { return kind == Kind::Load || kind == Kind::Constant; }
  bool operator==(const Operation&) const = default;
};

/// How the elements of a leaf lie. The colours of an RGBA image have steps of 4 and 1, its alpha of 4 and 0, and the
/// three means of its channels of 0 and 1.
struct Access {
  DType stored;
  /// In elements.
  int8_t pixel_step;
  int8_t channel_step;
  /// Whether the distance between channels is an argument instead.
  bool is_planar;
};

struct Instruction : Operation {
  Access access;
};

struct Program {
  /// The elements of a pixel. The result's lie side by side, and its pixels follow each other.
  uint8_t channels;
  /// Whether only float32 sums are stored, in the order of reducers::sum: of each pixel's channels if there are
  /// several, and else of each row.
  bool sums;
  uint8_t count;
  /// The last gives the result.
  Instruction code[kMostTerms];

  std::span<const Instruction> used() const { return {code, count}; }
  std::span<const uint8_t> bytes() const {
    return {&channels, sizeof *this - (kMostTerms - count) * sizeof(Instruction)};
  }
};

static_assert(std::has_unique_object_representations_v<Program>, "programs are compared by their bytes");

/// `operands` are the result and then the leaves. A row has at least kStepPixels. Where it has no multiple of that, the
/// last step goes back over some, so the result must then lie apart from the leaves.
using EmittedLoop = void (*)(const Plane* operands, size_t rows, size_t pixels);

/// None if the functor's kernel at this position is not lifted.
Piece piece_of(const math::Functor& functor, size_t position);

/// Whether an emitted loop can do this conversion.
bool has_pieces(DType to, DType from);

}  // namespace sw::fusion
