// What a deferred tensor holds: the formula of its elements, down to tensors that are already in memory. An op on a
// deferred tensor copies its expression, so none depends on another.
#pragma once

#include "core/tensor.h"
#include "engine/loop.h"
#include "kernels/fusion/tape.h"

namespace sw::fusion {

constexpr int kMostDims = 6;
constexpr int kMostTerms = 32;
constexpr int kMostLoads = kMaxOperands - 1;

/// Where the elements of a tensor lie, along the dims of an expression.
struct Place {
  char* storage;
  char* data;
  Step steps[kMostDims];
  DType dtype;

  bool operator==(const Place&) const = default;
};

/// A function of earlier terms, or else a Load: of a place, or of `value` if the place has no storage.
struct Term {
  Formula formula;
  uint8_t inputs[3];
  float value;
  /// For a function, this is where the deferred tensor with this serial will hold the same values, if it is computed.
  Place place;
  uint32_t serial;
  /// Whether the host has given up the storage that is loaded, and left it to the last reader to free.
  bool is_orphan;
  size_t capacity;

  bool is_constant() const { return formula == Formula::Load && place.storage == nullptr; }
  bool reads_memory() const { return formula == Formula::Load && place.storage != nullptr; }
};

struct Expression {
  Place target;
  int rank;
  /// From the innermost dim of the target outwards.
  size_t sizes[kMostDims];
  int root;
  int count;
  Term terms[kMostTerms];

  std::span<Term> used() { return {terms, static_cast<size_t>(count)}; }
  std::span<const Term> used() const { return {terms, static_cast<size_t>(count)}; }
  bool reads(const char* storage) const;
  /// About how many additions an element costs.
  int cost() const;
  /// The share of one load, in blocks whose rows lie along this dim.
  int cost_of(const Place& load, int rows) const;
};

/// Whether every value of a dtype is a float32, and the tape can round to it.
constexpr bool fits_tape(DType dtype) { return is_mask(dtype) || is_half(dtype) || dtype == DType::Float32; }

/// Adds terms to an expression, each only once. The methods return their positions, which mean nothing after a failure.
class Builder {
 public:
  /// Starts the expression of `out`.
  Builder(Expression& expression, const Tensor& out);
  /// Starts another expression with the target of `model`.
  Builder(Expression& expression, const Expression& model);

  int constant(float value);
  int load(const Tensor& tensor);
  int apply(Formula formula, int first, int second = 0, int third = 0);
  /// As apply(), but it multiplies where that gives the same bits, which is several times faster.
  int divide(int dividend, int divisor);
  /// `from` is the dtype of the term's values, and `to` fits the tape.
  int convert(int term, DType from, DType to);

  /// The elements of `view`, whose storage is the dense target of `source`. Fails unless each step along the view is
  /// the same step along the dims of `source`, as it is not where a reshape has joined two of those.
  int inline_view(const Expression& source, const Tensor& view);
  /// The same elements as `source`, but those of the tensor with this serial are loaded, since it has been computed.
  int reload(const Expression& source, uint32_t serial);

  /// Returns false after a failure, or if there was no room for all terms.
  bool finish(int root);

 private:
  struct Copy;

  Place place_of(const Tensor& tensor) const;
  int add(const Term& term);
  void merge_dims();

  Expression& expression_;
  /// The dim of `out` that each is, counted from its end.
  int dims_[kMostDims];
  int loads_ = 0;
  bool has_failed_ = false;
};

}  // namespace sw::fusion
